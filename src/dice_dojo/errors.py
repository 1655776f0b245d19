"""The errors that reach a user as a message, without a traceback."""


class DojoError(Exception):
    """A refusal. Its text names the file, the cause and the fix."""


class UnreadableError(DojoError):
    """A submission cannot be judged, so it gets no score."""


class InternalError(UnreadableError):
    """Our own code failed while it ran a submission. That is no verdict, so there is no score."""

    def __str__(self) -> str:
        return (
            f"Dice Dojo itself failed while it ran this code ({self.args[0]}), so there is no "
            "mark. If the code changes Python's own functions, remove that. If not, report this."
        )


class KitError(DojoError):
    """A kata's own files are at fault, not the student."""
