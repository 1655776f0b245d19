"""Gradescope: the autograder zip, and what runs inside it."""
