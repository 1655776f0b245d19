"""The notebook's own cells, run by IPython on a private kata with every kind of test."""

import builtins
import json
import lzma
import sys
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from dice_dojo.authoring.scaffold import new_kata
from dice_dojo.export.notebook import source_notebook
from dice_dojo.export.self_check import write_self_check
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.kit import Kit
from dice_dojo.selfcheck.table import TABLE_HEADER, read_table
from samples import notebook, prose, write

SUITES = {
    "drivers.py": "def twice(module, n):\n    return [module.digit_sum(n)] * 2\n",
    "test_01_digit_sum.py": """
from pathlib import Path
from dice_dojo.suite import Cases, Driver, Each, Raises, Words

def rule(n):
    return Raises(ValueError) if n < 0 else sum(map(int, str(n)))

def test_every_number(submission):
    submission.check(Cases("digit_sum", rule, Each(range(-2, 200)), noun="numbers"))

def test_by_a_driver(submission):
    driver = Driver(Path(__file__).with_name("drivers.py"), "twice", ["digit_sum"])
    submission.expect(driver, 555, gives=[15.0, 15.0], tolerance=1e-6, describe=lambda n: "twice")

def test_in_words(submission):
    view = lambda answer: Words("secret" if answer == 27 else "other")
    submission.expect("digit_sum", 999, gives=Words("sec" + "ret"), view=view)

def test_a_list_is_left_alone(submission):
    submission.expect("digit_sum", [], gives=Raises(TypeError), untouched=True)
""",
    "test_02_digital_root.py": """
def rule(n):
    return n and 1 + (n - 1) % 9

def test_one_number(submission):
    submission.expect("digital_root", 38, gives=2)

def test_by_its_own_assert(submission):
    assert submission.call("digital_root", 99) == 9

def test_by_a_view_with_the_rule(submission):
    submission.expect("digital_root", 77, gives=True, view=lambda answer: answer == rule(77))

def test_either_way(submission):
    try:
        submission.expect("digital_root", 0, gives=0)
    except AssertionError:
        submission.expect("digital_root", 0, gives=9)
""",
}
ROOT = "def digital_root(number):\n    return number and 1 + (number - 1) % 9"
CHECK = 'check_stage("digit_sum")'


def digit_sum(*first_lines):
    body = [*first_lines, "if number < 0: raise ValueError", "return sum(map(int, str(number)))"]
    return "def digit_sum(number):" + "".join(f"\n    {line}" for line in body)


@pytest.fixture(scope="module")
def kata(tmp_path_factory):
    kata = Kata(new_kata(Kit(tmp_path_factory.mktemp("kit")), "sums", None).root, "sums")
    write(kata.suites, SUITES)
    for level in ("full", "verdict"):
        write_self_check(kata, level, kata.root / level)
    return kata


