"""Getting a report of a daily's sketch to someone who can decide on it."""

from bot.engine.delivery.reports import Dealer, deliver
from bot.engine.presenter import Place, Report, Sent
from bot.engine.services import Services
from bot.rules.model.daily_events import DailyReported
from bot.store.daily import pool, reports, shown
from bot.store.database import Database


async def deliver_event(
    services: Services, place: Place, event: DailyReported, nonce: str, *, patient: bool
) -> Sent | None:
    """A report that has been decided meanwhile is not sent."""
    report = await report_of(services.db, place.guild, event.sketch)
    if report is None:
        return None
    manager = None
    if event.manager and event.manager not in (who.id for who in (report.artist, report.under) if who):
        manager = Dealer(event.manager, report.picture, pool.note_seen(event.sketch, event.manager))
    return await deliver(services, place, report, nonce, dealer=manager, patient=patient)


async def report_of(db: Database, guild: int, sketch: str) -> Report | None:
    """None unless a report waits for a decision. It names no message."""
    holding = [each for each in await reports.of_sketch(db, guild, sketch) if each.holds]
    if not holding:
        return None
    posted, turns = await shown.get(db, guild, sketch), await pool.with_sketches(db, [sketch])
    if turns:
        artists = {each.id: each.artist for each in turns[0].sketches}
        first, artist, under = turns[0].id, artists.get(sketch), artists.get(turns[0].id)
    elif posted:
        below = await shown.get(db, guild, posted.first)
        first, artist, under = posted.first, posted.artist, below.artist if below else None
    else:
        return None
    pictures = await pool.pictures(db, sketch)
    return Report(
        sketch,
        guild,
        holding[0].by,
        artist,
        picture=pictures[0] if pictures else None,
        under=under if first != sketch else None,
        unrevealed=any(not turn.told for turn in turns),
        post=posted.message if posted else None,
        first=first,
    )
