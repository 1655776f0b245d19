"""Internal: turn files, notebooks, folders and archives into students and their programs."""
