"""The floor: bare Python calls each solution in a folder on all 93,312 inputs, and judges none."""

import sys
from itertools import product
from pathlib import Path

CATEGORIES = "ONES TWOS THREES FOURS FIVES SIXES FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT "
CATEGORIES += "BIG_STRAIGHT YACHT CHOICE"


def main(folder: Path) -> None:
    rolls = list(product(range(1, 7), repeat=5))
    for path in sorted(folder.glob("*.py")):
        names = {"__name__": "yacht"}
        exec(path.read_text(encoding="utf-8"), names)
        score = names["score"]
        for category in map(names.get, CATEGORIES.split()):
            for roll in rolls:
                score(list(roll), category)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
