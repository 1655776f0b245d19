"""What the board and the projector show of a room. page/board.js has the types."""

import time
from collections import defaultdict
from dataclasses import asdict
from typing import Any, NamedTuple

from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.practice.history import RunRecord
from dice_dojo.room.state import Pair, Room

MOST_LIGHTS = 30
OFFLINE_SECONDS = 75  # A browser may let a hidden tab call only once a minute.
STUCK_MINUTES, STUCK_RUNS = 5, 5
ANY_STAGE_QUESTION = "Work out the failing example by hand. What does your code do with it?"


class Failure(NamedTuple):
    """Equal for runs that fail in the same way. It has a mistake's summary, or other words."""

    stage: str
    mistake: str
    words: str

    @classmethod
    def of(cls, kata: Kata, run: RunRecord | None) -> "Failure | None":
        if run and run.mistake in kata.mistakes:
            return cls(run.stage, kata.mistakes[run.mistake].summary, "")
        return cls(run.stage, "", run.failure.replace("`", "")) if run and run.failure else None

    @property
    def text(self) -> str:
        return f"They {self.mistake}" if self.mistake else self.words


def stage_with_id(kata: Kata, stage_id: str) -> Stage | None:
    return next((stage for stage in kata.stages if stage.id == stage_id), None)


def stage_title(kata: Kata, stage_id: str) -> str:
    stage = stage_with_id(kata, stage_id)
    return stage.title if stage else ""


def questions_for(kata: Kata, stage_id: str) -> tuple[str, ...]:
    stage = stage_with_id(kata, stage_id)
    return (stage.questions or (ANY_STAGE_QUESTION,)) if stage else ()


def tally(kata: Kata, passed: list[str]) -> str:
    core = sum(stage.id in passed for stage in kata.core)
    extensions = len(passed) - core
    return f"{core} of {len(kata.core)}" + (f" +{extensions}" if extensions else "")


def passed_by(pair: Pair) -> list[str]:
    return pair.latest.passed if pair.latest else []


def runs_since_green(pair: Pair) -> int:
    newest_first = pair.colours[::-1]
    return newest_first.index("green") if "green" in newest_first else len(newest_first)


def card(room: Room, pair: Pair) -> dict[str, Any]:
    kata, passed = room.kata, passed_by(pair)
    stage_id = pair.latest.stage if pair.latest else kata.stages[0].id
    failure = Failure.of(kata, pair.latest)
    minutes = int(max(room.clock.elapsed - pair.got_further, 0) // 60)
    finished = all(stage.id in passed for stage in kata.core)
    is_slow = minutes >= STUCK_MINUTES or runs_since_green(pair) >= STUCK_RUNS
    return {
        "number": pair.number,
        "names": pair.names,
        "tally": tally(kata, passed),
        "stage": stage_title(kata, stage_id),
        "questions": questions_for(kata, stage_id),
        "failure": failure.text if failure else "",
        "runs": len(pair.colours),
        "lights": pair.colours[-MOST_LIGHTS:],
        "minutes": minutes,
        "hand": pair.hand_raised is not None,
        "finished": finished,
        "stuck": is_slow and not finished,
        "offline": time.monotonic() - pair.heard > OFFLINE_SECONDS,
    }


def need_for_help(pair: Pair, shown: dict[str, Any]) -> tuple[float, ...]:
    """Sorts raised hands first, the oldest first. Then those who are stuck, the longest first."""
    if pair.hand_raised is not None:
        return (0, pair.hand_raised)
    if shown["finished"]:
        return (4,)
    if shown["offline"]:
        return (3,)
    return (1 if shown["stuck"] else 2, -shown["minutes"], -runs_since_green(pair))


def shared_failures(room: Room) -> list[dict[str, Any]]:
    """The failures that two or more pairs have now, the commonest first."""
    groups: dict[Failure, list[int]] = defaultdict(list)
    for pair in room.pairs:
        if failure := Failure.of(room.kata, pair.latest):
            groups[failure].append(pair.number)
    return [
        {
            "heading": f"{len(numbers)} pairs {failure.mistake or 'fail in the same way'}",
            "words": failure.words,
            "stage": stage_title(room.kata, failure.stage),
            "questions": questions_for(room.kata, failure.stage),
            "pairs": numbers,
        }
        for failure, numbers in sorted(groups.items(), key=lambda item: -len(item[1]))
        if len(numbers) > 1
    ]


def board_view(room: Room) -> dict[str, Any]:
    room.clock.tick()
    cards = {pair.number: card(room, pair) for pair in room.pairs}
    in_order = sorted(room.pairs, key=lambda pair: need_for_help(pair, cards[pair.number]))
    return {
        "clock": asdict(room.clock),
        "pairs": [cards[pair.number] for pair in in_order],
        "groups": shared_failures(room),
        "isProjecting": room.projected is not None,
    }


def projector_view(room: Room) -> dict[str, Any]:
    """It has no names, and nothing about any one pair but the code that was put on it."""
    room.clock.tick()
    passes = [passed_by(pair) for pair in room.pairs]
    stages = [
        {"title": stage.title, "passed": sum(stage.id in passed for passed in passes)}
        for stage in room.kata.core
    ]
    return {
        "clock": asdict(room.clock),
        "pairs": len(room.pairs),
        "stages": stages,
        "code": room.projected,
    }


def replay_step(kata: Kata, run: RunRecord) -> dict[str, Any]:
    """A run, as page/replay.js shows it."""
    return {
        "seconds": run.seconds,
        "colour": run.colour,
        "tally": tally(kata, run.passed),
        "message": run.message,
        "code": run.code,
        "tests": run.tests,
    }
