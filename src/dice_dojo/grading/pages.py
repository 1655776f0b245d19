"""The class report with its figures, the page of look-alikes, and each student's feedback."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template, select_autoescape
from markupsafe import Markup

from dice_dojo.feedback.blocks import blocks_in
from dice_dojo.feedback.html import blocks_html, prose_html, stage_html
from dice_dojo.feedback.results import StageResult
from dice_dojo.grading.judging import digest
from dice_dojo.grading.look_alikes.search import LookAlike
from dice_dojo.grading.look_alikes.side_by_side import side_by_side
from dice_dojo.grading.marks import Mark, Scheme, signed
from dice_dojo.grading.policy import Task
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.text import figure, printable, title_of

TRACE_VALUES = re.compile(r"(?m)^( *\d+ +\S[^<\n]*?)( {2,})([^<\n]+\n?)")
RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
MOST_BARS = 15


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("dice_dojo.grading"),
        autoescape=select_autoescape(),
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"figure": figure, "printable": printable, "prose": prose, "verdict": verdict}
    jinja.filters |= {"signed": signed, "part_title": title_of}
    jinja.filters |= {"message": message, "paragraphs": paragraphs}
    return jinja


def template(name: str) -> Template:
    return environment().get_template(name)


def prose(text: str) -> Markup:
    """Text as HTML, with what stands between backticks set as code."""
    return Markup(prose_html(printable(text)))


def paragraphs(text: str) -> Markup:
    return Markup(blocks_html(blocks_in(text)))


def message(stage: StageResult) -> Markup:
    """On a phone, page.html puts the values of a trace on lines of their own."""
    blocks, start, trace = stage_html(stage).partition('<details class="trace">')
    trace = TRACE_VALUES.sub(r'\1<span class="values"><span>\2</span>\3</span>', trace)
    return Markup(blocks + start + trace)


def verdict(stage: StageResult) -> str:
    return "not written" if stage.unwritten else stage.outcome


def feedback_page(mark: Mark, task: Task) -> str:
    return template("feedback.html").render(mark=mark, task=task)


def feedback_text(mark: Mark, task: Task, *, personal: bool) -> str:
    """Unless it is `personal`, it has only the judge's verdict on the work."""
    return printable(template("feedback.txt").render(mark=mark, task=task, personal=personal))


def class_page(
    marks: list[Mark], scheme: Scheme, pages: dict[str, str], look_alikes: list[LookAlike]
) -> str:
    return template("report.html").render(
        page=None,
        marks=marks,
        scheme=scheme,
        look_alikes=look_alikes,
        task=scheme.task,
        summary=Summary(marks, scheme),
        labels={mark.submitter.id: mark.submitter.label for mark in marks},
        links={who: f"feedback/{quote(page)}" for who, page in pages.items()},
    )


def look_alikes_page(found: list[LookAlike], kata: Kata) -> str:
    sections = side_by_side(found, kata)
    return template("similar.html").render(kata=kata.manifest, found=found, sections=sections)


def page_names(students: list[str]) -> dict[str, str]:
    """A file name for each student that is legal, and distinct, on every system."""
    safe = {who: re.sub(r"[^\w .,@'()+=-]|^[. ]", "_", who)[:60] for who in students}
    taken = Counter(name.casefold() for name in safe.values())
    for who, name in safe.items():
        if name != who or taken[name.casefold()] > 1 or RESERVED_ON_WINDOWS.fullmatch(name):
            safe[who] = f"{name.replace('.', '_')}-{digest([who])[:8]}"
    return {who: f"{name}.html" for who, name in safe.items()}


@dataclass(frozen=True)
class CommonFailure:
    sentence: str
    stages: list[str]
    students: list[str]
    example: StageResult


class Summary:
    def __init__(self, marks: list[Mark], scheme: Scheme) -> None:
        self.task, self.scheme = scheme.task, scheme
        self.graded = [
            mark for mark in marks if mark.result.status == "graded" and not mark.excused
        ]
        self.scores = [mark.score for mark in marks if mark.score is not None]
        self.statuses = Counter("excused" if m.excused else m.result.status for m in marks)
        flagged = [mark for mark in marks if mark.review]
        self.to_review = sorted(flagged, key=lambda mark: mark.score is not None)
        self.to_mark = [mark for mark in marks if mark.awaited]
        self.protections = self.graded[0].result.protections if self.graded else []

    @property
    def mean(self) -> float | None:
        return round(sum(self.scores) / len(self.scores), 2) if self.scores else None

    def distribution(self) -> list[tuple[float, int]]:
        """How many have each score. The scores of passing stages in order are always listed.
        Where penalties make too many different scores, they are rounded down."""
        steps = [round(total, 6) for total in accumulate(self.scheme.weights.values(), initial=0)]
        if self.scheme.max_score < MOST_BARS:
            steps += [*range(math.ceil(self.scheme.max_score)), self.scheme.max_score]
        counts = Counter(self.scores)
        if len(counts) > MOST_BARS:
            counts = Counter(map(math.floor, self.scores))
        return [(score, counts[score]) for score in sorted({*steps, *counts})]

    def pass_counts(self) -> list[tuple[Stage, int]]:
        passes = Counter(s.id for mark in self.graded for s in mark.result.stages if s.passed)
        return [(stage, passes[stage.id]) for stage in self.task.stages]

    def common_failures(self, most: int) -> list[CommonFailure]:
        """Failures grouped by their named mistake, or else by what went wrong."""
        groups: dict[str, list[tuple[str, StageResult]]] = defaultdict(list)
        for mark in self.graded:
            for stage in mark.result.stages:
                if not stage.passed:
                    groups[self.predicate(stage)].append((mark.submitter.id, stage))
        found = []
        for predicate, hits in groups.items():
            students = list(dict.fromkeys(who for who, _ in hits))
            failed = {stage.id for _, stage in hits}
            stages = [title for name, title in self.task.titles.items() if name in failed]
            sentence = f"{len(students):,} of {len(self.graded):,} {predicate}"
            found.append(CommonFailure(sentence, stages, students, hits[0][1]))
        return sorted(found, key=lambda f: (-len(f.students), f.example.mistake is None))[:most]

    def predicate(self, stage: StageResult) -> str:
        """The same for all students who share this failure."""
        if stage.mistake:
            return self.task.kata.mistakes[stage.mistake].summary
        if stage.unwritten:
            return "have not written a stage"
        if stage.in_common and all(clue.kind == "repair" for clue in stage.clues):
            return f"fail like this: {stage.in_common}"
        return f"fail like this: {' '.join(stage.gist.split())}"
