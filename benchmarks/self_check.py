"""What the self-check costs a student: its files' size, and each stage's time on the reference.

python benchmarks/self_check.py
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from dice_dojo.export.common import checker_archive, public_stage
from dice_dojo.export.self_check import write_self_check
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.selfcheck.files import FileChecks
from dice_dojo.selfcheck.stages import Checker, PublicKata


def measure(kata: Kata, level: str, path: Path) -> str:
    write_self_check(kata, level, path)
    size = path.stat().st_size + len(checker_archive())
    answer, seconds = path.with_name(kata.filename), {}
    answer.write_text(kata.reference, encoding="utf-8")
    public = PublicKata(kata.name, kata.functions)
    with closing(FileChecks(public, answer, Checker(path, ""))) as checks:
        for stage in kata.stages:
            start = time.perf_counter()
            if not checks.check(public_stage(stage)).passed:
                raise SystemExit(f"The reference fails {kata.name}, {stage.id}.")
            seconds[stage.id] = time.perf_counter() - start
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:3]
    times = ", ".join(f"{stage} {seconds[stage]:.1f} s" for stage in slowest)
    return f"{kata.name}, {level}: {size / 1000:.0f} KB. Slowest: {times}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for kata in Kit().katas():
            for level in ("full", "verdict"):
                print(measure(kata, level, Path(folder, "table.selfcheck")))
