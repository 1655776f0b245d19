"""Internal: turn the judge's facts into words."""
