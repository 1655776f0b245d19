"""Farkle to 10,000. The computer plays each turn for the highest mean score."""

from functools import cache
from itertools import combinations, combinations_with_replacement

from dice_dojo.suite import Table
from dice_table import announce, chosen, drawn, roll, spelt, standings

TARGET = 10_000
Dice = tuple[int, ...]


class Game:
    def __init__(self, table: Table) -> None:
        self.table = table
        rolls = (r for n in range(1, 7) for r in combinations_with_replacement(range(1, 7), n))
        self.points = {r: int(p) for r in rolls if (p := table.call("score", list(r)))}
        self.rolling = cache(self._rolling)

    def _rolling(self, total: int, n: int) -> float:
        """The mean final score of the turn, for one who rolls n dice now and plays perfectly."""
        return float(self.table.reference("farkle_strategy", "roll_value", total, n, self.points))

    def best_keep(self, dice: list[int], total: int) -> Dice:
        keeps = {part for n in range(1, 7) for part in combinations(dice, n)} & self.points.keys()
        richest = {len(keep): keep for keep in sorted(sorted(keeps), key=self.points.__getitem__)}

        def worth(keep: Dice) -> float:
            after = total + self.points[keep]
            return max(after, self.rolling(after, len(dice) - len(keep) or 6))

        return max(richest.values(), key=worth)

    def ask_keep(self, dice: list[int], total: int) -> Dice:
        def legal(reply: str) -> Dice:
            keep = tuple(chosen(reply, dice))
            if keep not in self.points:
                raise ValueError("Keep at least one die, and only dice that score: 1s, 5s or sets.")
            return keep

        if self.table.coach:
            self.table.say(f"Coach: the best keep is {spelt(self.best_keep(dice, total))}.")
        return self.table.ask("Keep which dice? ", legal)

    def ask_roll(self, total: int, n: int) -> bool:
        def decision(reply: str) -> bool:
            if reply not in ("r", "roll", "b", "bank"):
                raise ValueError("Type r to roll on, or b to bank.")
            return reply.startswith("r")

        if self.table.coach:
            mean = self.rolling(total, n)
            self.table.say(f"Coach: rolling is worth {mean:,.0f} on average, banking {total:,}.")
        dice = "1 die" if n == 1 else f"{n} dice"
        return self.table.ask(f"Roll {dice} or bank {total:,}? (r/b) ", decision)

    def turn(self, is_person: bool, must_beat: int) -> int:
        """In the last round, the computer does not bank a total that loses."""
        say, total, n = self.table.say, 0, 6
        while True:
            dice = roll(self.table, n)
            say(drawn(dice) if is_person else f"Rolls {spelt(dice)}.")
            if not self.table.call("has_score", dice):
                say(f"Bust! {total:,} points are lost." if total else "Bust!")
                return 0
            keep = self.ask_keep(dice, total) if is_person else self.best_keep(dice, total)
            total, n = total + self.points[keep], n - len(keep) or 6
            hot = " Hot dice!" * (n == 6)
            say(f"  Keeps {spelt(keep)} for {self.points[keep]:,}: {total:,} this turn.{hot}")
            if is_person:
                again = self.ask_roll(total, n)
            else:
                again = total <= must_beat or self.rolling(total, n) > total
            if not again:
                say(f"Banks {total:,}.")
                return total


def play(table: Table) -> None:
    table.say(
        f"Farkle, to {TARGET:,}. A 1 scores 100 and a 5 scores 50. Three or more alike,\n"
        "a straight and three pairs score too. Type the faces to keep, such as: 1 5"
    )
    game, players = Game(table), [*table.people, *table.computers]
    totals, seat = dict.fromkeys(players, 0), 0
    while totals[name := players[seat]] < TARGET:
        lead = max(totals.values())
        table.say(f"\n== {name}{', last turn' * (lead >= TARGET)} ==   {standings(totals)}")
        must_beat = lead - totals[name] if lead >= TARGET else 0
        totals[name] += game.turn(name in table.people, must_beat)
        seat = (seat + 1) % len(players)
    announce(table, totals)
