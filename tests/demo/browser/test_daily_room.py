"""The daily in the browser demo, without a browser."""

import pytest

from bot.demo.browser.forms import BadInput
from bot.demo.browser.launch import open_daily_room
from bot.demo.doodles import doodle
from bot.rules.model.views import Person
from tests.demo.browser.rooms import Seat


async def test_a_skip_brings_the_days_post_and_the_visitors_feedback(tmp_path):
    async with open_daily_room(tmp_path, players=3, seed=1) as (room, _):
        seat = Seat(room)
        await seat.press("play")
        assert "A computer" not in seat.posts()[-1]["html"]
        for _ in range(3):
            await room.pass_time(5)
            await seat.press("visit-give-up")
            await seat.press("visit-on")

        assert room.notice() is None
        with pytest.raises(BadInput):
            await room.press_notice("skip")
        await seat.press("visit-upload")
        await seat.screen.submit({"file": ("kite.png", doodle("kite"))})

        await room.press_notice(room.notice().action)
        assert any("🌅 Daily #1" in post["html"] for post in seat.posts())
        assert room.notice().text.startswith("Day 2")
        await seat.press("play")
        assert "Your message got through!" in seat.posts()[-1]["html"]

        await seat.type("/settings close-daily")
        assert (room.notice(), "closed" in seat.hint()) == (None, True)


async def test_the_hint_follows_a_visit_that_is_played_on_the_canvas(tmp_path):
    async with open_daily_room(tmp_path, players=3, seed=1) as (room, _):
        seat, who = Seat(room), Person(room.visitor.id, "Guest", "guest")
        await seat.type("/rules")  # so that the bot need not look the member up
        version = seat.screen.version
        await room.discord.bot.engine.visitor(room.discord.guild.id, who).begin()
        assert seat.screen.version != version
        assert seat.hint().startswith("Only you see your visit")
