"""Games and practice runs under a bot that is killed at seeded moments, and an audit of them."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice

from bot.rules.model.views import Phase
from tests.wire import computers, scenes
from tests.wire.audience import PartyWithPages
from tests.wire.players import Club, Habits
from tests.wire.practice import Practiser
from tests.wire.process import BotProcess
from tests.wire.reading import record_in
from tests.wire.standin import Drop, StandIn
from tests.wire.stored import is_sound, query, stored_games

STUCK = 600
"""Seconds without a moment to kill at, or for the last games to end, after which the run fails."""
BEAT = 0.15
"""Seconds, which is enough for a page to see a show's beats."""
HABITS = Habits(
    think=lambda doing, chance: chance.uniform(0, 0.6 if doing == "guess" else 0.15), canvas=0.4, patience=1.5
)
# The requests that count: those of play, not of logging in.
PLAY = {"create_message", "edit_message", "add_reaction", "callback", "followup", "cdn", "get_history"}
AIMS = (
    *("a request", "a mark", "a computer's move", "a request", "a side guess", "a practice's step"),
    *("a request", "a clap", "a request", "a show's beat"),
)
"""The kills take these in turn, since much of a game makes no request to Discord."""


@dataclass
class Audit:
    kills: Counter = field(default_factory=Counter)  # by what they were aimed at
    phases: Counter = field(default_factory=Counter)  # by mode and phase, as the kills found the games
    computers: Counter = field(default_factory=Counter)  # their moves, by mode and kind
    marks: Counter = field(default_factory=Counter)  # the acknowledged ones that were looked up, by when
    on_pages: Counter = field(default_factory=Counter)  # a party's side guesses, claps and beats
    ledgers: list = field(default_factory=list)
    practisers: list = field(default_factory=list)
    problems: list = field(default_factory=list)


async def play_through_kills(kills, *, seed, tables=3, parties=2, practisers=2, cards_to_win=5):
    """Every other table of each mode has computers, beginning with the first."""
    audit, chance, options = Audit(), random.Random(seed), computers.process_options(beat=BEAT)
    options["env"] |= scenes.canvas()
    # On a busy machine an answer can be late. How fast the bot answers is for the load benchmark.
    async with (
        StandIn(rate_limits=False, keep_uploads=True, deadline=STUCK) as wire,
        BotProcess(wire, **options) as bot,
    ):
        kinds = [
            *islice(cycle((computers.ClubWithComputers, Club)), tables),
            *islice(cycle((computers.PartyWithComputers, PartyWithPages)), parties),
        ]
        clubs = [_club(kind, wire, bot, chance, table, cards_to_win) for table, kind in enumerate(kinds)]
        for club in clubs:
            club.channel.subscribe(partial(_inspect_at_the_end, bot.database, club, audit))
        await scenes.start(bot)
        for number in range(practisers):
            audit.practisers.append(Practiser(wire, wire.add_user(f"Learner{number}"), seed=chance.random()))
            await audit.practisers[-1].begin()
        try:
            await _play_and_kill(wire, bot, clubs, audit, kills, chance)
        except TimeoutError:
            steps = [club.ledger.steps[-1:] for club in clubs]
            audit.problems.append(f"Stuck after {audit.kills.total()} kills, at {steps}, with {bot!r}")
        await bot.terminate()
        _sum_up(bot.database, clubs, audit)
        audit.problems += faults_of(wire, bot)
    return audit


def _club(kind, wire, bot, chance, table, cards_to_win):
    people, details = 6 - table % 4, {"habits": HABITS, "options": {"cards_to_win": cards_to_win}}
    if issubclass(kind, computers.WithComputers):
        people, details = 3, details | {"computers": 2, "database": bot.database}
    users = [wire.add_user(f"Player{table}{seat}", dms_open=seat != 2) for seat in range(people)]
    return kind(wire, wire.add_channel(), users, seed=chance.random(), **details)


