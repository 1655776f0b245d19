"""Long lists of inputs that the fork server unpickles once, for every worker that it forks."""

import io
import pickle
from contextlib import suppress
from typing import Any, NoReturn

PICKLED: list[bytes] = []
UNPICKLED: dict[int, list[Any]] = {}  # By their places in PICKLED.


class PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def keep(values: bytes) -> None:
    """A list that needs a class, such as the student's enum, is left for each worker to read."""
    with suppress(pickle.UnpicklingError):
        UNPICKLED[len(PICKLED)] = PlainUnpickler(io.BytesIO(values)).load()
    PICKLED.append(values)
