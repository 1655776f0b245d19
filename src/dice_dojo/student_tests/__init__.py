"""Internal: try a student's own tests on wrong programs, and count those that they catch."""
