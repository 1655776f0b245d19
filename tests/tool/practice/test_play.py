"""Whole games through the real command, refereed from what it prints."""

import re
import signal
import subprocess
import sys
from collections import Counter

import pytest

pytestmark = pytest.mark.slow

# A move that is not allowed is asked for again, so going round these finishes any game.
FARKLE_MOVES = "all\n1\n5\n222\n333\n444\n666\nb\n" * 200
YACHT_MOVES = "".join(f"none\nnone\n{number}\n" for number in range(1, 13))
NUMBERS = ["ones", "twos", "threes", "fours", "fives", "sixes"]
SHAPES = {
    "high card": [1, 1, 1, 1, 1],
    "one pair": [2, 1, 1, 1],
    "two pairs": [2, 2, 1],
    "three of a kind": [3, 1, 1],
    "full house": [3, 2],
    "four of a kind": [4, 1],
    "five of a kind": [5],
}
# Dice left, and the turn total from which perfect play banks.
BANKS_FROM = {1: 300, 2: 250, 3: 450, 4: 1050, 5: 3100, 6: 16500}


def number(text):
    return int(text.replace(",", ""))


def faces(text):
    return [int(face) for face in text.split()]


def shape(dice):
    return sorted(Counter(dice).values(), reverse=True)


def turns(text):
    return re.findall(r"(?ms)^== (.*?) ==(.*?)(?=^== |^Final score)", text)


def check_ending(text, totals):
    final = re.findall(r"   (\S.*?): ([\d,]+)", text.partition("Final score")[2])
    assert {name: number(total) for name, total in final} == totals
    best = [name for name in totals if totals[name] == max(totals.values())]
    verdict = f"Winner: {best[0]}" if len(best) == 1 else f"A draw: {' and '.join(best)}"
    assert text.splitlines()[-1] == verdict


def yacht_points(dice, category):
    if category in NUMBERS:
        return sum(die for die in dice if die == NUMBERS.index(category) + 1)
    return {
        "full house": sum(dice) * (shape(dice) == [3, 2]),
        "four of a kind": 4 * dice[2] * (shape(dice)[0] >= 4),
        "little straight": 30 * (dice == [1, 2, 3, 4, 5]),
        "big straight": 30 * (dice == [2, 3, 4, 5, 6]),
        "yacht": 50 * (shape(dice) == [5]),
        "choice": sum(dice),
    }[category]


def farkle_points(dice):
    if shape(dice) in ([1] * 6, [2] * 3):
        return 1500 if len(set(dice)) == 6 else 750
    return sum(
        (1000 if face == 1 else 100 * face) * 2 ** (n - 3) if n > 2 else {1: 100, 5: 50}[face] * n
        for face, n in Counter(dice).items()
    )


@pytest.fixture
def play(command, tmp_path):
    def run(*arguments, cwd=tmp_path, **options):
        done = command("play", *arguments, cwd=cwd, **options)
        assert (done.exit_code, done.stderr) == (0, "")
        return done.stdout

    return run


def test_a_game_of_yacht_fills_every_category_once_by_the_rules(play):
    text = play("yacht", "--seed", 1, input=YACHT_MOVES)
    cards = {"You": {}, "Computer": {}}
    for _, turn in turns(text):
        name, points, category = re.search(r"(\w+): (\d+) in (.*)\.", turn).groups()
        rolls = re.findall(r"(?m)(?:^|: ) *([1-6](?: +[1-6]){4})$", turn)
        assert len(rolls) == 3 if name == "You" else 1 <= len(rolls) <= 3
        assert category not in cards[name]
        assert int(points) == yacht_points(faces(rolls[-1]), category)
        cards[name][category] = int(points)
    totals = {name: sum(card.values()) for name, card in cards.items()}
    assert [len(card) for card in cards.values()] == [12, 12]
    assert faces(re.findall(r"total(.*)", text)[-1]) == list(totals.values())
    check_ending(text, totals)


def test_a_game_of_farkle_adds_up_and_gives_the_others_one_last_turn(play):
    text = play("farkle", "--seed", 1, "--computers", 2, input=FARKLE_MOVES)
    totals, last_turns = {"You": 0, "Computer 1": 0, "Computer 2": 0}, []
    for heading, turn in turns(text):
        name, _, last = heading.partition(", ")
        assert bool(last) == (max(totals.values()) >= 10_000)
        last_turns += [name] * bool(last)
        total, left, states = 0, 6, []
        for kept, shown in re.findall(r"Keeps ([\d ]+) for [\d,]+: ([\d,]+)", turn):
            total, left = total + farkle_points(faces(kept)), left - len(faces(kept)) or 6
            assert number(shown) == total
            states.append(total >= BANKS_FROM[left])
        banked = "Bust!" not in turn
        assert banked == (f"Banks {total:,}." in turn)
        if name != "You" and not last and states:
            assert states == [False] * (len(states) - 1) + [banked]
        totals[name] += total * banked
    assert len(set(last_turns)) == len(last_turns) == 2
    assert "Hot dice!" in text and "points are lost" in text
    check_ending(text, totals)


