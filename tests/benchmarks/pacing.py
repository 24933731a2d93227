"""How long a game takes, and how much of it is waiting. Run as `python -m tests.benchmarks.pacing`.

Modelled players play the real rules at the normal pace, with the canvas and every NOISE card. The model is
an assumption, and was not fitted to people:

- A sketch takes a log-normal time, with a median of 50 s in round 1 and 70 s in round 2 and a sigma of 0.4.
  One that is unfinished at the deadline is sent as it stands, as the canvas does.
- A sketch can be read with a chance of 65% in round 1 and 45% in round 2, by each receiver independently.
- Reading it takes a log-normal time, with a median of 15 s a message and a sigma of 0.5. A receiver who
  cannot read it gives up after a log-normal time, with a median of 35 s a message and the same sigma.
- A huddle takes 15 s. Nobody leaves, pauses or skips, and posts arrive at once.
- At a party, a guesser makes one wrong guess before a find and two before giving up, which the show tells.
- Whoever is done takes every side guess that they are handed, 3 s after their last sketch at the earliest.
  They read it with the same chance, speed and patience as their own. The stage's end cuts them off.

A player is busy while the game awaits them, or they are working on a side guess. Any other time is a wait,
which includes the show, watching guesses, applauding, and what the tabletop game offers its onlookers.
"Awaited" leaves side guesses out, and so is what a table that never makes one would get.
"""

import argparse
import random
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from bot.decks.noise import noise_cards
from bot.rules.model import actions
from bot.rules.model.round_state import Round
from bot.rules.model.settings import MAX_PLAYERS, GameMode
from bot.rules.model.views import Phase
from bot.rules.modes import party_sides
from bot.rules.play import deadlines
from tests.rules.table import Table

SIZES = (4, 8, 20, 40)
DRAWING_SECONDS = {1: 50, 2: 70}
READABLE = {1: 0.65, 2: 0.45}
READING_SECONDS = 15
PATIENCE_SECONDS = 35
HUDDLE_SECONDS = 15
BREATH_SECONDS = 3
WRONG = ("potato", "hat", "moon", "snake", "boat", "ghost")


class Played(NamedTuple):
    seconds: float
    cycles: int
    busy: float
    """The players' mean share of the game."""
    awaited: float
    longest_waits: list[float]
    """Each player's."""
    never_drew: int


class Task(NamedTuple):
    """A player works on something from `since`, and is done with it `at` that moment, by `act`."""

    since: float
    at: float
    act: partial[None]


class ModelledTable(Table):
    hurries = False

    def __init__(self, mode: GameMode, size: int, seed: int) -> None:
        super().__init__(size, mode=mode, seed=seed, noise=noise_cards())
        self.chance = random.Random(seed)

    def task(self, user: int, round_: Round) -> Task:
        """What an awaited player will do."""
        where = {"by": user, "round": round_.key}
        if self.game.phase is Phase.HUDDLE:
            return self._task(self.now, HUDDLE_SECONDS, 0, actions.TakePencil(**where))
        if self.game.phase is Phase.DRAWING:
            picture = next(self.ids)
            sends = actions.SketchArrives(picture, **where), actions.SketchReady(picture, **where)
            return self._task(self.now, DRAWING_SECONDS[round_.number], 0.4, *sends)
        reads, seconds, texts = self._reading(round_)
        guesses = [actions.Guess(next(self.ids), text, **where) for text in texts]
        return self._task(self.now, seconds, 0.5, *guesses, *([] if reads else [actions.GiveUp(**where)]))

    def side_task(self, user: int, round_: Round, free_since: float) -> Task:
        where, (_, seconds, texts) = {"by": user, "round": round_.key}, self._reading(round_)
        guesses = [actions.SideGuess(next(self.ids), text, **where) for text in texts]
        since = max(self.now, free_since + BREATH_SECONDS)
        return self._task(since, seconds, 0.5, *guesses, actions.NextSide(**where))

    def _reading(self, round_: Round) -> tuple[bool, float, list[str]]:
        """Whether a guesser can read a sketch, the median time that they spend on it, and their guesses."""
        reads, messages = self.chance.random() < READABLE[round_.number], round_.messages
        wrong = random.Random(next(self.ids)).sample(WRONG, 1 if reads else 2) if round_.wave else []
        if reads:
            return True, READING_SECONDS * len(messages), [*wrong, *(message.text for message in messages)]
        return False, PATIENCE_SECONDS * len(messages), wrong

    def _task(self, since: float, seconds: float, sigma: float, *moves: actions.Action) -> Task:
        def act() -> None:
            for move in moves:
                self.do(move)

        return Task(
            since, since + seconds * (self.chance.lognormvariate(0, sigma) if sigma else 1), partial(act)
        )