async def _play_and_kill(wire, bot, clubs, audit, kills, chance):
    mixed, parties = _only(computers.WithComputers, clubs), _only(PartyWithPages, clubs)
    counts = {
        "a mark": lambda: sum(len(sheet.acknowledged) for club in clubs for sheet in club.ledger.sheets),
        "a computer's move": partial(_note_computers, bot.database, mixed),
        "a side guess": lambda: sum(party.done["side guess"] for party in parties),
        "a clap": lambda: sum(party.done["clap"] for party in parties),
        "a show's beat": lambda: sum(party.done["beat"] for party in parties),
        "a practice's step": lambda: sum(practiser.steps for practiser in audit.practisers),
    }

    def goes_on():
        return audit.kills.total() < kills

    async def keep_playing(club):
        while goes_on() or (club in mixed and len(club.moves) < 2):
            audit.ledgers.append(await club.play())

    async with asyncio.timeout(STUCK) as limit, asyncio.TaskGroup() as tasks:
        for club in clubs:
            tasks.create_task(keep_playing(club))
        for practiser in audit.practisers:
            tasks.create_task(practiser.practise(goes_on))
        for aim in islice(cycle(AIMS), kills):
            await (kill_after(bot, chance, counts[aim]) if aim in counts else kill_soon(wire, bot, chance))
            _note_computers(bot.database, mixed)
            _inspect(bot.database, clubs, audit)
            await bot.start_again()
            audit.kills[aim] += 1
            limit.reschedule(asyncio.get_running_loop().time() + STUCK)


def _only(kind, clubs):
    return [club for club in clubs if isinstance(club, kind)]


def _note_computers(database, clubs):
    """How many moves of computers have been seen in the database so far."""
    games = stored_games(database)
    return sum(club.note(games.get(club.ledger.game)) for club in clubs)


async def kill_after(bot, chance, count):
    """As soon as `count()` has grown, or a moment later."""
    seen = count()
    while (now := count()) <= seen:
        seen = now
        await asyncio.sleep(0.02)
    await asyncio.sleep(chance.choice((0, chance.uniform(0, 0.1))))
    await bot.kill()


async def kill_soon(wire, bot, chance, kinds=PLAY, within=60):
    """At the nth request, before or after it takes effect, or a little later, in the midst of anything."""
    moment, left = chance.choice(("before", "after", "later")), chance.randint(1, within)
    due = asyncio.Event()

    async def count(request, stage):
        nonlocal left
        if (stage == "before") != (moment == "before") or request.kind not in kinds or due.is_set():
            return
        left -= 1
        if not left:
            due.set()
            if moment != "later":
                await bot.kill()
                raise Drop

    wire.faults.hooks.append(count)
    try:
        await due.wait()
        if moment == "later":
            await asyncio.sleep(chance.uniform(0, 0.1))
        await bot.kill()
    finally:
        wire.faults.hooks.remove(count)


def faults_of(wire, bot):
    return [*wire.violations, *([bot.output] if "Traceback" in bot.output else [])]


def _inspect(database, clubs, audit):
    """A finished game keeps few of its wrong guesses, so they are checked while the bot lies dead."""
    if not is_sound(database):
        audit.problems.append("The database is damaged")
    games = stored_games(database)
    audit.phases.update((game.settings.mode, game.phase) for game in games.values())
    for club in clubs:
        if (game := games.get(club.ledger.game)) and game.phase is not Phase.OVER:
            _inspect_sheets(database, club.ledger, audit, "after a kill")
            audit.problems += club.ledger.missing_from(game)


def _inspect_at_the_end(database, club, audit, post):
    """A game and its sketches are stored until Discord has answered its album."""
    if record_in(post):
        _inspect_sheets(database, club.ledger, audit, "at a game's end")
        audit.problems += club.ledger.missing_from(stored_games(database)[club.ledger.game])


def _inspect_sheets(database, ledger, audit, when):
    for sheet in ledger.sheets:
        audit.problems += sheet.losses(database, ledger.game)
        audit.marks[when] += len(sheet.acknowledged)


def _sum_up(database, clubs, audit):
    for ledger in audit.ledgers:
        audit.problems += [*ledger.discrepancies(), *_wrong_results(database, ledger)]
    for practiser in audit.practisers:
        audit.problems += [*practiser.problems, *practiser.wrong_best(database)]
    for party in _only(PartyWithPages, clubs):
        audit.on_pages += party.done
    for club in _only(computers.WithComputers, clubs):
        mode = "party" if isinstance(club, PartyWithPages) else "tabletop"
        audit.computers.update({(mode, kind): count for kind, count in club.moves.items()})
        audit.problems += club.problems


def _wrong_results(database, ledger):
    rows = query(database, "SELECT user, cards, sender_points FROM results WHERE game = ?", ledger.game)
    scores = [(user, ledger.record["scores"][user]) for user in ledger.people(ledger.record["seats"])]
    if sorted(rows) != sorted((int(user), score["cards"], score["sender_points"]) for user, score in scores):
        yield f"Game {ledger.game} ended with {dict(scores)} and is stored as {rows}"
