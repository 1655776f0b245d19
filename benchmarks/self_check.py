"""What the self-check costs a student: its files' size, and each stage's time on the reference.

python benchmarks/self_check.py
"""

import tempfile
import time
from pathlib import Path

from dice_dojo.authoring.self_check import loaded
from dice_dojo.export.checker.stages import Checker
from dice_dojo.export.notebook import checker_source
from dice_dojo.export.public import public_stage
from dice_dojo.export.self_check.packing import write_self_check
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.sandbox.program import Program


def measure(kata: Kata, level: str, path: Path) -> str:
    write_self_check(kata, level, path)
    size = path.stat().st_size + len(checker_source())
    checker, seconds = Checker(path, ""), {}
    with loaded(Program.of_reference(kata)) as names:
        for stage in kata.stages:
            start = time.process_time()
            if not checker.check(public_stage(stage), names).passed:
                raise SystemExit(f"The reference fails {kata.name}, {stage.id}.")
            seconds[stage.id] = time.process_time() - start
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:3]
    times = ", ".join(f"{stage} {seconds[stage]:.1f} s" for stage in slowest)
    return f"{kata.name}, {level}: {size / 1000:.0f} KB. Slowest: {times}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for kata in Kit().katas():
            for level in ("full", "verdict"):
                print(measure(kata, level, Path(folder, "table")))
