"""Search a class for look-alikes, and say in a sentence what each one rests on."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from dice_dojo.core.program import Program
from dice_dojo.feedback.results import Result
from dice_dojo.grading.look_alikes.fragments import Code, Fragmenter, variables
from dice_dojo.grading.look_alikes.pairs import Pair, StudentCode, find_pairs
from dice_dojo.kit.kata import Kata

REFERENCE = "reference"
LEAST_SHARE = 0.75
LEAST_FRAGMENTS = 30  # Anyone might write a shorter solution in the same way.
MANY_VALUES = 300  # More than the reference has, by this many.
CHARACTERS_A_VALUE = 10  # A table may be packed into a text.
LOOPS = (ast.For, ast.While, ast.comprehension)


@dataclass(frozen=True)
class Work:
    """Students with the same `group` may share their code."""

    student: str
    name: str
    program: Program
    result: Result
    group: str = ""


@dataclass(frozen=True)
class Side:
    title: str
    program: Program

    @classmethod
    def of(cls, work: Work) -> "Side":
        return cls(f"{work.name} ({work.student})" if work.name else work.student, work.program)


@dataclass(frozen=True)
class LookAlike:
    """`other` is a student, or REFERENCE."""

    student: str
    other: str
    reason: str
    left: Side
    right: Side

    @property
    def anchor(self) -> str:
        """Its id in the page of look-alikes."""
        return sha256(ascii((self.student, self.other, self.reason)).encode()).hexdigest()[:12]


def look_alikes(works: Iterable[Work], kata: Kata) -> list[LookAlike]:
    """First those that are like the reference or a table, then the pairs, the closest first."""
    by_student = {work.student: work for work in works}
    fragmenter = Fragmenter(kata)
    solutions, tables = known_solutions(kata, fragmenter), TableFinder(kata, fragmenter.given_names)
    found, entries = [], []
    for work in by_student.values():
        code = Code(work.program)
        fragments = fragmenter.fragments(code)
        if solution := handed_in(fragments, solutions):
            reason = f"The code holds {solution.share_in(fragments):.0%} of {solution.title}."
            shown = Side(solution.title, solution.program)
            found.append(LookAlike(work.student, REFERENCE, reason, Side.of(work), shown))
            fragments -= solution.fragments  # What they added to it may be a classmate's.
        if reason := tables.reason(code, work.result):
            shown = Side("the reference solution", kata.reference_program)
            found.append(LookAlike(work.student, REFERENCE, reason, Side.of(work), shown))
        entries.append(StudentCode(work.student, work.group, fragments, work.result))
    for pair in find_pairs(entries):
        left, right = Side.of(by_student[pair.student]), Side.of(by_student[pair.other])
        found.append(LookAlike(pair.student, pair.other, pair_reason(pair, kata), left, right))
    return found


def pair_reason(pair: Pair, kata: Kata) -> str:
    reason = f"They share {pair.share:.0%} of the code that sets them apart from the class"
    if pair.wrong_answers:
        titles = ", ".join(stage.title for stage in kata.stages if stage.id in pair.wrong_answers)
        reason += f", and give the same rare wrong answers in: {titles}"
    return reason + "."


@dataclass(frozen=True)
class KnownSolution:
    title: str
    program: Program
    fragments: frozenset[int]

    def share_in(self, fragments: frozenset[int]) -> float:
        return len(self.fragments & fragments) / len(self.fragments)


def known_solutions(kata: Kata, fragmenter: Fragmenter) -> list[KnownSolution]:
    texts = [("the reference solution", kata.solution(extensions)) for extensions in (False, True)]
    texts += [
        (f"the checkpoint for {stage.title}", kata.checkpoint(stage)) for stage in kata.stages
    ]
    programs = [(title, Program.of(kata.filename, text)) for title, text in texts]
    return [
        KnownSolution(title, each, fragmenter.fragments(Code(each))) for title, each in programs
    ]


def handed_in(fragments: frozenset[int], solutions: list[KnownSolution]) -> KnownSolution | None:
    """Of the solutions that a program holds, the one that is most like the whole of it."""
    held = [
        solution
        for solution in solutions
        if len(solution.fragments & fragments) >= LEAST_FRAGMENTS
        and solution.share_in(fragments) >= LEAST_SHARE
    ]
    return min(held, key=lambda solution: len(solution.fragments ^ fragments), default=None)


class TableFinder:
    def __init__(self, kata: Kata, given_names: set[str]) -> None:
        self.kata, self.given_names = kata, given_names
        reference = Code(kata.reference_program)
        self.most_values = values_in(reachable_nodes(reference, given_names)) + MANY_VALUES
        self.looping = {
            function
            for function in kata.functions
            if any(isinstance(node, LOOPS) for node in reachable_nodes(reference, {function}))
        }

    def reason(self, code: Code, result: Result) -> str:
        """Why the code looks like a table of answers, or "" if it does not."""
        values = values_in(reachable_nodes(code, self.given_names))
        if values > self.most_values:
            return f"The code holds about {values:,} fixed values, which may be a table of answers."
        passed = {stage.id for stage in result.stages if stage.passed}
        for stage in self.kata.stages:
            if stage.id not in passed:
                continue
            for function in stage.functions:
                if function in self.looping and only_looks_up(reachable_nodes(code, {function})):
                    return f"The function {function} gives fixed answers, and works none out."
        return ""


def reachable_nodes(code: Code, names: set[str]) -> list[ast.AST]:
    return [node for part in code.reachable_from(names) for node in part.nodes]


def values_in(nodes: list[ast.AST]) -> int:
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    count = 0
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in docstrings:
            count += 1
            if isinstance(node.value, str | bytes):
                count += len(node.value) // CHARACTERS_A_VALUE
    return count


def only_looks_up(nodes: list[ast.AST]) -> bool:
    """Whether all that the code does with its arguments is to choose among fixed values."""
    positions = {node.slice for node in nodes if isinstance(node, ast.Subscript)}
    for node in nodes:
        match node:
            case ast.For() | ast.While() | ast.comprehension() | ast.AugAssign():
                return False
            case ast.BinOp() if node not in positions and not is_fixed(node):
                return False
            case ast.Compare() if not all(map(is_fixed, node.comparators)):
                return False
            case ast.Call(func=ast.Attribute(attr="get")):
                continue
            case ast.Call() if not is_fixed(node):
                return False
    return any(isinstance(node, ast.Return) for node in nodes)


def is_fixed(expression: ast.expr) -> bool:
    """Such as `2 / 3` or `Fraction(2, 3)`."""
    return variables(ast.walk(expression)) <= {"Fraction", "fractions"}
