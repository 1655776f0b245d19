"""Internal: run a kata's suites against a program, and record the facts."""
