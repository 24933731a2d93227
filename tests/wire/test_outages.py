"""Discord fails. What that does to the timers, over hours, is in tests/engine/test_outages.py.

A gateway that falls silent or ends its session is in test_shards.py.
"""

import asyncio
import random
import time
from dataclasses import replace

import pytest

from tests.wire import scenes
from tests.wire.players import scribble
from tests.wire.reading import RIGHT, Moment, deadline_of
from tests.wire.standin import Drop
from tests.wire.standin.errors import ApiError, RateLimited
from tests.wire.stored import all_delivered

AUTOMOD, TOO_LARGE = 200000, 40005
FAILURES = {
    "429": {"status": 429},
    "500": {"status": 500},
    "503": {"status": 503},
    "a proxy's 403": {"status": 403},
    "dropped": {"drop": True},
    "dropped once taken": {"drop": True, "after": True},
    "503 once taken": {"status": 503, "after": True},
}


def posts_in(channel):
    return f"/channels/{channel.id}/messages"


async def test_posts_and_hands_get_through_each_kind_of_failure_exactly_once(wire, bot):
    async def play_through(failure):
        club = await scenes.club(wire, players=3, patience=10)
        places = [club.channel, *(user.dm for user in club.users)]
        faults = [wire.faults.inject("POST", posts_in(place), **failure) for place in places]
        sketch = wire.faults.inject("POST", posts_in(club.channel), skip=2, **failure)
        await scenes.drawing(club)
        await scenes.finish(club)
        assert faults[0].hits == faults[2].hits == sketch.hits == 1
        assert len([post for post in club.users[1].dm.posts if "MESSAGE" in post.text]) == 1

    await asyncio.gather(*map(play_through, FAILURES.values()))


@pytest.mark.parametrize("after", [False, True], ids=["lost", "taken"])
async def test_a_post_that_hangs_is_given_up_and_goes_out_once(wire, process, after):
    bot = await process(hurried={"bot.cli.connector:ANSWER_SECONDS": 5})
    await scenes.start(bot)
    club = await scenes.club(wire, patience=30)
    _, artist, _ = await scenes.drawing(club)
    released = asyncio.Event()
    hang = wire.faults.inject("POST", posts_in(club.channel), call=released.wait, drop=True, after=after)
    wire.dm(artist, files=[scribble()])
    await scenes.finish(club)
    released.set()
    assert hang.hits == wire.gateway.identifies == 1
    assert wire.gateway.resumes == 0


async def test_a_post_that_waits_out_a_rate_limit_is_not_taken_for_hanging(wire, process):
    bot = await process(
        hurried={"bot.cli.connector:ANSWER_SECONDS": 5, "bot.cli.connector:SLOWEST_UPLOAD": 1e9}
    )
    await scenes.start(bot)
    club = await scenes.club(wire, patience=30)
    _, artist, _ = await scenes.drawing(club)
    tries = []
    wire.faults.inject("POST", posts_in(club.channel), when=lambda _: tries.append(time.monotonic()))
    wire.faults.inject("POST", posts_in(club.channel), status=429, retry_after=7)
    wire.dm(artist, files=[scribble()])
    assert (await scenes.next_step(club)).moment is Moment.GUESSING
    first, second = tries
    assert second - first >= 7


async def test_games_finish_while_one_request_in_ten_fails(wire, bot):
    clubs = [await scenes.club(wire, cards_to_win=2, finding=0.8, patience=1) for _ in range(2)]
    chance, failures = random.Random(1), []

    def fail_some(request, stage):
        if chance.random() < 0.05:
            request.faulted = True
            kinds = [Drop(), ApiError(status=503)]
            if stage == "before":
                kinds += [ApiError(status=500), RateLimited(0.05, "shared")]
            failures.append(chance.choice(kinds))
            raise failures[-1]

    wire.faults.hooks.append(fail_some)
    await asyncio.gather(*map(scenes.finish, clubs))
    assert failures


