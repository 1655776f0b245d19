"""Evidence of copying, for a person to weigh. docs/look-alikes.md has the method."""
