"""nbgrader: its graded cells, its plugins, and marks entered in its gradebook."""
