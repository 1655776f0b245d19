"""All that a student is told about one stage: the failure, its name and its clues, as one text."""

from collections.abc import Sequence
from textwrap import wrap

from dice_dojo.feedback import review, wording
from dice_dojo.feedback.blocks import Block, as_text, code, prose
from dice_dojo.feedback.clue import Clue
from dice_dojo.judge.judge import StageVerdict, Verdict
from dice_dojo.kit.kata import Kata, Mistake
from dice_dojo.text import shorten

MOST_THINGS = 2  # Beside the failing call: lines to look at, a known mistake, and extras.
MOST_ROWS, WIDTH = 19, 78  # The rest of an 80×24 screen is for its heading and its keys.
UNSTEADY = (
    "The same call gave something else when it was made again. Look for a variable that lives on "
    "between calls, or for random numbers."
)


def on_stage(
    kata: Kata,
    verdict: Verdict,
    tried: StageVerdict,
    mistake: Mistake | None = None,
    clues: Sequence[Clue] = (),
    why: tuple[Block, ...] = (),
    extras: Sequence[tuple[Block, ...]] = (),
) -> tuple[Block, ...]:
    """`why` explains the expected answer, and `extras` are other things that could be said, most
    useful first. What does not fit is left out."""
    said = [prose(text) for text in tried.notes.said if text]
    if tried.cases_counted and not tried.passed:
        said.append(prose(wording.on_credit(tried.cases_passed, tried.cases_counted)))
    if tried.followed and tried.passed:
        said.append(prose(wording.followed_through(tried.stage.title, tried.followed)))
    if tried.passed:
        return tuple(said)
    finding, places = tried.main_finding, told(clues)
    failure = finding.failure
    if failure.kind == "missing" and (cause := review.why_missing(kata, verdict, finding)):
        return prose(cause, "headline"), *said
    if failure.kind == "unwritten" and clues:
        blocks = wording.cut_short(tried.stage.title, failure)
    else:
        is_quoted = any(clue.place == (failure.file, failure.line) for clue, *_ in places)
        blocks = wording.describe(tried.stage.title, failure, with_place=not is_quoted)
    if not failure.steady and not clues:
        blocks.append(prose(UNSTEADY))
    ending = [*leads(mistake, places), *said]
    room = max(0, MOST_THINGS - len(places) - bool(mistake))
    for extra in [why, *[extra for extra in extras if extra][:room]]:
        if rows_of([*blocks, *extra, *ending]) <= MOST_ROWS:
            blocks += extra
    return *blocks, *ending


def rows_of(blocks: Sequence[Block]) -> int:
    return sum(len(wrap(line, WIDTH)) or 1 for line in as_text(blocks).split("\n"))


def told(clues: Sequence[Clue]) -> list[list[Clue]]:
    """The clues that a message has room for, by line: the best reason, and then any repair."""
    repairs = [clue for clue in clues if clue.kind == "repair"]
    reasons: dict[tuple[str, int], Clue] = {}
    for clue in clues:
        known = reasons.get(clue.place)
        says_more = known is None or (clue.kind == "pattern" and known.kind != "pattern")
        if clue.kind != "repair" and says_more:
            reasons[clue.place] = clue
    places = [[reasons[each.place], each] if each.place in reasons else [each] for each in repairs]
    if any(each.place in reasons for each in repairs):
        return places
    return [[clue] for clue in reasons.values()][: MOST_THINGS - len(places)] + places


def leads(mistake: Mistake | None, places: list[list[Clue]]) -> list[Block]:
    """A name is matched by the answers alone. Beside a clue it says only what goes wrong."""
    if not places:
        return [prose(f"This looks like a common slip: {mistake.explanation}")] if mistake else []
    blocks = []
    before, look = f"What goes wrong: {mistake.explanation} " if mistake else "", "Look at"
    for clues in places:
        # A repair, which comes last, proves that the line is worth a look.
        opening = clues[-1].fact or look
        blocks += [
            prose(f"{before}{opening} {clues[0].file}, line {clues[0].line}:", "clue"),
            code(shorten(clues[0].source), role="source"),
            prose(" ".join(clue.text for clue in clues), "clue"),
        ]
        before = ""
        if opening == look:
            look = "Then look at"
    return blocks
