"""Internal: run a program in a worker process and mark its answers."""
