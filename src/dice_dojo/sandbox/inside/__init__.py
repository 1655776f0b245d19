"""Internal: the worker's side. Standard library only, and never an expected value."""
