"""A fault in finding a clue costs that clue, and never the result."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from dice_dojo.sandbox.runner import AbandonedError


@contextmanager
def harmless() -> Iterator[None]:
    try:
        yield
    except AbandonedError:
        raise
    except Exception:
        logging.getLogger(__name__).info("A clue was lost.", exc_info=True)
