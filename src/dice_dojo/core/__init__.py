"""Internal: load a student's code, call it, and compare its answers.

The judge, the web page and the self-check all use this package as it is. The self-check takes it
to the student's machine under another top-level name, so it imports only the standard library and
uses relative imports. `ipython.py` alone imports IPython, and only for a notebook.
"""
