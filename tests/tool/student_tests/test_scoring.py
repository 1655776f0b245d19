"""Which of a student's tests count, and what they and the instructor are told."""

import pytest

from dice_dojo.core.limits import Limits
from dice_dojo.intake.answer import answer_in_folder
from dice_dojo.kit.kit import Kit
from dice_dojo.sandbox.runner import ProcessRunner
from dice_dojo.student_tests import scoring
from dice_dojo.student_tests.wrong_programs import WrongProgram, known_mistakes
from samples import YACHT, notebook, write

# A wrong answer: the mark for tests does not depend on it.
ANSWER = (
    YACHT.stub.replace("raise NotImplementedError", "return 7") + "def twice(n): return 2 * n\n"
)
IMPORT = "from yacht import *\n"
CHECK = "score([1, 2, 3, 3, 3], Category.FULL_HOUSE) == 0"
TEST = f"def test_triple():\n    assert {CHECK}\n"
UNITTEST = f"""import unittest
class Mine(unittest.TestCase):
    def test_triple(self):
        with self.subTest():
            self.assertTrue({CHECK})
unittest.main()
"""
SOURCE_READERS = """import inspect, sys
def test_source(): assert "reference" not in inspect.getsource(score)
def test_code(): assert "_with" not in score.__code__.co_qualname
def test_docstring(): assert score.__doc__
def test_file(): assert "reference" not in open("yacht.py").read()
def test_module(): assert "reference" not in sys.modules
"""
COUNTER = """import sys
def test_runs():
    sys.runs = getattr(sys, "runs", 0) + 1
    assert sys.runs < 3
"""
EXTENSIONS = """import pytest
def test_house_rule(): score([1] * 5, Category.ONES, True)
def test_guard():
    with pytest.raises(ValueError): score([3, 3, 3], Category.FULL_HOUSE)
"""
# CHECK catches the first, and not the second.
SUMMARIES = [YACHT.mistakes[name].summary for name in ("any_triple", "any_pair")]
WRONG = [each for each in known_mistakes(YACHT, YACHT.core) if each.summary in SUMMARIES]


@pytest.fixture(scope="module")
def runner():
    with ProcessRunner(Limits(), [YACHT.root]) as opened:
        yield opened


@pytest.fixture
def catches(runner, tmp_path):
    def run(files, wrong=WRONG, kata=YACHT):
        if isinstance(files, str):
            files = {"yacht.py": ANSWER, "test_yacht.py": IMPORT + files}
        answer = answer_in_folder(write(tmp_path, files), kata)
        return scoring.try_tests(kata, answer.program, answer.file, wrong, runner)

    return run


@pytest.mark.parametrize(
    "files",
    [
        UNITTEST,
        f"{TEST}def test_wrong(): assert False\ndef test_helper(): assert twice(2) == 4\n",
        {"s01.py": f"{ANSWER}{TEST}while True: input()\n"},
        {"s01.ipynb": notebook(ANSWER, f"assert {CHECK}")},
        {"src/mine.py": ANSWER, "tests/my tests [1].py": f"from src.mine import *\n{TEST}"},
        {
            "yacht-1.py": "FULL_HOUSE = 'house'\ndef score(dice, category): return 1\n",
            "tests.py": IMPORT + TEST.replace("Category.", ""),
        },
    ],
    ids=["unittest", "a wrong test", "own file", "notebook", "folders", "constants"],
)
def test_the_same_check_earns_the_same_in_any_form(catches, files):
    found = catches(files)
    assert (found.caught, found.total, found.review) == (1, 2, [])


@pytest.mark.parametrize(
    ("tests", "review"),
    [
        ("def test_all(): assert False\n", "None of the student's tests passes"),
        (SOURCE_READERS, "could not get source code"),
        (COUNTER, "fail on another"),
        (EXTENSIONS, "pass on every wrong program"),
        (f"import not_handed_in\n{TEST}", "cannot be collected (ModuleNotFoundError"),
        ("def test_cut(:\n", "line 2"),
        (f"print({CHECK})\n", "tests of another kind"),
    ],
    ids=["failing", "source", "counter", "extension", "import", "syntax", "print"],
)
def test_these_earn_nothing_and_the_instructor_is_told(catches, tests, review):
    found = catches(tests)
    assert found.caught == 0
    assert review in " ".join(found.review)


def test_a_student_without_tests_is_told_and_needs_no_look(catches):
    found = catches({"yacht.py": ANSWER})
    assert (found.caught, found.review) == (0, [])
    assert "No tests of yours were found" in found.feedback[0]


def test_feedback_has_no_value_or_message_from_a_test(catches):
    tests = """import pytest
@pytest.mark.parametrize("value", ["sec" + "ret"])
def test_shown(value): assert False, value
globals()["test_sec" + "ret"] = lambda: 1 / 0
"""
    feedback = " ".join(catches(tests).feedback)
    assert "`test_shown`" in feedback and "secret" not in feedback


def test_the_bytecode_of_a_class_earns_nothing(catches):
    kata = Kit().kata("poker_dice")
    own = compile(kata.reference, "", "exec").co_consts
    hand = next(code for code in own if getattr(code, "co_name", "") == "Hand")
    method = next(code for code in hand.co_consts if getattr(code, "co_name", "") == "__hash__")
    tests = f"def test_it(): assert Hand.__hash__.__code__.co_code == {method.co_code}"
    files = {kata.filename: kata.reference, "tests.py": f"from poker_dice import *\n{tests}"}
    found = catches(files, known_mistakes(kata, (kata.stage("classes"),)), kata)
    assert found.caught == 0 and "fail on another" in found.review[0]


@pytest.mark.slow
def test_a_hanging_test_costs_only_itself_and_a_hanging_program_is_caught(catches, monkeypatch):
    def sooner(_, seconds):
        return usual(Limits(), min(seconds, 2))

    usual = Limits.budget
    monkeypatch.setattr(Limits, "budget", sooner)
    loops = f"{YACHT.reference}\ndef score(*_):\n    while True: pass\n"
    wrong = [WrongProgram("yacht", YACHT.reference_program.with_text("yacht.py", loops))]
    found = catches(f"def test_loop():\n    while True: pass\n{TEST}", wrong)
    assert found.caught == 1 and "`test_loop`" in found.review[0]
