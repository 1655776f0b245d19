"""Internal: find and load katas."""
