"""Internal: scaffold a kata and prove it sound."""
