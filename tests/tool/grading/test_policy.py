"""Times, deadlines and points."""

import pytest
from classes import TASK

from dice_dojo.errors import DojoError
from dice_dojo.grading.policy import Policy, PolicyFlags, days_late, read_deadline
from dice_dojo.grading.times import platform_time, read_time
from dice_dojo.grading.uploads import Submitter


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2026-03-04 17:00 Europe/Berlin", "2026-03-04 17:00 Europe/Berlin"),
        ("2026-03-04T17:00:30Z", "2026-03-04 17:00:30 UTC"),
        ("2026-03-04T17:00-05:00", "2026-03-04 17:00 UTC-05:00"),
        ("2026-03-04 17:00 UTC+2", "2026-03-04 17:00 UTC+02:00"),
        ("2026-03-04 00:00 +0530", "2026-03-04 00:00 UTC+05:30"),
        ("2026-03-04 UTC", "2026-03-04 23:59:59 UTC"),
        ("4 March 2026 5pm America/New_York", "2026-03-04 17:00 America/New_York"),
        ("04.03.2026 17:00 GMT", "2026-03-04 17:00 UTC"),
        ("04-Mar-26 UTC", "2026-03-04 23:59:59 UTC"),
    ],
)
def test_a_deadline_is_stored_in_a_form_that_reads_back(typed, meant):
    assert read_deadline(typed) == meant == read_deadline(meant)


def test_a_deadline_without_a_zone_gets_this_computers_and_states_it():
    deadline = read_deadline("2026-03-04 17:00")
    assert deadline.startswith("2026-03-04 17:00 UTC")
    assert read_time(deadline) == read_time("2026-03-04 17:00").astimezone()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Thursday, 24 September 2026, 9:26 PM", "2026-09-24 21:26:00"),
        ("Dienstag, 6. Oktober 2026, 21:26", "2026-10-06 21:26:00"),
        ("martes, 6 de octubre de 2026, 21:26", "2026-10-06 21:26:00"),
        ("mardi 3 février 2026, 09:05", "2026-02-03 09:05:00"),
        ("wtorek, 6 października 2026, 21:26", ""),
        ("06/10/2026 21:26", ""),
        ("-", ""),
    ],
)
def test_a_platforms_time_is_read_or_left_unknown(text, meant):
    assert platform_time(text) == meant


@pytest.mark.parametrize(
    ("submitted", "zone", "days"),
    [
        ("2026-10-24 23:59:59", "", 0),
        ("2026-10-25 00:00:00", "", 1),
        ("2026-10-24 22:00:00.5", "UTC", 1),
        ("2026-10-24 14:59:00", "-07:00", 0),
        ("2026-10-25 23:59:00", "", 1),  # The clocks go back, so this day has 25 hours.
        ("2026-10-26 00:00:00", "", 2),
        ("2026-10-26 00:00:00", "CST", None),
        ("", "", None),
    ],
)
def test_each_day_begun_counts(submitted, zone, days):
    deadline = read_time("2026-10-24 23:59 Europe/Berlin")
    assert days_late(Submitter("s01", submitted=submitted, zone=zone), deadline) == days


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"due": "03/04/2026"}, "could be 4 March 2026 or 3 April 2026"),
        ({"due": "17:00"}, "not a whole date"),
        ({"due": "2026-03-04 17:00 CST"}, "time zone that could be several"),
        ({"due": "2026-03-04 17:00 Europe/Atlantis"}, "unknown time zone"),
        ({"due": "2026-02-30"}, "not a date"),
        ({"late_penalty": "10"}, "needs a deadline"),
        ({"due": "2026-03-04", "late_penalty": "110"}, "from 0 to 100"),
        ({"points": ["choice"]}, "gives no points"),
        ({"points": ["choise=2"]}, "has no stage"),
        ({"points": ["guards=2"]}, "not graded"),
        ({"points": [f"{stage.id}=0" for stage in TASK.stages]}, "No stage is worth"),
    ],
)
def test_an_unclear_policy_is_refused(flags, words):
    with pytest.raises(DojoError, match=words):
        PolicyFlags(**flags).applied_to(Policy(), TASK)
