"""A party of forty who all send in the same second, with rate limits on: `python -m tests.benchmarks.party`.

Exits with 1 if a target does not hold.
"""

import argparse
import asyncio
import gc
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass, field

from bot.art.sketch import make_sketch
from bot.pacer import RATE
from bot.rules.model.settings import MAX_PARTY, MIN_PLAYERS
from bot.rules.model.views import round_key
from tests.benchmarks.load import workload
from tests.benchmarks.load.report import Row, print_table
from tests.wire import scenes
from tests.wire.party import Party
from tests.wire.players import Habits
from tests.wire.process import BotProcess
from tests.wire.reading import Moment, deadline_of
from tests.wire.standin import StandIn, Upload
from tests.wire.stored import stored_games

CORES = 2
SHOW_SECONDS = 60
GUESS_SECONDS = (1, 5)
"""Before each guess."""


@dataclass
class Stage:
    """The drawing or the guessing of one wave, before anyone has acted in it."""

    dms: list = field(default_factory=list)
    dealt: asyncio.Event = field(default_factory=asyncio.Event)
    spare: float = 0
    """What the last to get their DM had beyond the timer's full length."""
    misshown: float = 0
    """By how much the countdown that is furthest off misses the deadline."""
    cpu: float = 0
    requests: Counter = field(default_factory=Counter)
    """Both are the bot's running totals as the last DM arrives."""

    @property
    def last_dm(self):
        return max(step.post.posted_at for step in self.dms)


@dataclass
class Wave:
    began: float
    drawing: Stage = field(default_factory=Stage)
    guessing: Stage = field(default_factory=Stage)
    rounds: tuple = ()
    uploads: dict = field(default_factory=dict)  # by round
    sent: list = field(default_factory=list)
    guessed: float = 0
    """When the bot ended the guessing."""
    slides: list = field(default_factory=list)


class TimedParty(Party):
    """Nobody acts until the stage's timer runs, and then everyone sends at once."""

    def __init__(self, wire, bot, players, pictures):
        habits = Habits(
            think=lambda doing, chance: chance.uniform(*GUESS_SECONDS) * (doing in ("guess", "give up")),
            typing=workload.TYPED,
            finding=1 - workload.MISSED,
            patience=60,
        )
        users = [wire.add_user(f"Player {seat:02}") for seat in range(players)]
        super().__init__(wire, wire.add_channel(), users, habits=habits, options={"cards_to_win": 10})
        self.waves = []
        self._bot = bot
        self._pictures = pictures

    async def play_waves(self, waves):
        """And on to the deal of one more, which is where the last is measured to."""
        options = {"card": "On the clock", "dealt": False}  # nobody runs out of guesses
        await self.wire.command(
            self.users[0], self.channel, "settings noise", options, permissions=scenes.MANAGER
        ).response()
        await self.play(until=lambda step: self._note(step) or len(self.waves) > waves)
        await asyncio.gather(*(self._be_dealt(user, self.ledger.steps[-1]) for user in self.users))

    def _note(self, step):
        if step.moment is Moment.SLIDE:
            self.waves[-1].slides.append(step.post)
        elif step.moment is Moment.ALL_DRAW:
            if self.waves:
                ended = max(round_.ended or 0 for round_ in self._game().rounds)
                self.waves[-1].guessed = ended + time.monotonic() - time.time()
            self.waves.append(Wave(step.post.posted_at))

    async def _do_my_part(self, user, stage):
        await self._be_dealt(user, stage)
        await super()._do_my_part(user, stage)

    async def _be_dealt(self, user, stage):
        wave = self.waves[-1]
        timed = wave.drawing if stage.moment is Moment.ALL_DRAW else wave.guessing
        timed.dms.append(await self.cards(user, stage))
        if len(timed.dms) == len(self.users):
            timed.cpu, timed.requests = self._bot.cpu_seconds(), self.wire.stats.requests.copy()
            wave.rounds = await self._read_timer(timed)
        await timed.dealt.wait()

    def _picture_for(self, step):
        wave, photos, layers = self.waves[-1], self._pictures.photos, self._pictures.layers
        number = len(wave.sent)
        wave.sent.append(time.monotonic())
        if number % 10 < 10 * workload.PHOTOS:
            wave.uploads[step.round] = photos[number % len(photos)]
        else:
            wave.uploads[step.round] = Upload("sketch.png", layers[number % len(layers)])
        return wave.uploads[step.round]

    def _game(self):
        return stored_games(self._bot.database)[self.ledger.game]

    async def _read_timer(self, timed):
        """Returns the wave's rounds."""
        async with asyncio.timeout(60):
            while (game := self._game()).timer.deadline is None:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        deadline, arrived = game.timer.deadline, timed.last_dm + time.time() - time.monotonic()
        timed.spare = deadline - game.timer.length - arrived
        timed.misshown = max(abs(deadline_of(step.post) - deadline) for step in timed.dms)
        timed.dealt.set()
        return game.live


