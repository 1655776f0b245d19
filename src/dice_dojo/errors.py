"""The errors that reach a user as a message, without a traceback."""


class DojoError(Exception):
    """A refusal. Its text names the file, the cause and the fix."""


class UnreadableError(DojoError):
    """A submission cannot be judged, so it gets no score."""


class KitError(DojoError):
    """A kata's own files are at fault, not the student."""
