"""The floor: bare Python calls a solution on all 93,312 inputs, and judges none.

It takes a file's name from each line of its input, and prints a line when it has done that file.
"""

import sys
from itertools import product
from pathlib import Path

CATEGORIES = "ONES TWOS THREES FOURS FIVES SIXES FULL_HOUSE FOUR_OF_A_KIND LITTLE_STRAIGHT "
CATEGORIES += "BIG_STRAIGHT YACHT CHOICE"


def main() -> None:
    rolls = list(product(range(1, 7), repeat=5))
    for line in sys.stdin:
        names = {"__name__": "yacht"}
        exec(Path(line.rstrip("\n")).read_text(encoding="utf-8"), names)
        score = names["score"]
        for category in map(names.get, CATEGORIES.split()):
            for roll in rolls:
                score(list(roll), category)
        print(flush=True)


if __name__ == "__main__":
    main()
