import asyncio

import pytest

from bot.demo.clock import ManualClock
from bot.demo.offline import offline_discord
from tests.cogs.club import Club
from tests.cogs.savings import done_once, old_objects_set_aside  # noqa: F401

START = 1_804_000_000
"""2 March 2027, at 15:06 UTC."""


@pytest.fixture(autouse=True)
def fixed_date(monkeypatch):
    """The daily goes by the hour and the month, so no test may start from today's."""
    monkeypatch.setattr("bot.demo.offline.ManualClock", lambda now: ManualClock(START))


@pytest.fixture
async def discord(tmp_path, request):
    """Takes the arguments of `@pytest.mark.offline(...)`."""
    marker = request.node.get_closest_marker("offline")
    ready, finished = asyncio.Future(), asyncio.Event()

    # simcord has to be left by the task that entered it, and a fixture's two halves run in different ones.
    async def host():
        async with offline_discord(tmp_path, **(marker.kwargs if marker else {})) as offline:
            ready.set_result(offline)
            await finished.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([ready, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield ready.result() if ready.done() else hosting.result()
    finished.set()
    await hosting


@pytest.fixture
def club(discord):
    return Club(discord)


@pytest.fixture
def moderator(discord):
    return discord.add_member("Mod", manage_messages=True)


@pytest.fixture
def manager(discord):
    return discord.add_member("Owner", manage_guild=True)


@pytest.fixture(autouse=True)
def no_bugs(caplog):
    """The bot survives its own bugs by logging them, so a test has to look in the log."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []
