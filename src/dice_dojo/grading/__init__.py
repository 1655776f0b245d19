"""Internal: mark a class, and write reports and gradebooks."""
