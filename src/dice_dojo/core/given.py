"""How to recognise what an export gives a student for checking their own work.

None of it is part of an answer. A self-check file may hold the expected answers, so marking leaves
it out, and code that uses it fails.
"""

import re

SELF_CHECK_SUFFIX = ".selfcheck"
CHECKER_FILE = "example_checker.py"
CHECKER_ARCHIVE = "example_checker.zip"
TEST_FILE = "test_examples.py"
GIVEN_FILES = (CHECKER_FILE, CHECKER_ARCHIVE, TEST_FILE)
# The first line of each cell that we put in a notebook for the student to run, not to edit.
OUR_CELL = re.compile(r"^# (Try it|Graded|Set-up|Summary): .*\[dojo\]$", re.MULTILINE)
# The names that those cells define.
GIVEN_NAMES = frozenset({"set_up", "trying", "error_from", "check_stage", "check_all"})


def is_given_file(filename: str) -> bool:
    """A copy such as `yacht (1).selfcheck` or `yacht.selfcheck.txt` is ours too."""
    return SELF_CHECK_SUFFIX in filename.lower() or filename in GIVEN_FILES