@pytest.fixture
def start(kata, tmp_path, monkeypatch, capsys):
    """Run the set-up cell in a new shell. Returns a function that runs a cell, as a kernel does."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython takes it over.
    for name in ("check_stage", "check_all", "trying", "error_from"):
        monkeypatch.setattr(builtins, name, None, raising=False)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)

    def start(level):
        if level:
            write(tmp_path, {"sums.selfcheck": (kata.root / level).read_bytes()})
        shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))

        def run(source):
            shell.run_cell(source, store_history=True)
            out, err = capsys.readouterr()
            return SimpleNamespace(out=prose(out), err=prose(err))

        run.names = shell.user_ns
        before = set(shell.user_ns)
        cells = {cell["id"]: cell for cell in json.loads(source_notebook(kata))["cells"]}
        assert run("".join(cells["set-up"]["source"])).out == "Ready."
        assert all(name.startswith("_") for name in shell.user_ns.keys() - before)
        return run

    return start


@pytest.mark.parametrize("level", ["full", "verdict"])
def test_a_right_answer_passes_however_much_it_prints(start, level):
    run = start(level)
    run("import sys\n" + digit_sum("print(number, file=sys.stderr)"))
    checked = run(CHECK)
    assert checked.out == "Digit sum is right on all 202 inputs that grading tries."
    assert checked.err == ""


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        ("if number == 77: return 0", "1 of 202 numbers. The simplest: digit_sum(77) returned 0,"),
        ("if number == -1: return 1", "returned 1, expected a ValueError"),
        ("if number == 77: raise ValueError", "raised ValueError expected 14"),
        ("if number == 555: return 15.1", "twice returned [15.1, 15.1], expected [15.0, 15.0]"),
        ("if number == 999: return '27'", "returned other, expected secret"),
    ],
)
def test_full_shows_the_input_and_verdict_does_not(start, slip, told):
    for level, words in {"full": told, "verdict": "This check cannot tell which."}.items():
        run = start(level)
        run(digit_sum(slip))
        assert words in run(CHECK).err


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        ("if number == 77: 1 / 0", "in its cell, line 2: if number == 77: 1 / 0"),
        ("if number == 77: input()", "nobody is there to answer input()"),
        ("if number == []: number.append(1)", "changed the argument it was given"),
        ("while number == 77: pass", "never ends. The call was: digit_sum(77)"),
        ("raise NotImplementedError", "Digit sum is not written yet."),
    ],
)
def test_what_gives_no_answer_away_is_told_with_the_students_line(start, slip, told):
    run = start("verdict")
    run(digit_sum(slip))
    assert told in run(CHECK).err


def test_no_answer_and_no_rule_is_in_a_verdict_file(kata):
    batches = [b for table in read_table(kata.root / "verdict").values() for b in table.batches]
    assert len(batches) == 5
    assert not any(batch.expected or batch.expected_shown or batch.values for batch in batches)
    for level in ("full", "verdict"):
        data = lzma.decompress((kata.root / level).read_bytes().removeprefix(TABLE_HEADER))
        assert b"def twice" in data
        assert b"rule(" not in data


def test_it_names_the_tests_that_are_no_data(start):
    run = start("full")
    run(digit_sum() + "\n" + ROOT)
    left_out = "Only grading can check this: by its own assert by a view with the rule either way"
    assert run('check_stage("digital_root")').out.endswith(left_out)
    assert "Digital root partly checked Right: 1 of 2 stages." in run("check_all()").out


def test_a_notebook_alone_checks_its_examples_and_says_so(start, kata, tmp_path):
    run = start(None)
    run(digit_sum("if number == 77: return 0"))
    assert "Only they were tried, because sums.selfcheck is not in this folder" in run(CHECK).out
    write(tmp_path, {"sums.selfcheck": (kata.root / "full").read_bytes()[:-9]})
    assert "because sums.selfcheck is damaged" in run(CHECK).out
    run(digit_sum("return 7"))
    assert "digit_sum(493) returned 7, expected 16" in run(CHECK).err


def test_a_try_it_cell_tells_an_error_with_its_line(start):
    run = start("full")
    run(digit_sum("1 / 0"))
    told = run("with trying('digit_sum'): digit_sum(1)").out
    assert told == "Your code raised ZeroDivisionError: division by zero in line 2: 1 / 0"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ran", "saved", "right"),
    [
        ([digit_sum()], [digit_sum(), "check_all()", "sum = 0"], 0),
        ([digit_sum()], [digit_sum(), "check_all()", digit_sum("return 7")], 0),
        (["ONE = 1", digit_sum("ONE")], [digit_sum("ONE")], 0),
        ([digit_sum(), "digit_sum = digit_sum(1)"], [digit_sum(), "digit_sum = digit_sum(1)"], 1),
        (["%reset -f"], [digit_sum()], 1),
    ],
    ids=["a value below", "an old version below", "a deleted cell", "a scratch cell", "a reset"],
)
def test_the_summary_marks_the_saved_file(start, tmp_path, ran, saved, right):
    run = start("verdict")
    write(tmp_path, {"sums.ipynb": notebook(*saved)})
    for cell in ran:
        run(cell)
    summary = run("check_all()").out
    assert f"Right: {right} of 2 stages." in summary
    assert ("but the saved notebook does not" in summary) == (right == 0)
    assert "This marked sums.ipynb as it was saved at" in summary


def test_the_summary_takes_the_file_that_jupyter_names(start, tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "/somewhere/mine.ipynb")
    run = start("verdict")
    write(tmp_path, {"sums.ipynb": notebook(digit_sum())})
    assert "checked the code that Python holds now" in run("check_all()").out
    write(tmp_path, {"mine.ipynb": notebook(digit_sum().replace("):", ")", 1))})
    assert "cannot be marked. mine.ipynb, cell 1, line 1" in run("check_all()").out
