"""Internal: arguments and terminal output."""
