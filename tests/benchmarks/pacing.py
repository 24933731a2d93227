"""How long a game takes, and how much of it is waiting. Run as `python -m tests.benchmarks.pacing`.

Modelled players play the real rules at the normal pace, with the canvas and every NOISE card. The model is
an assumption, and was not fitted to people:

- A sketch takes a log-normal time, with a median of 50 s in round 1 and 70 s in round 2 and a sigma of 0.4.
  One that is unfinished at the deadline is sent as it stands, as the canvas does.
- A sketch can be read with a chance of 65% in round 1 and 45% in round 2, by each receiver independently.
- Reading it takes a log-normal time, with a median of 15 s a message and a sigma of 0.5. A receiver who
  cannot read it gives up after a log-normal time, with a median of 35 s a message and the same sigma.
- A huddle takes 15 s. Nobody leaves, pauses or skips, and posts arrive at once.

A player is busy while the game awaits them. A wait is a stretch in which it does not, and so includes the
show, watching guesses, and what the tabletop game offers its onlookers.
"""

import argparse
import random
from functools import partial
from statistics import mean, median
from typing import NamedTuple

from bot.decks.noise import noise_cards
from bot.rules.model import actions
from bot.rules.model.settings import MAX_PLAYERS, GameMode
from bot.rules.model.state import Round
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from tests.rules.table import Table

SIZES = (4, 8, 20, 40)
DRAWING_SECONDS = {1: 50, 2: 70}
READABLE = {1: 0.65, 2: 0.45}
READING_SECONDS = 15
PATIENCE_SECONDS = 35
HUDDLE_SECONDS = 15


class Played(NamedTuple):
    seconds: float
    cycles: int
    busy: float
    """The players' mean share of the game."""
    longest_waits: list[float]
    """Each player's."""
    never_drew: int


class ModelledTable(Table):
    hurries = False

    def __init__(self, mode: GameMode, size: int, seed: int) -> None:
        super().__init__(size, mode=mode, seed=seed, noise=noise_cards())
        self.chance = random.Random(seed)

    def intention(self, user: int, round_: Round) -> tuple[float, partial[None]]:
        """When an awaited player will act, and how."""

        def after(seconds: float, sigma: float) -> float:
            return self.now + seconds * self.chance.lognormvariate(0, sigma)

        def act(*moves: actions.Action) -> None:
            for move in moves:
                self.do(move)

        where, messages = {"by": user, "round": round_.key}, round_.messages
        if self.game.phase is Phase.HUDDLE:
            return self.now + HUDDLE_SECONDS, partial(act, actions.TakePencil(**where))
        if self.game.phase is Phase.DRAWING:
            picture = next(self.ids)
            sends = actions.SketchArrives(picture, **where), actions.SketchReady(picture, **where)
            return after(DRAWING_SECONDS[round_.number], 0.4), partial(act, *sends)
        if self.chance.random() < READABLE[round_.number]:
            guesses = [actions.Guess(next(self.ids), message.text, **where) for message in messages]
            return after(READING_SECONDS * len(messages), 0.5), partial(act, *guesses)
        return after(PATIENCE_SECONDS * len(messages), 0.5), partial(act, actions.GiveUp(**where))


def play(mode: GameMode, size: int, seed: int) -> Played:
    table = ModelledTable(mode, size, seed)
    table.power(actions.Start)
    began, busy, serial, intentions = table.now, 0.0, 0, {}
    last_busy = dict.fromkeys(range(1, size + 1), began)
    longest = dict.fromkeys(last_busy, 0.0)
    while not table.over:
        game, before = table.game, table.now
        if game.timer.serial != serial:
            serial = game.timer.serial
            intentions = {user: table.intention(user, r) for r in game.live for user in game.awaited(r)}
        awaited, alarm = game.must_act, deadlines.next_alarm(game)
        at, act = min((intentions[user] for user in awaited), key=lambda i: i[0], default=(alarm + 1, None))
        if game.phase is Phase.DRAWING:
            at = min(at, game.timer.deadline)
        table.now = max(before, min(at, alarm))
        if at <= alarm:
            act()
        else:
            table.do(actions.Tick())
        table.events.clear()
        busy += len(awaited) * (table.now - before)
        for user in awaited:
            longest[user] = max(longest[user], before - last_busy[user])
            last_busy[user] = table.now
    seconds = table.now - began
    waits = [max(longest[user], table.now - last_busy[user]) for user in longest]
    drew = {round_.illustrator for round_ in table.game.rounds}
    return Played(seconds, table.game.cycle, busy / size / seconds, waits, size - len(drew))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=50, help="for each mode and size")
    games = parser.parse_args().games
    print(f"Medians of {games} games. Busy and never drew are means.")
    print("The longest wait is a typical player's, and the longest of all is anyone's in a game.\n")
    print("| Mode | Players | Minutes | Turns or waves | Busy | Longest wait | Longest of all | Never drew |")
    print("|---" * 8 + "|")
    for mode in GameMode:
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
                f"{median(wait for game in played for wait in game.longest_waits):.0f} s",
                f"{median(max(game.longest_waits) for game in played):.0f} s",
                f"{mean(game.never_drew for game in played):.1f}",
            ]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
