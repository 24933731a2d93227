"""The stand-in keeps Discord's rules, as the real discord.py meets them."""

import asyncio
import json
import os

import aiohttp
import discord
import pytest
from discord.http import Route

from tests.wire.client import picture, post_raw, refusal, take_violation
from tests.wire.standin import Drop, Upload

POSTS = "/channels/*/messages"
needs_schema = pytest.mark.skipif(not os.environ.get("DISCORD_OPENAPI"), reason="DISCORD_OPENAPI is not set")


# Messages


async def test_history_comes_in_pages(wire, out, channel, ann):
    first, *later = [wire.say(ann, channel, str(number)) for number in range(130)]
    ids = [message.id for message in later]
    assert [m.id async for m in out.history(after=discord.Object(first.id), limit=None)] == ids
    assert [m.id async for m in out.history(limit=110)] == ids[::-1][:110]


async def test_a_nonce_returns_the_first_message_for_a_while(wire, client, out, channel, ann):
    first = await out.send("one", nonce="n")
    assert (await out.send("two", nonce="n")).id == first.id
    await client.get_partial_messageable(ann.dm.id).send("hand", nonce="n")
    assert "another channel" in take_violation(wire)
    wire.settings.nonce_seconds = 0
    await out.send("three", nonce="n")
    assert [post.content for post in channel.posts + ann.dm.posts] == ["one", "three"]


async def test_what_is_closed_gone_or_forbidden_is_refused(wire, client, out, channel, ann):
    dm = await client.create_dm(discord.Object(ann.id))
    await dm.send("hand")
    ann.dms_open = False
    assert await refusal(dm.send("hand")) == (403, 50007)
    sent = await out.send("board")
    wire.delete_message(channel.posts[0])
    assert await refusal(sent.edit(content="over")) == (404, 10008)
    wire.set_permissions(channel, attach_files=False)
    assert await refusal(out.send(file=picture())) == (403, 50013)


def buttons(*custom_ids):
    return {
        "type": 1,
        "components": [{"type": 2, "style": 1, "label": "B", "custom_id": i} for i in custom_ids],
    }


@pytest.mark.parametrize(
    ("what", "most", "body"),
    [
        ("content", 2_000, lambda n: {"content": "x" * n}),
        ("nonce", 25, lambda n: {"content": "x", "nonce": "x" * n}),
        ("embeds", 10, lambda n: {"embeds": [{"title": "x"}] * n}),
        ("embed text", 6_000, lambda n: {"embeds": [{"description": "x" * k} for k in (3_000, n - 3_000)]}),
        ("custom id", 100, lambda n: {"components": [buttons("x" * n)]}),
        ("row", 5, lambda n: {"components": [buttons(*"abcdef"[:n])]}),
        ("rows", 5, lambda n: {"components": [buttons(name) for name in "abcdef"[:n]]}),
        ("custom ids repeat", 1, lambda n: {"components": [buttons(*"a" * n)]}),
    ],
)
async def test_size_caps_hold_without_the_schema(wire, client, channel, what, most, body):
    wire.settings.openapi = None
    await post_raw(client, channel, json=body(most))
    assert await refusal(post_raw(client, channel, json=body(most + 1))) == (400, 50035)
    assert f"{what}:" in take_violation(wire)
    assert len(channel.posts) == 1


async def test_uploads_are_capped(wire, out):
    wire.settings.openapi = None
    await out.send(file=picture(bytes(10 << 20)))
    assert await refusal(out.send(file=picture(bytes((10 << 20) + 1)))) == (413, 40005)
    assert "upload:" in take_violation(wire)
    await out.send(files=[picture() for _ in range(10)])
    assert await refusal(out.send(files=[picture() for _ in range(11)])) == (400, 50035)
    assert "files:" in take_violation(wire)


async def test_an_unknown_route_is_a_violation(wire, client, channel):
    assert await refusal(client.fetch_guild(channel.guild.id)) == (404, 0)
    assert "unknown route" in take_violation(wire)


# Rate limits


async def test_a_channel_takes_five_posts_in_five_seconds(wire, client, out, channel, ann):
    wire.limits.clock = lambda: 0.0  # however slow the machine
    wire.settings.rate_limits = True
    headers = {"Authorization": f"Bot {wire.settings.token}"}
    url, answers = f"{Route.BASE}/channels/{channel.id}/messages", []
    async with aiohttp.ClientSession(headers=headers) as session:  # discord.py would wait instead
        for _ in range(6):
            async with session.post(url, json={"content": "x"}) as answer:
                answers.append((answer.status, answer.headers["X-RateLimit-Remaining"]))
                body = await answer.json()
    assert answers == [(200, "4"), (200, "3"), (200, "2"), (200, "1"), (200, "0"), (429, "0")]
    assert 0 < body["retry_after"] <= 5.01
    await out.get_partial_message(channel.posts[0].id).edit(content="edits have their own bucket")
    await client.get_partial_messageable(ann.dm.id).send("and so has each channel")
    assert wire.stats.rate_limited == {"create_message": 1}