async def test_a_dropped_gateway_is_resumed_and_what_was_said_meanwhile_counts(wire, bot, club):
    _, receiver, secret = await scenes.guessing(club)
    wire.gateway.reachable, attempts = False, wire.gateway.attempts
    wire.gateway.drop()
    guess = wire.say(receiver, club.channel, secret)
    await wire.wait_for(lambda: wire.gateway.attempts > attempts + 2)
    wire.gateway.reachable = True
    assert await scenes.answer_to(guess) == RIGHT
    assert (wire.gateway.identifies, wire.gateway.resumes) == (1, 1)
    await bot.said("gateway cannot be reached")
    await scenes.finish(club)


async def test_a_gateway_that_is_unreachable_at_start_is_tried_until_it_answers(wire, process):
    wire.gateway.reachable = False
    bot = await process()
    await bot.start(wait=False)
    await bot.said("gateway cannot be reached")
    wire.gateway.reachable = True
    await bot.said("Connected as")
    await scenes.finish(await scenes.club(wire))


async def test_a_timer_stands_still_without_the_gateway_and_its_post_shows_the_new_time(wire, process):
    bot = await process(hurried={"bot.rules.play.timers:BLIP": 1})
    await scenes.start(bot)
    club = await scenes.club(wire)
    step, _, hand = await scenes.drawing(club)
    await all_delivered(bot.database)
    await scenes.cut_the_gateway(wire)
    for post in (step.post, hand):
        await wire.wait_for(lambda post=post: deadline_of(post.current) > deadline_of(post))
    await scenes.finish(club)


async def test_a_failing_cdn_is_tried_again_and_then_the_player_is_asked_to_send_again(wire, club):
    _, artist, _ = await scenes.drawing(club)
    for failure in ({"status": 503}, {"drop": True}, {"status": 404}):
        fault = wire.faults.inject("GET", "/attachments/*", times=None, **failure)
        assert "send it again" in await scenes.answer_to(wire.dm(artist, files=[scribble()]))
        fault.lift()
    wire.faults.inject("GET", "/attachments/*", status=500, times=2)
    assert (await scenes.answer_to(wire.dm(artist, files=[scribble()]))).startswith(RIGHT)
    await scenes.finish(club)


async def test_a_deleted_post_stops_nothing_and_the_board_can_be_brought_back(wire, club):
    step, artist, hand = await scenes.drawing(club)
    wire.delete_message(step.post.current)
    wire.delete_message(hand.current)
    club.habits = replace(club.habits, dm_patience=0.1)
    wire.command(artist, club.channel, "game board")
    again = await scenes.next_step(club)
    assert (again.moment, again.round) == (step.moment, step.round)
    club.ledger.steps.remove(step)
    await scenes.finish(club)
    await wire.wait_for(lambda: wire.stats.refusals[10008])  # the bot did try to close a post that was gone


@pytest.mark.parametrize(
    "codes", [[AUTOMOD], [TOO_LARGE], [AUTOMOD, TOO_LARGE]], ids=["AutoMod", "413", "both"]
)
async def test_a_post_goes_out_without_the_part_that_discord_refuses(wire, club, codes):
    _, artist, _ = await scenes.drawing(club)
    objects = {AUTOMOD: lambda r: "Player" in str(r.body), TOO_LARGE: lambda r: r.files}
    for code in codes:
        wire.faults.inject("POST", posts_in(club.channel), code=code, when=objects[code], times=None)
    wire.dm(artist, files=[scribble()])
    step = await scenes.next_step(club)
    assert step.moment is Moment.GUESSING
    assert ("AutoMod" in step.post.content) == (AUTOMOD in codes)
    assert bool(step.post.attachments) == (TOO_LARGE not in codes)
    assert (await scenes.play(club)).moment is Moment.GAME_ENDED


async def test_a_post_that_discord_will_never_take_does_not_block_those_behind_it(wire, bot, club):
    _, receiver, secret = await scenes.guessing(club)
    nonces = []

    def the_next_post(request):
        nonces.append(request.body["nonce"])
        return nonces[-1] == nonces[0]

    wire.faults.inject("POST", posts_in(club.channel), code=AUTOMOD, when=the_next_post, times=None)
    wire.command(receiver, club.channel, "guess", {"text": secret})
    assert (await scenes.next_step(club)).moment is Moment.ALBUM, "the reveal before it is never posted"
    await bot.said("Discord refused a post")
