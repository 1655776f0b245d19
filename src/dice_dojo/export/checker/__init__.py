"""The self-check that runs on a student's machine, where Dice Dojo is not installed.

`export/standalone.py` copies this code, and what it uses of the rest of the package, into one
source. So it may need only the standard library.
"""
