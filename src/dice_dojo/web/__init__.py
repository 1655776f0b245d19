"""Internal: the whole dojo as one HTML file, with Python inside it."""
