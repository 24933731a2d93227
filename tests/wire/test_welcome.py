"""The first minute on a server, for an owner who opens the invite link before starting the bot."""

from datetime import UTC, datetime

from tests.wire import scenes
from tests.wire.standin import payloads


async def test_one_welcome_whose_buttons_outlive_a_restart(wire, process, channel, ann, monkeypatch):
    monkeypatch.setattr(payloads, "JOINED_AT", datetime.now(UTC).isoformat())
    bot = await process()
    await scenes.start(bot)
    welcome = await channel.post(lambda post: post.control("Start a game"))
    await bot.terminate()
    wire.settings.nonce_seconds = 0  # so that Discord would not hide a second one
    await scenes.start(bot)
    for label in ("How to play", "Try it alone", "Start a game"):
        assert (await wire.press(ann, welcome, label).response()).ephemeral
    await channel.post(lambda post: post.control("Join"))
    assert [post for post in channel.posts if post.control("Start a game")] == [welcome]
    assert "WARNING" not in bot.output
