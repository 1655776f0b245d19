"""Every adjustments*.csv of an output folder together: the rubric, and where markers disagree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from dice_dojo.grading.adjustments import GIVEN_ONCE, Adjustment, Decision, RowRules, RubricItem
from dice_dojo.grading.adjustments_file import NAME, AdjustmentsFile
from dice_dojo.text import figure


@dataclass(frozen=True)
class Rubric:
    """`disputed` has the ids of the items that two markers changed in different ways."""

    items: dict[str, RubricItem]
    disputed: set[str]

    @classmethod
    def of(cls, versions: Iterable[RubricItem]) -> "Rubric":
        """The highest version of each item counts."""
        items: dict[str, RubricItem] = {}
        disputed = set()
        for item in sorted(versions, key=lambda item: (item.id, item.version)):
            known = items.get(item.id)
            if known is None or known.version < item.version:
                items[item.id] = item
                disputed.discard(item.id)
            elif known != item:
                disputed.add(item.id)
        return cls(items, disputed)

    def applied_to(self, adjustment: Adjustment, weights: dict[str, float]) -> Adjustment:
        """Items change a stage or part from its full points, unless it has a score of its own."""
        items, conflicts = [], []
        for name in dict.fromkeys(row.rubric_item for row in adjustment.rows if row.rubric_item):
            if name not in self.items:
                conflicts.append(f"No file says what the rubric item {name} is.")
            elif name in self.disputed:
                conflicts.append(f"Two markers changed the rubric item '{self.items[name].text}'.")
            elif self.items[name].stage not in adjustment.stages:
                items.append(self.items[name])
        if not items and not conflicts:
            return adjustment
        scores = {}
        for stage in {item.stage for item in items}:
            score = weights[stage] + sum(item.points for item in items if item.stage == stage)
            scores[stage] = round(min(max(score, 0), weights[stage]), 6)
        stages = adjustment.stages | scores
        return replace(adjustment, stages=stages, items=tuple(items), conflicts=tuple(conflicts))


def open_files(folder: Path) -> list[AdjustmentsFile]:
    """adjustments.csv comes first, even if it does not exist yet."""
    return [AdjustmentsFile(path) for path in paths_in(folder)]


def paths_in(folder: Path) -> list[Path]:
    names = {path.name for path in folder.glob("*")} - {NAME}
    others = (
        n for n in names if n.lower().startswith("adjustments") and n.lower().endswith(".csv")
    )
    return [folder / name for name in [NAME, *sorted(others)]]


def read_all(
    files: list[AdjustmentsFile], ids: list[str], rules: RowRules
) -> dict[str, Adjustment]:
    by_file = {file.path.name: file.read(ids, rules) for file in files}
    return merged(by_file, Rubric.of(item for file in files for item in file.items), rules)


def merged(
    by_file: dict[str, dict[str, Adjustment]], rubric: Rubric, rules: RowRules
) -> dict[str, Adjustment]:
    students = dict.fromkeys(who for each in by_file.values() for who in each)
    return {who: combined(who, by_file, rubric, rules) for who in students}


def combined(
    who: str, by_file: dict[str, dict[str, Adjustment]], rubric: Rubric, rules: RowRules
) -> Adjustment:
    """What two files both say counts once. Where they differ, neither counts."""
    own = {
        name: rubric.applied_to(adjustments[who], rules.weights)
        for name, adjustments in by_file.items()
        if who in adjustments
    }
    if len(own) == 1:
        return next(iter(own.values()))
    conflicts = [conflict for each in own.values() for conflict in each.conflicts]

    def agreed(title: str, values: dict[str, Any]) -> Any:
        given = {name: value for name, value in values.items() if value not in (None, "")}
        if len(set(given.values())) == 1:
            return next(iter(given.values()))
        if given:
            both = " and ".join(f"{in_brief(value)} in {name}" for name, value in given.items())
            conflicts.append(f"The markers disagree on {title}: {both}.")
        return None

    cells = {}
    for title in (*GIVEN_ONCE, "extra"):
        value = agreed(title, {name: getattr(each, title) for name, each in own.items()})
        if value is not None:
            cells[title] = value
    stages, items = {}, []
    for stage in rules.weights:
        score = agreed(stage, {name: each.stages.get(stage) for name, each in own.items()})
        if score is not None:
            stages[stage] = score
            first = next(each for each in own.values() if stage in each.stages)
            items += [item for item in first.items if item.stage == stage]
    rows: list[Decision] = [row for each in own.values() for row in each.rows]
    return Adjustment(
        stages=stages,
        excused=any(each.excused for each in own.values()),
        comment="\n".join(dict.fromkeys(each.comment for each in own.values() if each.comment)),
        rows=tuple(dict.fromkeys(rows)),
        items=tuple(items),
        conflicts=tuple(dict.fromkeys(conflicts)),
        **cells,
    )


def in_brief(value: float | str | datetime) -> str:
    if isinstance(value, int | float):
        return figure(value)
    return "an edit" if "\n" in str(value) else str(value)
