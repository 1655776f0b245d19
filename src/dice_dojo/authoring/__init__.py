"""Internal: make a new kata, and verify a kata."""
