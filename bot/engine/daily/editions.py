"""The daily's posts. Each is carried by a game that is already over, and so goes through the outbox."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from bot.engine.packs import Packs
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.daily import days, opening, pool, telling
from bot.rules.model.daily import Daily, PoolTurn
from bot.rules.model.daily_events import DailyOpened, DailyReported, DayPost
from bot.rules.model.mode_state import Visit
from bot.rules.model.state import Game
from bot.store import servers
from bot.store.daily import members, schedules
from bot.store.daily import pool as stored
from bot.store.database import Statement

NAMED_VISITORS = 30
LISTED = 5
"""How many streaks and leaders a post has."""


async def announce(tables: Tables, daily: Daily) -> None:
    """Store a daily that has been opened or moved, together with the post that says how it works."""
    game = await _edition(tables, daily, ())
    await tables.open(game, [DailyOpened(daily.ends)], schedules.save(daily))


async def pass_on(tables: Tables, daily: Daily, sketch: str, *also: Statement) -> None:
    """Queue the report of a sketch."""
    event = DailyReported(sketch, daily.manager.id if daily.manager else None)
    await tables.open(await _edition(tables, daily, ()), [event], *also)


async def end_day(
    tables: Tables, packs: Packs, ended: Daily, daily: Daily, now: float
) -> tuple[Daily, Table | None]:
    """Store the new day, and in the same transaction close the turns that are over and queue their post."""
    db, guild = tables.services.db, daily.guild
    recent = await members.recent(db, guild, now - pool.RECENT, pool.MOST_WHO_SEE + 1)
    turns = await stored.untold(db, guild)
    over = [turn for turn in turns if pool.is_over(turn, recent, now)]
    closing: list[Statement] = [
        stored.close([turn.sketches[-1].id for turn in turns if pool.closes_at_post(turn, recent, now)]),
        stored.note_told([turn.id for turn in over]),
        stored.delete_finished(guild),
    ]
    best, visitors = pool.best_first(over), await members.visitors(db, guild, ended.day, ended.began)
    if not (best or visitors):
        await db.write(schedules.save(daily), *closing)
        return daily, None

    shown = [
        [telling.reckoning(turn, sketch, number, now) for sketch in pool.showable(turn)]
        for number, turn in enumerate(best[: pool.TOLD], 1)
    ]
    rounds = tuple(each.round for each in chain.from_iterable(shown))
    game = await _edition(tables, daily, best[: pool.TOLD])
    guessed = telling.cards_guessed(best[: pool.TOLD], await packs.chosen(guild, game.settings))
    game = replace(game, rounds=rounds, visit=Visit(guessed=guessed))
    finalists = await members.leaders(db, guild, daily.uncrowned, LISTED)
    leaders = await members.leaders(db, guild, daily.season, LISTED)
    streaks = await members.streaks(db, guild, days.earliest_unbroken(daily), LISTED)
    ranked = (line.who for line in (*finalists, *leaders, *streaks))
    named = telling.told_apart((*ranked, *visitors[:NAMED_VISITORS]), game.guests)
    waiting = (turn for turn in turns if not (pool.is_held(turn) or pool.closes_at_post(turn, recent, now)))
    post = DayPost(
        day=ended.day,
        tales=tuple(telling.tale(game, (replace(each, open=False) for each in turn)) for turn in shown),
        more_turns=len(best) - len(shown),
        visitors=tuple(named[who.id] for who in visitors[:NAMED_VISITORS]),
        visits=len(visitors),
        streaks=telling.renamed(streaks, named),
        season=daily.season,
        leaders=telling.renamed(leaders, named),
        past_season=daily.uncrowned,
        finalists=telling.renamed(finalists, named),
        waiting=sum(pool.is_open(turn, now) for turn in waiting),
        next_post=daily.ends,
    )
    daily = replace(daily, uncrowned=0)
    lent = (stored.lend(round_.origin, game.id, round_.key) for round_ in rounds)
    return daily, await tables.open(game, [post], schedules.save(daily), *lent, *closing)


async def _edition(tables: Tables, daily: Daily, turns: Sequence[PoolTurn]) -> Game:
    services = tables.services
    settings = await servers.settings(services.db, daily.guild)
    unfit = services.safeguards.of(daily.guild).unfit
    return opening.edition(daily, turns, id=tables.new_id(), settings=settings, unfit=unfit)
