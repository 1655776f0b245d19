"""Internal: confined worker processes, and the requests that clues need of them."""