async def test_the_fifty_first_request_waits_but_interactions_do_not(wire, client, channel, ann):
    wire.limits.clock = lambda: 0.0  # one second, however slow the machine
    wire.settings.rate_limits, wire.settings.openapi = True, None
    channels = [wire.add_channel(channel.guild) for _ in range(51)]
    fetches = asyncio.gather(*(client.fetch_channel(each.id) for each in channels))
    await wire.wait_for(lambda: wire.stats.rate_limited)
    wire.command(ann, channel, "hand")
    await (await client.received()).response.defer()
    wire.limits.clock = lambda: 1.0
    assert len(await fetches) == 51
    assert wire.stats.rate_limited == {"global": 1}
    assert "callback" not in wire.stats.requests
    assert "over 50 requests" in take_violation(wire)


# Faults


async def test_a_fault_strikes_so_many_times_or_until_lifted(wire, out, channel):
    wire.faults.inject("POST", POSTS, status=429, retry_after=0.01, times=2)
    await out.send("retried by the library")
    assert wire.stats.rate_limited == {"injected": 2}
    outage = wire.faults.inject("*", "/channels/*", status=503, times=None, skip=1)
    await out.send("spared")
    assert [await refusal(out.send("lost")) for _ in range(2)] == [(503, 0)] * 2
    outage.lift()
    wire.faults.inject("POST", POSTS, code=50013, when=lambda request: request.files)
    await out.send("back")
    assert await refusal(out.send(file=picture())) == (403, 50013)
    assert [post.content for post in channel.posts] == ["retried by the library", "spared", "back"]


@pytest.mark.parametrize("after", [False, True])
async def test_a_connection_drops_before_or_after_the_effect(wire, out, channel, after):
    wire.faults.inject("POST", POSTS, drop=True, after=after)
    with pytest.raises(aiohttp.ClientError):
        await out.send("board", nonce="n")
    assert len(channel.posts) == after
    await out.send("board", nonce="n")
    assert len(channel.posts) == 1


async def test_a_delayed_request_takes_effect_late(wire, out, channel):
    wire.faults.inject("POST", POSTS, delay=0.1)
    await out.send("slow")
    assert channel.posts[0].posted_at - wire.log[-1].at >= 0.099


async def test_hooks_see_both_sides_of_a_request_and_can_drop_it(wire, out, channel):
    seen = []

    async def hook(request, stage):
        seen.append((request.kind, stage, len(channel.posts)))
        if request.body["content"] == "doomed":
            raise Drop

    wire.faults.hooks.append(hook)
    await out.send("fine")
    with pytest.raises(aiohttp.ClientError):
        await out.send("doomed")
    assert seen == [("create_message", *rest) for rest in (("before", 0), ("after", 1), ("before", 1))]


async def test_the_cdn_serves_fails_and_forgets(wire, client, ann):
    message = wire.dm(ann, files=[Upload("a.png", b"ink")])
    [attachment] = (await client.received()).attachments
    wire.faults.inject("GET", "/attachments/*", status=500)
    assert await refusal(attachment.read()) == (500, 0)
    assert await attachment.read() == b"ink"
    wire.delete_message(message)
    assert await refusal(attachment.read()) == (404, 0)


async def test_a_wait_that_is_never_met_times_out(channel):
    with pytest.raises(TimeoutError, match="general"):
        await channel.post(timeout=0.01)


# The schema


@needs_schema
@pytest.mark.parametrize(
    "wrong",
    [
        {"json": {"content": "x", "tts": "yes"}},
        {"json": {"content": "x", "allowed_mentions": {"users": ["Ann"]}}},
        {"json": {"embeds": [{"title": "x", "color": -1}]}},
        {"json": {"components": [{"type": 1, "components": [{"type": 2, "style": 99, "custom_id": "x"}]}]}},
        {"json": {"content": "x"}, "params": {"colour": "red"}},
    ],
)
async def test_discords_schema_refuses_a_wrong_request(wire, client, channel, wrong):
    assert await refusal(post_raw(client, channel, **wrong)) == (400, 50035)
    assert "schema:" in take_violation(wire)


async def test_any_named_schema_is_held_for_routes_and_multipart_bodies(wire, out, tmp_path):
    shape = {"properties": {"content": {"maxLength": 2}}}
    route = {
        "parameters": [{"name": "channel_id", "schema": {"type": "string"}}],
        "post": {"requestBody": {"content": {"application/json": {"schema": shape}}}},
    }
    file = tmp_path / "openapi.json"
    file.write_text(json.dumps({"paths": {"/channels/{channel_id}/messages": route}}))
    wire.settings.openapi = str(file)
    sent = await out.send("ok", file=picture())
    assert await refusal(out.send("long", file=picture())) == (400, 50035)
    assert "body.content" in take_violation(wire)
    assert await refusal(sent.delete()) == (400, 50035)
    assert "no such route" in take_violation(wire)
