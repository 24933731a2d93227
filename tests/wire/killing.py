"""Whole games under a bot that is killed at seeded moments, and an audit of what became of them."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice

from bot.rules.model.views import Phase
from tests.wire import computers
from tests.wire.party import Party
from tests.wire.players import Club, Habits
from tests.wire.process import BotProcess
from tests.wire.reading import record_in
from tests.wire.scenes import free_port
from tests.wire.standin import Drop, StandIn
from tests.wire.stored import is_sound, query, stored_games

STUCK = 90
"""Seconds without a request from the bot, or for the last games to end, after which the run fails."""
HABITS = Habits(think=lambda doing, chance: chance.uniform(0, 0.15), canvas=0.4, patience=1.5)
# The requests that count: those of play, not of logging in.
PLAY = {"create_message", "edit_message", "add_reaction", "callback", "followup", "cdn", "get_history"}


@dataclass
class Audit:
    kills: Counter = field(default_factory=Counter)  # by moment
    phases: Counter = field(default_factory=Counter)  # by mode and phase, as the kills found the games
    computers: Counter = field(default_factory=Counter)  # their moves, by mode and kind
    marks: Counter = field(default_factory=Counter)  # the acknowledged ones that were looked up, by when
    ledgers: list = field(default_factory=list)
    problems: list = field(default_factory=list)


async def play_through_kills(kills, *, seed, tables=3, parties=2, cards_to_win=5):
    """Every other table of each mode has computers, beginning with the first."""
    audit, chance = Audit(), random.Random(seed)
    options, port = computers.process_options(), free_port()
    options.setdefault("env", {}).update(PUBLIC_URL=f"http://127.0.0.1:{port}", CANVAS_PORT=str(port))
    # On a busy machine an answer can be late. How fast the bot answers is for the load benchmark.
    async with (
        StandIn(rate_limits=False, keep_uploads=True, deadline=STUCK) as wire,
        BotProcess(wire, **options) as bot,
    ):
        kinds = [
            *islice(cycle((computers.ClubWithComputers, Club)), tables),
            *islice(cycle((computers.PartyWithComputers, Party)), parties),
        ]
        clubs = [_club(kind, wire, bot, chance, table, cards_to_win) for table, kind in enumerate(kinds)]
        mixed = [club for club in clubs if isinstance(club, computers.WithComputers)]
        for club in clubs:
            club.channel.subscribe(partial(_inspect_at_the_end, bot.database, club, audit))

        async def keep_playing(club):
            while audit.kills.total() < kills or (club in mixed and len(club.moves) < 2):
                audit.ledgers.append(await club.play())

        await bot.start()
        async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as tasks:
            for club in clubs:
                tasks.create_task(keep_playing(club))
            for number in range(kills):
                # A computer takes longer than most lives of the bot, so some kills wait for one.
                moment = await (
                    kill_soon(wire, bot, chance) if number % 4 else _kill_computers(bot, mixed, chance)
                )
                _note_computers(bot, mixed)
                _inspect(bot.database, clubs, audit)
                await start_again(bot)
                audit.kills[moment] += 1
            limit.reschedule(asyncio.get_running_loop().time() + 2 * STUCK)
        await bot.terminate()
        for ledger in audit.ledgers:
            audit.problems += [*ledger.discrepancies(), *_wrong_results(bot.database, ledger)]
        for club in mixed:
            mode = "party" if isinstance(club, Party) else "tabletop"
            audit.computers.update({(mode, kind): count for kind, count in club.moves.items()})
            audit.problems += club.problems
        audit.problems += wire.violations
        if "Traceback" in bot.output:
            audit.problems.append(bot.output)
    return audit


def _club(kind, wire, bot, chance, table, cards_to_win):
    people, details = 6 - table % 4, {"habits": HABITS, "options": {"cards_to_win": cards_to_win}}
    if issubclass(kind, computers.WithComputers):
        people, details = 3, details | {"computers": 2, "database": bot.database}
    users = [wire.add_user(f"Player{table}{seat}", dms_open=seat != 2) for seat in range(people)]
    return kind(wire, wire.add_channel(), users, seed=chance.random(), **details)


def _note_computers(bot, clubs):
    """Whether a computer has moved since the last look."""
    games = stored_games(bot.database)
    return sum(club.note(games[club.ledger.game]) for club in clubs if club.ledger.game in games) > 0


async def _kill_computers(bot, clubs, chance):
    """As soon as a computer's move is seen in the database, or a moment later."""
    async with asyncio.timeout(STUCK):
        while not _note_computers(bot, clubs):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    await asyncio.sleep(chance.choice((0, chance.uniform(0, 0.1))))
    await bot.kill()
    return "after a computer's move"


async def start_again(bot):
    (bot.data_dir / "starts").unlink(missing_ok=True)  # or the bot would take this for a crash loop, and wait
    await bot.start()


async def kill_soon(wire, bot, chance, kinds=PLAY, within=60):
    """At the nth request, before or after it takes effect, or a little later, in the midst of anything."""
    moment = chance.choice(("before a request", "after a request", "between requests"))
    wanted, left = "before" if moment == "before a request" else "after", chance.randint(1, within)
    due = asyncio.Event()

    async def count(request, stage):
        nonlocal left
        if stage != wanted or request.kind not in kinds or due.is_set():
            return
        left -= 1
        if not left:
            due.set()
            if moment != "between requests":
                await bot.kill()
                raise Drop

    wire.faults.hooks.append(count)
    try:
        await asyncio.wait_for(due.wait(), STUCK)
        if moment == "between requests":
            await asyncio.sleep(chance.uniform(0, 0.1))
        await bot.kill()
    finally:
        wire.faults.hooks.remove(count)
    return moment


def _inspect(database, clubs, audit):
    """A finished game keeps few of its wrong guesses, so they are checked while the bot lies dead."""
    if not is_sound(database):
        audit.problems.append("The database is damaged")
    games = stored_games(database)
    for club in clubs:
        if (game := games.get(club.ledger.game)) is None:
            continue
        audit.phases[game.settings.mode, game.phase] += 1
        if game.phase is not Phase.OVER:
            _inspect_sheets(database, club.ledger, audit, "after a kill")
        if game.phase is not Phase.GUESSING:
            continue
        counted = Counter(guess.id for round_ in game.live for guess in round_.guesses)
        live = {round_.key for round_ in game.live}
        for move in club.ledger.guesses:
            times = counted[move.sent.id]
            if move.round in live and (times > 1 or (move.acknowledged and not times)):
                audit.problems.append(
                    f"The guess {move.guess!r} was counted {times} times among {counted.total()}"
                )


def _inspect_at_the_end(database, club, audit, post):
    """A game's sketches are stored until Discord has answered its album."""
    if record_in(post):
        _inspect_sheets(database, club.ledger, audit, "at a game's end")


def _inspect_sheets(database, ledger, audit, when):
    for sheet in ledger.sheets:
        audit.problems += sheet.losses(database, ledger.game)
        audit.marks[when] += len(sheet.acknowledged)


def _wrong_results(database, ledger):
    rows = query(database, "SELECT user, cards, sender_points FROM results WHERE game = ?", ledger.game)
    scores = [(user, ledger.record["scores"][user]) for user in ledger.people(ledger.record["seats"])]
    if sorted(rows) != sorted((int(user), score["cards"], score["sender_points"]) for user, score in scores):
        yield f"Game {ledger.game} ended with {dict(scores)} and is stored as {rows}"