def test_on_the_very_last_turn_the_computer_stops_as_soon_as_it_leads(play):
    text = play("farkle", "--names", "", "--computers", 2, "--seed", 79)
    turn = turns(text)[-1][1]
    one, other = map(number, re.findall(r"Computer \d: ([\d,]+)", turn))
    leads = [number(total) > abs(one - other) for total in re.findall(r"([\d,]+) this turn", turn)]
    assert leads == [False] * (len(leads) - 1) + [True]
    assert "Hot dice!\nBanks" in turn  # In any other turn it would roll on.


def test_the_farkle_coach_gives_the_exact_value_of_rolling(play):
    text = play("farkle", "--seed", 17, "--coach", input="333\n")
    assert "rolling is worth 329 on average, banking 300." in text


def test_a_game_of_poker_dice_goes_to_the_strongest_hands(play):
    text = play("poker_dice", "--seed", 1, "--names", "s01,s02", input="none\nall\n" * 40)
    wins = {"s01": 0, "s02": 0, "Computer": 0}
    for before, winners in re.findall(r"(?s)(.*?)The round goes to (.*?)\.", text):
        assert max(wins.values()) < 3
        strengths = {}
        for name, hand, rank in re.findall(r"(\w+): ([1-6 ]{9}), ([a-z ]+)\.", before):
            dice = faces(hand)
            assert SHAPES[rank] == shape(dice)
            strengths[name] = sorted(((dice.count(die), die) for die in dice), reverse=True)
            strengths[name] = (shape(dice), strengths[name])
        assert list(strengths) == list(wins)
        best = [name for name in wins if strengths[name] == max(strengths.values())]
        assert winners.split(" and ") == best
        wins |= {name: wins[name] + 1 for name in best}
    assert max(wins.values()) == 3
    check_ending(text, wins)


def test_poker_dice_that_are_set_aside_stay_aside(play):
    text = play("poker_dice", "--seed", 1, input="1 1\n1\nnone\n")
    assert "You can choose only from 4 4 4." in text
    assert "Roll 3 of 3, with 1 1 aside" in text
    assert "You: 1 1 2 4 6, one pair." in text


@pytest.mark.parametrize(
    ("kata", "moves", "replies"),
    [
        (
            "yacht",
            "\n666\nall\n13\nOnes\nall\n1\n",
            ["Type faces", "only from 1 1 2 3 5", "Type the number", "2 in ones", "already filled"],
        ),
        (
            "farkle",
            "b\n2\nnone\n1,5\ny\nB\n",
            ["First type the faces", "that score, such as 1 1 5", "Type r to roll", "Banks 150."],
        ),
    ],
)
def test_a_mistyped_move_is_asked_again_until_the_input_ends(play, kata, moves, replies):
    text = play(kata, "--seed", 1, input=moves)
    assert [reply for reply in replies if reply not in text] == []
    assert text.endswith("The game was left unfinished.\n")


def test_the_seed_decides_the_game(play):
    first, again, other = (play("poker_dice", "--names", "", "--seed", n) for n in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("kata", ["yacht", "farkle", "poker_dice"])
def test_a_crowded_game_fits_a_narrow_console_without_unicode(play, kata):
    text = play(kata, "--names", "", "--computers", 5, "--seed", 1, charset="ascii")
    assert "Final score" in text and "\\u" not in text
    assert max(map(len, text.splitlines())) < 80


def test_the_learners_code_takes_over_once_it_passes(command, play, tmp_path):
    command("start", ".", cwd=tmp_path)
    folder = tmp_path / "poker_dice"
    assert "Playing on the reference" in play(cwd=folder)
    command("reset", "--to", "winners", cwd=folder)
    # No stage seats nine players, so this still passes, and only the game can show it.
    with (folder / "poker_dice.py").open("a", encoding="utf-8") as file:
        file.write(
            "\n\nfair = winners\n\n\ndef winners(hands):\n"
            "    return [0] if len(hands) == 9 else fair(hands)\n"
        )
    text = play("--computers", 8, "--seed", 1, cwd=folder, input="all\n" * 3)
    assert text.startswith("Playing on your code")
    check_ending(text, {"You": 3} | {f"Computer {n}": 0 for n in range(1, 9)})


def test_yacht_takes_a_score_that_is_a_member_of_the_learners_enum(command, play, tmp_path):
    command("start", ".", cwd=tmp_path)
    folder = tmp_path / "yacht"
    command("reset", "--to", "straights", cwd=folder)
    with (folder / "yacht.py").open("a", encoding="utf-8") as file:
        file.write(
            "\n\nplain = score\n\n\ndef score(dice, category):\n"
            "    points = plain(dice, category)\n"
            "    return category if points == category else points\n"
        )
    text = play("--seed", 1, cwd=folder, input="all\ntwos\n")
    assert text.startswith("Playing on your code")
    assert "You: 2 in twos." in text


def test_a_kata_without_a_game_names_those_with_one(dojo, tmp_path):
    done = dojo("play", "farkle_strategy", cwd=tmp_path)
    assert done.returncode == 2
    assert "has no game. These have one: poker_dice, yacht, farkle." in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_quits_cleanly(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "dice_dojo", "play", "yacht"],
        cwd=tmp_path,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
    ) as game:
        next(line for line in game.stdout if line.startswith("Roll 1 of 3"))
        game.send_signal(signal.SIGINT)
        assert game.wait(timeout=20) == 0
        assert game.stdout.read().endswith("The game was left unfinished.\n")
        assert game.stderr.read() == ""
