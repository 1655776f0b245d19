"""The way in to the judge."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from dice_dojo.judge.launcher import launcher
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.limits import Limits

if TYPE_CHECKING:
    from dice_dojo.judge.judge import Judge


@contextmanager
def open_marker(
    kata: Kata,
    stages: tuple[Stage, ...],
    limits: Limits | None = None,
    secrets: Iterable[Path] = (),
) -> Iterator["Judge"]:
    with closing(launcher(limits or Limits(), [kata.root, *secrets])) as started:
        from dice_dojo.judge.judge import collected  # pytest loads while the keeper starts.

        with collected(kata, stages, started) as judge:
            yield judge
