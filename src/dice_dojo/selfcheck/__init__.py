"""Internal: the self-check, which runs on a student's machine, where Dice Dojo is not installed.

`export/common.py` puts this package and `core` into a zip, unchanged. Like `core`, it imports only
the standard library, and uses relative imports.
"""
