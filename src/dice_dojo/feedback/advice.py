"""The old home of `on_message`."""

from dice_dojo.feedback.syntax import on_message

__all__ = ["on_message"]
