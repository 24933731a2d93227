"""The model's download, behind the real bot."""

from bot.computer import download, readiness
from tests.wire import scenes


async def test_a_game_goes_on_during_the_download_which_begins_again_after_a_restart(wire, process, hub):
    hub.faults = ["stall"]
    fetcher = {"bot.computer.download:FETCHER": download.FETCHER}
    bot = await process(env=hub.env | {"COMPUTERS": "yes"}, hurried=fetcher)
    await scenes.start(bot)
    await bot.said("Model: 1 of 3 MB")
    await scenes.guessing(await scenes.club(wire))
    assert await bot.terminate() == 0
    await bot.start()
    await bot.said("Computer players are ready")
    assert readiness.is_built(bot.data_dir / "model")
    assert not (bot.data_dir / "model" / download.STAGING).exists()
