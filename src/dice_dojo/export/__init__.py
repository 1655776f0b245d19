"""Internal: the hand-out, the nbgrader course and the Gradescope autograder."""