def play(mode: GameMode, size: int, seed: int) -> Played:
    table = ModelledTable(mode, size, seed)
    table.power(actions.Start)
    began, busy, awaited_for, serial, tasks = table.now, 0.0, 0.0, 0, {}
    last_busy = dict.fromkeys(range(1, size + 1), began)
    longest = dict.fromkeys(last_busy, 0.0)
    while not table.over:
        game, before = table.game, table.now
        if game.timer.serial != serial:
            serial = game.timer.serial
            tasks = {user: table.task(user, r) for r in game.live for user in game.awaited(r)}
        awaited, alarm = game.must_act, deadlines.next_alarm(game)
        sides = {user: held[0] for user in last_busy if (held := party_sides.held(game, user))}
        for user in sides.keys() - tasks.keys():
            tasks[user] = table.side_task(user, sides[user], last_busy[user])
        working = {user: tasks[user] for user in (*awaited, *sides)}
        first = min(working, key=lambda user: working[user].at, default=None)
        at = working[first].at if first else alarm + 1
        if game.phase is Phase.DRAWING:
            at = min(at, game.timer.deadline)
        table.now = max(before, min(at, alarm))
        if at <= alarm:
            tasks.pop(first).act()
        else:
            table.do(actions.Tick())
        table.events.clear()
        awaited_for += len(awaited) * (table.now - before)
        for user, task in working.items():
            if (since := max(before, task.since)) <= table.now:
                busy += table.now - since
                longest[user] = max(longest[user], since - last_busy[user])
                last_busy[user] = table.now
    seconds = table.now - began
    waits = [max(longest[user], table.now - last_busy[user]) for user in longest]
    drew = {round_.illustrator for round_ in table.game.rounds}
    shares = busy / size / seconds, awaited_for / size / seconds
    return Played(seconds, table.game.cycle, *shares, waits, size - len(drew))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=50, help="for each mode and size")
    games = parser.parse_args().games
    print(f"Medians of {games} games. Busy, awaited and never drew are means.")
    print("The longest wait is a typical player's, and the longest of all is anyone's in a game.\n")
    print("| Mode | Players | Minutes | Turns or waves | Busy | Awaited ", end="")
    print("| Longest wait | Longest of all | Never drew |")
    print("|---" * 9 + "|")
    for mode in (GameMode.TABLETOP, GameMode.PARTY):
        for size in SIZES:
            if mode is GameMode.TABLETOP and size > MAX_PLAYERS:
                continue
            played = [play(mode, size, seed) for seed in range(games)]
            cells = [
                mode,
                size,
                f"{median(game.seconds for game in played) / 60:.1f}",
                f"{median(game.cycles for game in played):g}",
                f"{mean(game.busy for game in played):.0%}",
                f"{mean(game.awaited for game in played):.0%}",
                f"{median(wait for game in played for wait in game.longest_waits):.0f} s",
                f"{median(max(game.longest_waits) for game in played):.0f} s",
                f"{mean(game.never_drew for game in played):.1f}",
            ]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
