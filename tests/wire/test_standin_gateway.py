"""The stand-in's login and gateway, and the processes that connect to them."""

import asyncio
import signal

import discord
import pytest

from tests.wire.client import Client, refusal
from tests.wire.launcher import loopback_origin
from tests.wire.process import BotProcess
from tests.wire.standin import Callback, Upload
from tests.wire.standin.watch import PATIENCE


async def test_a_wrong_token_is_refused_by_rest_and_gateway(wire):
    async with Client() as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("wrong")
    async with Client() as client:
        await client.login(wire.settings.token)
        wire.settings.token = "reset"
        with pytest.raises(discord.ConnectionClosed) as caught:
            await client.connect()
    assert caught.value.code == 4004


async def test_an_ungranted_intent_closes_the_gateway_and_the_flags_tell_beforehand(wire):
    wire.settings.application_flags = 0
    async with Client() as client:
        with pytest.raises(discord.PrivilegedIntentsRequired):
            await client.start(wire.settings.token)
        assert client.application.flags.value == 0
    assert (wire.gateway.identifies, wire.gateway.readies) == (1, 0)


async def test_without_the_intent_only_dms_and_mentions_are_readable(wire, connect, channel, ann):
    wire.settings.application_flags = 0
    client = await connect(message_content=False)
    wire.say(ann, channel, "cat", [Upload("a.png", b"1")])
    wire.say(ann, channel, client.user.mention)
    wire.dm(ann, "dog", [Upload("a.png", b"1")])
    seen = [await client.received() for _ in range(3)]
    assert [(m.content, len(m.attachments)) for m in seen] == [("", 0), (client.user.mention, 0), ("dog", 1)]
    assert [m.content async for m in client.get_channel(channel.id).history()] == [client.user.mention, ""]


async def test_heartbeats_are_acknowledged(wire, connect):
    wire.gateway.heartbeat_seconds = 0.6
    client = await connect()
    acknowledged = asyncio.Event()
    client.ws._keep_alive.ack = acknowledged.set
    await asyncio.wait_for(acknowledged.wait(), PATIENCE)
    assert wire.gateway.attempts == 1


async def test_a_fresh_identify_replays_nothing(wire, client, channel, ann):
    wire.gateway.invalidate()
    wire.say(ann, channel, "missed")
    await wire.wait_for(lambda: wire.gateway.identifies == 2)
    wire.say(ann, channel, "after")
    assert (await client.received()).content == "after"


async def test_an_event_can_arrive_twice(wire, client, channel, ann):
    message, command = wire.say(ann, channel, "cat"), wire.command(ann, channel, "hand")
    wire.redeliver(message)
    wire.redeliver(command)
    seen = [await client.received() for _ in range(4)]
    assert [event.id for event in seen] == [message.id, command.id] * 2
    await seen[1].response.defer()
    assert await refusal(seen[3].response.defer()) == (400, 40060)


@pytest.mark.parametrize(
    "text", ["", "http://stand-in.invalid", "http://127.0.0.1.invalid", "ftp://127.0.0.1"]
)
def test_only_a_loopback_url_is_accepted(text):
    with pytest.raises(ValueError, match="not a loopback URL"):
        loopback_origin(text)


async def test_a_process_is_killed_at_a_chosen_request_and_comes_back(wire, channel, ann):
    async with BotProcess(wire, module="tests.wire.bare_bot") as process:
        await process.start()
        assert 0 < process.rss() <= process.peak_rss()
        wire.faults.inject("POST", "/interactions/*", call=process.kill, drop=True)
        lost = wire.command(ann, channel, "hand")
        assert await process.exited() == -signal.SIGKILL
        await process.start()
        assert await wire.command(ann, channel, "hand").acknowledged() is Callback.DEFER
        assert (lost.callback, wire.gateway.identifies) == (None, 2)
        assert await process.terminate() == -signal.SIGTERM
        assert "logging in" in process.output
