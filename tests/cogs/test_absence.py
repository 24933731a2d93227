"""The bot's machine sleeps, and its canvas comes and goes."""

import pytest

from bot.engine.engine import Engine
from bot.engine.presenter import TryLater
from bot.rules.model.views import Halt
from cogs.ui.controls import Verb
from tests.cogs.club import controls, deadline, text_of
from tests.cogs.party.guests import FILE, STAGES, Guests

HOURS = 3600
URL = "https://draw.example.org"


def seconds_left(club, post):
    return deadline(post) - club.discord.clock.now()


async def comes_back_paused(club):
    posts, dms = len(club.posts()), [len(club.dms(member)) for member in club.members]
    await club.discord.restart(down_for=10 * HOURS)
    await club.discord.wait(600)
    (pause,) = club.posts()[posts:]
    assert "I was offline" in pause.content
    assert not club.pinged(pause)
    assert [len(club.dms(member)) for member in club.members] == dms
    assert [post.id for post in club.posts() if deadline(post)] == [pause.id]
    await club.press(club.dealer, Verb.RESUME)


@pytest.mark.parametrize(
    ("moment", "seconds"), [("drawing", 150), ("guessing", 60), ("huddle", 45), ("breather", 8)]
)
async def test_after_hours_a_game_comes_back_paused_and_goes_on_with_its_whole_timer(club, moment, seconds):
    await club.reach(moment)
    await club.discord.wait(5 * (moment != "breather"))
    await comes_back_paused(club)
    assert seconds <= club.game.timer.deadline - club.discord.clock.now() <= seconds + 1


@pytest.mark.parametrize("stage", STAGES)
async def test_so_does_a_party(discord, stage):
    guests = Guests(discord)
    await guests.go_to(stage)
    await comes_back_paused(guests)
    await guests.next_wave()
    assert guests.game.party.wave == 2


@pytest.mark.offline(public_url=URL)
@pytest.mark.parametrize(("mode", "connects"), [("tabletop", False), ("party", True)])
async def test_so_does_one_whose_tunnel_starts_before_the_gateway(club, monkeypatch, mode, connects):
    async def load_and_follow_the_tunnel(engine, load=Engine.load):
        await load(engine)
        await engine.switch_canvas(on=False)
        if connects:
            club.discord.bot.public_url = "https://new.example.org"
            await engine.switch_canvas(on=True)

    await club.start(mode=mode)
    club.discord.public_url = None
    monkeypatch.setattr(Engine, "load", load_and_follow_the_tunnel)
    await comes_back_paused(club)
    assert club.game.canvas == connects


async def test_a_game_that_nobody_comes_back_to_ends_without_a_ping(club):
    await club.reach("guessing")
    posts = len(club.posts())
    await club.discord.restart(down_for=10 * HOURS)
    await club.discord.wait(HOURS)
    assert club.table is None
    assert [club.pinged(post) for post in club.posts()[posts:]] == [set()] * 3


async def test_a_post_that_was_still_to_go_out_pings_nobody_hours_later(club, monkeypatch):
    async def failing(*_, **__):
        raise TryLater

    await club.start()
    posts = len(club.posts())
    monkeypatch.setattr(club.discord.bot.presenter, "send", failing)
    await club.draw()
    await club.discord.restart(down_for=10 * HOURS)
    assert [club.pinged(post) for post in club.posts()[posts:]] == [set()]
    await club.press(club.dealer, Verb.RESUME)
    assert club.pinged(club.posts()[-1]) == {member.id for member in club.receivers}


@pytest.mark.parametrize(
    ("pace", "down_for", "halt"),
    [("normal", 600, None), ("normal", 601, Halt.OUTAGE), ("by post", 10 * HOURS, None)],
)
async def test_ten_minutes_is_the_limit_and_by_post_has_none(club, pace, down_for, halt):
    await club.start(pace=pace)
    await club.discord.restart(down_for=down_for)
    assert club.game.halt is halt


async def test_a_sleep_pauses_a_game_as_a_restart_does(club):
    await club.start()
    club.discord.clock.jump(10 * HOURS)
    await club.discord.wait(1)
    assert club.game.halt is Halt.OUTAGE


@pytest.mark.offline(public_url=URL)
@pytest.mark.parametrize("mode", ["tabletop", "party"])
async def test_a_hand_follows_the_canvas_and_gets_the_papers_time_once(club, mode):
    async def move_canvas(url):
        club.discord.bot.public_url = url
        await club.discord.bot.engine.switch_canvas(on=bool(url))
        await club.discord.bot.tasks.idle()

    def offered():
        (hand,) = club.dms(artist)
        links = [control.url.split("/#")[0] for control in controls(hand) if "/#" in (control.url or "")]
        assert ("opens the canvas" in text_of(hand)) == bool(links)
        assert deadline(hand) == deadline(club.posts()[-1])
        return links, seconds_left(club, hand)

    await club.start(mode=mode)
    artist = club.illustrator
    _, left = offered()
    await move_canvas(None)
    assert offered() == ([], left + 30)
    await move_canvas("https://new.example.org")
    assert offered() == (["https://new.example.org"], left + 30)
    await move_canvas(None)
    assert offered() == ([], left + 30)
    assert "Sent" in text_of(await club.slash(artist, "sketch", picture=FILE))


@pytest.mark.offline(public_url=URL)
async def test_the_lobby_stops_promising_a_canvas_that_has_gone(club):
    await club.gather()
    assert club.said("opens a canvas")
    await club.discord.bot.engine.switch_canvas(on=False)
    await club.discord.bot.tasks.idle()
    assert not club.said("opens a canvas")
