"""Internal: find the line to look at, in any kata, from what the failing call did."""
