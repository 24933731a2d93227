"""The daily's days, streaks and seasons.

Days are counted, and not read from a calendar, so that no change of clocks or of the server's hour can skip
or double one.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.rules.model.daily import Daily, Member
from bot.rules.model.views import Person

HOUR = 3600
DAY = 24 * HOUR
SHORTEST_DAY = 6 * HOUR
"""A day that begins at an odd time, as the first one does, lasts at least this long."""
EXCUSING_DOWNTIME = 6 * HOUR
KEPT_EXCUSES = 400

Downtime = tuple[float, float]


def next_hour(after: float, hour: int, zone: str) -> float:
    """An hour that the clocks skip counts as the one after it, and one that they repeat counts once."""
    place = ZoneInfo(zone)
    today = datetime.fromtimestamp(after, place).date()
    hours = (datetime.combine(today + timedelta(n), time(hour), place).timestamp() for n in count(-1))
    return next(moment for moment in hours if moment > after)


def set_up(
    before: Daily | None,
    *,
    guild: int,
    channel: int,
    manager: Person,
    hour: int | None,
    zone: str | None,
    now: float,
) -> Daily:
    """Open a daily, or change one. What is not given stays, and at first is this hour in UTC."""
    zone = zone or (before.zone if before else "UTC")
    if hour is None:
        hour = before.hour if before else datetime.fromtimestamp(now, ZoneInfo(zone)).hour
    daily = before or Daily(guild, channel, manager, hour, zone, 1, now, now, month_of(now, zone))
    if before and now >= before.ends:  # The time for which it was closed counts as no day at all.
        daily = _begin_day(daily, now)
    ends = next_hour(max(now, daily.began + SHORTEST_DAY), hour, zone)
    if before and (ends < before.ends or not before.open):  # Nobody can know that they have less time.
        daily = _excuse(daily)
    return replace(daily, channel=channel, manager=manager, hour=hour, zone=zone, ends=ends, open=True)


def close(daily: Daily) -> Daily:
    return replace(_excuse(daily), open=False)


def turn_over(daily: Daily, now: float, downtimes: Sequence[Downtime]) -> Daily:
    """Go on to the day that `now` is in."""
    while daily.ends <= now:
        if _downtime(daily, downtimes) > EXCUSING_DOWNTIME:
            daily = _excuse(daily)
        daily = _begin_day(daily, daily.ends)
    return daily


def _begin_day(daily: Daily, at: float) -> Daily:
    """A change of zone can put the calendar back, but a season that has ended stays so."""
    if (season := month_of(at, daily.zone)) > daily.season:
        daily = replace(daily, season=season, uncrowned=daily.uncrowned or daily.season)
    return replace(daily, day=daily.day + 1, began=at, ends=next_hour(at, daily.hour, daily.zone))


def _excuse(daily: Daily) -> Daily:
    """Let the current day break no streak."""
    return replace(daily, excused=tuple(sorted({*daily.excused, daily.day})[-KEPT_EXCUSES:]))


def _downtime(daily: Daily, downtimes: Iterable[Downtime]) -> float:
    return sum(max(0, min(end, daily.ends) - max(start, daily.began)) for start, end in downtimes)


def month_of(moment: float, zone: str) -> int:
    date = datetime.fromtimestamp(moment, ZoneInfo(zone))
    return 100 * date.year + date.month


def earliest_unbroken(daily: Daily) -> int:
    """A streak is alive if its latest visit was on this day or after it."""
    return next(day for day in count(daily.day - 1, -1) if day not in daily.excused)


def streak(member: Member, daily: Daily) -> int:
    return member.streak if member.day >= earliest_unbroken(daily) else 0


def visiting(member: Member | None, who: Person, daily: Daily) -> Member:
    """A member as they are once today's visit has begun."""
    days = 1 + (streak(member, daily) if member else 0)
    return Member(who, daily.day, days, max(days, member.best_streak if member else 0))
