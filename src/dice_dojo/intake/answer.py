"""One student's answer: the file that is marked, and any others that answer the kata too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from hashlib import sha256
from pathlib import Path
from typing import Any

from dice_dojo.core.notebook import cells_of, is_notebook
from dice_dojo.core.program import Program
from dice_dojo.core.reading import read_program
from dice_dojo.core.syntax import without_marked_line
from dice_dojo.errors import DojoError, UnreadableError
from dice_dojo.feedback.results import Status
from dice_dojo.intake import content, sizes
from dice_dojo.intake.candidates import Candidate, Rank, Ranking, is_program
from dice_dojo.intake.files import Allowance, TooMuchError, students_own, unpacked
from dice_dojo.intake.neighbours import with_folder, with_neighbours
from dice_dojo.intake.rivals import HOW_TO_CHOOSE, MOST_RIVALS, Claim, Rival, contenders
from dice_dojo.intake.tree import Entry, file_entry, walk
from dice_dojo.kit.kata import Kata
from dice_dojo.text import decode, printable, some

NOTHING_FOUND = "Found nothing, apart from any hidden files, backups or virtual environment."
TOO_DEEP = "The code is nested too deeply to be read. Simplify its longest expression."


class Weight(IntEnum):
    """How surely some files hold an answer, to choose among a student's attempts."""

    NOTHING = auto()
    STUB = auto()
    OTHER_WORK = auto()
    DAMAGED = auto()
    ATTEMPT = auto()


WEIGHTS = {
    Rank.NO_WORK: Weight.STUB,
    Rank.NAMED_STUB: Weight.STUB,
    Rank.OTHER_WORK: Weight.OTHER_WORK,
    Rank.NAMED_OTHER_WORK: Weight.OTHER_WORK,
    Rank.DAMAGED: Weight.DAMAGED,
}


@dataclass(frozen=True)
class Answer:
    """A program to judge, or the reason why there is none."""

    status: Status
    file: str = ""
    program: Program | None = None
    reason: str = ""
    weight: Weight = Weight.NOTHING
    cells: Sequence[dict[str, Any]] = ()
    rivals: tuple[Rival, ...] = ()
    review: tuple[str, ...] = ()  # For an instructor's eye, whatever the mark.

    @property
    def digest(self) -> str:
        """The same for two answers exactly when all that can affect the result is the same."""
        return sha256(ascii(replace(self, cells=())).encode()).hexdigest()

    def light(self) -> "Answer":
        """Without what only the judge needs, for a caller that keeps a whole class."""
        if self.program is None:
            return self
        return replace(self, program=replace(self.program, data={}), rivals=())


def answer_in_file(path: Path, kata: Kata) -> Answer:
    """The answer in a file that the user named."""
    if not path.is_file():
        cause = "is a folder" if path.is_dir() else "does not exist"
        raise DojoError(f"{path} {cause}. Give the .py file or notebook that holds the answer.")
    entry = file_entry(path)
    try:
        program = read_program(entry.name, decode(entry.read()), kata.functions)
        return Answer("graded", entry.name, with_neighbours(program, entry, path.parent, kata))
    except UnreadableError as error:
        return Answer("unreadable", entry.name, reason=printable(str(error)))


def answer_in_folder(folder: Path, kata: Kata) -> Answer:
    """The answer among one student's files."""
    return find_answer(list(walk(folder)), kata)


def find_answer(
    entries: list[Entry], kata: Kata, *, chosen: str = "", keep_cells: bool = False
) -> Answer:
    """The answer among one student's files, all of which may be copied into the sandbox.

    `chosen` names its file, if the instructor has decided. `keep_cells` fills `Answer.cells`.
    """
    allowance = Allowance()
    try:
        files = students_own(unpacked(entries, allowance))
        if chosen:
            answer = chosen_answer(chosen, files, kata)
        else:
            answer = best_answer(Ranking(files, kata, allowance).candidates(), files, kata)
    except TooMuchError as error:
        return Answer("unreadable", reason=str(error), weight=Weight.DAMAGED)
    except RecursionError:
        return Answer("unreadable", reason=TOO_DEEP, weight=Weight.DAMAGED)
    if keep_cells and answer.file:
        answer = replace(answer, cells=cells_in(next(e for e in files if e.name == answer.file)))
    return answer


