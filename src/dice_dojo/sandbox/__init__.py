"""Internal: run a program and answer calls, within limits. It knows no expected value."""
