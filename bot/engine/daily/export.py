"""A member's copy of what the dailies keep about them. It gives nobody else's message or guess away."""

from datetime import UTC, datetime

from msgspec import to_builtins

from bot.engine.daily.dailies import Dailies
from bot.rules.model.views import Person
from bot.store.daily import members, pool, reports, shown
from bot.store.database import Database


async def of_dailies(db: Database, dailies: Dailies, user: int) -> list[dict[str, object]]:
    managers = dailies.managed_by(user)
    guilds = {*await members.servers_of(db, user), *await reports.servers_of(db, user), *managers}
    return [await _of_daily(db, guild, user, managers.get(guild)) for guild in sorted(guilds)]


async def _of_daily(db: Database, guild: int, user: int, as_manager: Person | None) -> dict[str, object]:
    member = await members.get(db, guild, user)
    reported = [each for each in await reports.of_member(db, guild, user) if each.user == user]
    seen = [sketch for turn in await pool.seen_by(db, guild, user) for sketch in turn.sketches]
    receptions = [each for sketch in seen for each in sketch.receptions if each.who.id == user]
    who = member.who if member else reported[0].by if reported else as_manager
    return {
        "server": str(guild),
        "name": who and who.name,
        "opened_it": as_manager is not None,
        "latest_day": member and member.day,
        "latest_result": member and to_builtins(member.summary),
        "streak": member and member.streak,
        "best_streak": member and member.best_streak,
        "seasons": [each._asdict() for each in await members.seasons(db, guild, user)],
        "sketches": [
            {
                "sent": date(sketch.sent),
                "messages": [message.text for message in sketch.messages],
                "receivers": len(sketch.receptions),
                "picture_base64": to_builtins(pictures[0]),
            }
            for sketch in seen
            if sketch.artist.id == user and (pictures := await pool.pictures(db, sketch.id))
        ],
        "guesses": [guess.text for each in receptions for guess in each.guesses],
        "applause": sum(each.applauded for each in receptions),
        "in_posts": [each.card for each in await shown.by_artist(db, guild, user)],
        "reports": [
            {
                "made": date(each.made),
                "holds_sketch": each.holds,
                "overruled": each.overruled and date(each.overruled),
            }
            for each in reported
        ],
    }


def date(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