def chosen_answer(name: str, files: list[Entry], kata: Kata) -> Answer:
    entry = next((entry for entry in files if entry.name == name), None)
    if entry is None:
        reason = f"There is no file {name}. The files are: {some(e.name for e in files)}."
        return Answer("missing", reason=printable(reason))
    try:
        program = read_program(name, decode(entry.read()), kata.functions)
    except UnreadableError as error:
        return Answer("unreadable", name, reason=printable(str(error)), weight=Weight.DAMAGED)
    return Answer("graded", name, with_folder(program, entry, files), weight=Weight.ATTEMPT)


def best_answer(ranked: list[Candidate], files: list[Entry], kata: Kata) -> Answer:
    candidates = [each for each in ranked if each.rank != Rank.PASSED_OVER]
    if not candidates:
        listed = f"Found only: {some(e.name for e in files)}." if files else NOTHING_FOUND
        notes = [without_marked_line(each.problem) for each in ranked[:3]]
        reason = " ".join([f"No answer to {kata.name} was handed in.", listed, *notes])
        return Answer("missing", reason=printable(reason))
    first, *others = candidates
    file, weight = first.entry.name, WEIGHTS.get(first.rank, Weight.ATTEMPT)
    if first.program is None:
        return Answer("unreadable", file, reason=printable(first.problem), weight=weight)
    program = with_folder(first.program, first.entry, files)
    program = with_doubts(program, first, others, kata)
    answer = Answer("graded", file, program, weight=weight)
    if empty := named_without_answer(candidates, files, kata):
        doubt = f"{file} was marked, as no answer was found in {empty}. Is it the student's own?"
        answer = replace(answer, review=(doubt,))
    return with_rivals(answer, contenders(candidates, program, kata), files)


def named_without_answer(candidates: list[Candidate], files: list[Entry], kata: Kata) -> str:
    """A program with the kata's name that had a better claim than the first, but holds no answer.

    The stub beside a notebook of the same name has none, nor has one in a folder further down.
    """
    first = candidates[0].entry
    folder = first.parts[:-1]
    answers = {first.name, *(each.entry.name for each in candidates if each.functions)}
    for entry in files:
        if is_program(entry) and entry.is_named(kata.name) and entry.name not in answers:
            is_below = entry.parts[: len(folder)] == folder
            if not (is_below and first.is_named(kata.name)):
                return entry.name
    return ""


def with_rivals(
    answer: Answer, others: list[tuple[Claim, Candidate]], files: list[Entry]
) -> Answer:
    """Where an equal file cannot be judged too, nothing tells which is meant."""
    equals = [each for claim, each in others if claim == Claim.EQUAL]
    if len(equals) > MOST_RIVALS or any(each.problem for each in equals):
        names = some([answer.file, *(each.entry.name for each in equals)])
        reason = f"These files hold different answers: {names}. {HOW_TO_CHOOSE}"
        return Answer("ambiguous", reason=printable(reason), weight=answer.weight)
    rivals: list[Rival] = []
    untried = []
    for claim, other in others:
        if other.program and len(rivals) < MOST_RIVALS:
            program = with_folder(other.program, other.entry, files)
            functions = tuple(sorted(other.functions | other.made))
            rivals.append(Rival(other.entry.name, program, functions, claim))
        elif other.program and claim <= Claim.LESSER:
            untried.append(other.entry.name)
    review = answer.review
    if untried:
        review += (f"{answer.file} was marked. These answer the kata too: {some(untried)}.",)
    return replace(answer, rivals=tuple(rivals), review=review)


def with_doubts(program: Program, first: Candidate, others: list[Candidate], kata: Kata) -> Program:
    """Add the reasons to think that better work may be elsewhere."""
    unread = [each.problem for each in others if each.problem][:MOST_RIVALS]
    doubts = [without_marked_line(problem) for problem in unread]
    borrowed = content.borrowed_functions(program.pieces, program.files.values(), kata.functions)
    if not first.functions and not borrowed:
        is_stub = content.is_stub(program.pieces, kata)
        lack = "is only the stub" if is_stub else "writes none of the kata's functions"
        doubts.append(f"{first.entry.name} {lack}. The work may be elsewhere.")
    return replace(program, remarks=(*program.remarks, *unread), doubts=(*program.doubts, *doubts))


def cells_in(entry: Entry) -> list[dict[str, Any]]:
    """The file as notebook cells, without their outputs."""
    try:
        text = decode(entry.read())
        if not is_notebook(entry.name, text):
            return [{"cell_type": "code", "source": text[: sizes.CODE]}]
        return [cell | {"outputs": []} for cell in cells_of(entry.name, text)]
    except UnreadableError:
        return []