def intake_seconds(waves):
    """For each wave, the CPU time that it takes to make its sketches here, one after another."""
    drawn = {}
    for wave in waves:
        started = time.process_time()
        for round_ in wave.rounds:
            drawn[round_.key] = make_sketch(
                wave.uploads[round_.key].data,
                noise=round_.noise and round_.noise.key,
                seed=round_.key,
                first=drawn[round_key(round_.turn, 1)] if round_.number == 2 else None,
            ).drawn
        yield time.process_time() - started


def wave_rows(number, wave, following, intake):
    players, seconds = len(wave.rounds), sum(round_.number == 2 for round_ in wave.rounds)
    spread, wait = max(wave.sent) - min(wave.sent), wave.guessing.last_dm - min(wave.sent)
    floor = intake / CORES + players / RATE
    stages = (wave.drawing, wave.guessing)
    spare, show = min(stage.spare for stage in stages), following.began - wave.guessed
    first = wave.slides[0].posted_at - wave.guessed
    requests = following.drawing.requests - wave.drawing.requests
    deal = [wave.began, *(step.post.posted_at for step in wave.drawing.dms)]
    kinds = ", ".join(f"{times} {kind}" for kind, times in requests.most_common())
    return [
        Row(
            f"Wave {number}: {players} sketches, {seconds} of round 2",
            "in 1 s",
            f"in {spread:.2f} s",
            spread < 1,
        ),
        Row("  The floor", "", f"{floor:.2f} s: {intake:.2f} s of intake over {CORES} cores, and the DMs"),
        Row(
            "  First sent to last received",
            "within twice the floor",
            f"{wait / floor:.2f} times: {wait:.2f} s",
            wait <= 2 * floor,
        ),
        Row("  The bot's CPU time meanwhile", "", f"{wave.guessing.cpu - wave.drawing.cpu:.2f} s"),
        Row("  The deal, first post to last", "", f"{max(deal) - min(deal):.2f} s"),
        Row("  The last DM to its timer's start", "at least 0", f"{spare:.2f} s", spare >= 0),
        Row("  A countdown is first off by", "", f"{max(stage.misshown for stage in stages):.1f} s at most"),
        Row(
            "  The guessing's end to the next wave",
            f"at most {SHOW_SECONDS} s",
            f"{show:.1f} s: {len(wave.slides)} slides, the first after {first:.1f} s",
            show <= SHOW_SECONDS,
        ),
        Row("  Requests", "", f"{requests.total()}: {kinds}"),
    ]


async def measure(players, waves):
    pictures = workload.pictures()
    async with StandIn(openapi=None) as wire, BotProcess(wire) as bot:
        await scenes.start(bot)
        party = TimedParty(wire, bot, players, pictures)
        await party.play_waves(waves)
        stats, memory = wire.stats, bot.peak_rss()
        late = stats.late + len(wire.unanswered())
        faults = len(re.findall(" ERROR ", bot.output)) + len(wire.violations)
        if faults:
            print(bot.output[-4000:], *wire.violations[:10], sep="\n")
    slowest = f"the slowest took {1000 * max(stats.ack_seconds):.0f} ms"
    rows, guesses = [], party.ledger.guesses
    for number, intake in enumerate(intake_seconds(party.waves[:-1]), 1):
        rows += wave_rows(number, party.waves[number - 1], party.waves[number], intake)
    return [
        *rows,
        Row("Interactions past the deadline", "0", f"{late} of {stats.interactions}; {slowest}", late == 0),
        Row("Guesses without a verdict", "", f"{sum(not move.answer for move in guesses)} of {len(guesses)}"),
        Row("Global 429s", "0", str(stats.rate_limited["global"]), not stats.rate_limited["global"]),
        Row("Logged errors and breaches", "0", str(faults), faults == 0),
        Row("Peak memory", "", f"{memory / 1e6:.0f} MB"),
    ]


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.party", description=__doc__)
    sizes = range(MIN_PLAYERS, MAX_PARTY + 1)
    parser.add_argument("--players", type=int, choices=sizes, default=MAX_PARTY, metavar="N")
    parser.add_argument("--waves", type=int, choices=range(1, 5), default=2)
    chosen = parser.parse_args()
    gc.disable()  # A pause of this process would be charged to the bot.
    rows = asyncio.run(measure(chosen.players, chosen.waves))
    print_table(rows)
    return any(row.holds is False for row in rows)


if __name__ == "__main__":
    sys.exit(main())
