from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.rules.daily import days
from bot.rules.daily.days import DAY, HOUR
from bot.rules.model.views import Person

ANN = Person(1, "Ann", "ann")


def at(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


def set_up(now, hour=None, zone=None, before=None):
    return days.set_up(before, guild=1, channel=2, manager=ANN, hour=hour, zone=zone, now=now)


def tomorrow(daily, downtimes=()):
    return days.turn_over(daily, daily.ends, downtimes)


def test_without_an_hour_the_post_comes_at_the_hour_of_opening():
    assert set_up(at("2027-03-03 17:40")).ends == at("2027-03-04 17:00")


def test_the_first_day_is_never_only_minutes_long():
    assert set_up(at("2027-03-03 17:40"), 18).ends == at("2027-03-04 18:00")
    assert set_up(at("2027-03-03 10:00"), 18).ends == at("2027-03-03 18:00")


@pytest.mark.parametrize(
    "zone", ["Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]
)
@pytest.mark.parametrize("hour", [0, 1, 2, 3, 18, 23])
def test_a_change_of_clocks_neither_skips_nor_doubles_a_day(zone, hour):
    year = [tomorrow(set_up(at("2027-01-01 12:00"), hour, zone))]
    for _ in range(365):
        year.append(tomorrow(year[-1]))
    for one, other in pairwise(year):
        began, ends = (datetime.fromtimestamp(each, ZoneInfo(zone)) for each in (one.began, one.ends))
        assert (other.day, other.began) == (one.day + 1, one.ends)
        assert ends.date() - began.date() == timedelta(1)
        assert ends.hour in (hour, hour + 1)


def test_changing_the_hour_or_the_zone_keeps_the_day():
    daily = tomorrow(set_up(at("2027-03-03 10:00"), 18))
    moved = set_up(daily.began + HOUR, 20, before=daily)
    assert (moved.day, moved.ends) == (daily.day, at("2027-03-04 20:00"))
    moved = set_up(daily.began + HOUR, zone="Asia/Tokyo", before=moved)
    assert (moved.day, moved.ends) == (daily.day, at("2027-03-04 20:00", "Asia/Tokyo"))


def test_a_streak_is_days_in_a_row():
    daily = set_up(at("2027-03-03 18:00"))
    member = days.visiting(None, ANN, daily)
    member = days.visiting(member, ANN, daily := tomorrow(daily))
    assert [days.streak(member, each) for each in (daily, tomorrow(daily), tomorrow(tomorrow(daily)))] == [
        2,
        2,
        0,
    ]
    member = days.visiting(member, ANN, tomorrow(tomorrow(daily)))
    assert (member.streak, member.best_streak) == (1, 2)


@pytest.mark.parametrize(("hours", "streak"), [([6], 1), ([6.1], 2), ([4, 3], 2)])
def test_a_day_on_which_the_bot_was_down_for_over_six_hours_breaks_no_streak(hours, streak):
    daily = set_up(at("2027-03-03 18:00"))
    member, missed = days.visiting(None, ANN, daily), tomorrow(daily)
    downtimes = [
        (missed.began + n * 10 * HOUR, missed.began + (n * 10 + each) * HOUR) for n, each in enumerate(hours)
    ]
    assert days.visiting(member, ANN, tomorrow(missed, downtimes)).streak == streak


def test_a_season_is_a_month_in_the_servers_zone():
    daily = tomorrow(set_up(at("2027-03-30 12:00", "Asia/Tokyo"), 0, "Asia/Tokyo"))
    assert (daily.season, daily.uncrowned) == (202703, 0)
    daily = tomorrow(daily)
    assert (daily.season, daily.uncrowned) == (202704, 202703)
    assert days.turn_over(daily, daily.ends + 40 * DAY, ()).uncrowned == 202703


def test_a_change_of_zone_neither_skips_a_seasons_winner_nor_names_one_twice():
    daily = set_up(at("2027-03-31 20:00"), 20)
    east = set_up(daily.began + HOUR, zone="Asia/Tokyo", before=daily)
    assert (east.season, tomorrow(east).season, tomorrow(east).uncrowned) == (202703, 202704, 202703)
    daily = set_up(at("2027-04-01 00:00", "Asia/Tokyo"), 20, "Asia/Tokyo")
    west = set_up(daily.began + HOUR, zone="America/Los_Angeles", before=daily)
    assert (west.season, tomorrow(west).season, tomorrow(west).uncrowned) == (202704, 202704, 0)


@pytest.mark.parametrize(("hour", "streak"), [(1, 2), (18, 1), (20, 1)])
def test_a_day_that_a_manager_makes_shorter_breaks_no_streak(hour, streak):
    daily = set_up(at("2027-03-03 18:00"))
    member, missed = days.visiting(None, ANN, daily), tomorrow(daily)
    missed = set_up(missed.began + 5 * HOUR, hour, before=missed)
    assert days.visiting(member, ANN, tomorrow(missed)).streak == streak


def test_nor_do_the_days_on_which_the_daily_closes_and_opens_again():
    daily = set_up(at("2027-03-03 18:00"))
    member, closed = days.visiting(None, ANN, daily), days.close(tomorrow(daily))
    reopened = set_up(at("2027-03-20 11:00"), before=closed)
    assert days.visiting(member, ANN, tomorrow(reopened)).streak == 2
