"""One marker's view of an output folder. The files are the truth, and are read when they change."""

from collections.abc import Callable, Iterable
from pathlib import Path

from dice_dojo.grading.adjustments import Adjustment, Decision
from dice_dojo.grading.adjustments_file import AdjustmentsFile
from dice_dojo.grading.download import natural_key
from dice_dojo.grading.history import History
from dice_dojo.grading.judging import digest
from dice_dojo.grading.markers import Rubric, merged, paths_in
from dice_dojo.grading.marks import Mark
from dice_dojo.grading.output_folder import OutputFolder
from dice_dojo.grading.pages import Summary
from dice_dojo.grading.run import load_run
from dice_dojo.kit.kit import Kit

Stamp = tuple[int, int] | None  # It changes when a file does.


class Session:
    def __init__(self, out: Path, marker: str, kit: Kit | None = None) -> None:
        self.out, self.marker, self.kit = out, marker, kit
        self.path = out / f"adjustments-{marker}.csv"
        self.hides_names = False
        self._load_class()
        self.refresh()
        if self.own.has_decisions:
            self.output.back_up_each_version(self.path)

    def _load_class(self) -> None:
        stamp = stamp_of(self.out / ".dojo" / "class.json")
        self.request, self.judged_class = load_run(self.out, self.kit)
        self.scheme, self.rules = self.judged_class.scheme, self.judged_class.scheme.row_rules
        self.output = OutputFolder(self.out, self.scheme.task.kata.name)
        self.history = History(self.output, self.rules)
        self.keys = {who: digest([who])[:12] for who in self.judged_class.everyone}
        self.class_stamp = stamp
        self.stamps: dict[str, Stamp] = {}
        self.files: dict[str, AdjustmentsFile] = {}
        self.by_file: dict[str, dict[str, Adjustment]] = {}
        self.adjustments: dict[str, Adjustment] = {}
        self.marks: dict[str, Mark] = {}
        self.leaders: dict[str, str] = {}

    def refresh(self) -> None:
        """Take in what other markers, a spreadsheet or `dojo grade` have changed."""
        if stamp_of(self.out / ".dojo" / "class.json") != self.class_stamp:
            self._load_class()
        stamps = {path.name: stamp_of(path) for path in [*paths_in(self.out), self.path]}
        if stamps == self.stamps:
            return
        for name, stamp in stamps.items():
            if name not in self.stamps or self.stamps[name] != stamp:
                self.files[name] = AdjustmentsFile(self.out / name)
                self.by_file[name] = self.files[name].read(list(self.keys), self.rules)
        self.by_file = {name: self.by_file[name] for name in stamps}
        self.rubric = Rubric.of(item for name in stamps for item in self.files[name].items)
        self._update_marks(merged(self.by_file, self.rubric, self.rules))
        self.stamps = stamps

    def _update_marks(self, adjustments: dict[str, Adjustment]) -> None:
        """Only those that can have changed, as a large class would make each save slow."""
        groups = self.judged_class.groups(adjustments)
        students = self.judged_class.judged.keys()
        changed = {*groups.names, *self.leaders, *(students - self.marks.keys())}
        for who in students:
            old, new = self.adjustments.get(who), adjustments.get(who)
            if old != new or (old and new and old.rows != new.rows):
                changed.add(who)
        for mark in self.judged_class.marks(adjustments, self.history, changed):
            self.marks[mark.submitter.id] = mark
        self.adjustments, self.leaders = adjustments, groups.leaders

    @property
    def own(self) -> AdjustmentsFile:
        return self.files[self.path.name]

    def own_rows(self, who: str) -> tuple[Decision, ...]:
        return self.by_file[self.path.name].get(who, Adjustment()).rows

    def in_order(self) -> list[str]:
        """With names hidden, the order must not give them away either."""
        if self.hides_names:
            return sorted(self.marks, key=self.keys.__getitem__)
        return sorted(self.marks, key=natural_key)

    def is_left(self, who: str) -> bool:
        return bool(self.marks[who].awaited or self.marks[who].doubts)

    def owner(self, who: str) -> str:
        """Whose rows hold the decisions about this student's work. A group's members follow."""
        return self.leaders.get(who, who)

    def work(self, who: str) -> str:
        return self.judged_class.work[self.owner(who)]

    def sharing_work(self, who: str) -> list[str]:
        """Who needs a row about this work. In a platform's group, that is each member."""
        everyone, who = self.judged_class.everyone, self.owner(who)
        if not everyone[who].group:
            return [who]
        members = (each for each in self.marks if everyone[each].group == everyone[who].group)
        return [each for each in members if self.work(each) == self.work(who)]

    def sharing_failure(self, who: str, stage: str) -> list[str]:
        """Everyone who fails this stage in the same way, this student included."""
        summary, failures = Summary([], self.scheme), {}
        for student, mark in self.marks.items():
            for result in mark.result.stages:
                if result.id == stage and not result.passed and not mark.excused:
                    failures[student] = summary.predicate(result)
        return [student for student in failures if failures[student] == failures.get(who)]

    def save(
        self,
        students: Iterable[str],
        replaces: Callable[[Decision], bool],
        titles: Iterable[str],
        cells: dict[str, str] | None,
    ) -> None:
        """Clear these titles in the rows that `replaces` picks, and give each student a new row."""
        students = list(students)
        rows = [{"student": who, **cells, "work_id": self.work(who)} for who in students if cells]
        self.write(students, replaces, titles, rows)

    def write(
        self,
        students: list[str],
        replaces: Callable[[Decision], bool],
        titles: Iterable[str],
        rows: list[dict[str, str]],
    ) -> None:
        try:
            self.own.change(students, replaces, list(titles), rows, self.rules)
        finally:
            del self.stamps[self.path.name]
        self.refresh()


def stamp_of(path: Path) -> Stamp:
    if not path.exists():
        return None
    status = path.stat()
    return status.st_mtime_ns, status.st_size
