import pytest

from bot.demo.offline import offline_discord
from tests.cogs.party import Party


@pytest.fixture
async def discord(tmp_path, request):
    """Takes the arguments of `@pytest.mark.offline(...)`."""
    marker = request.node.get_closest_marker("offline")
    async with offline_discord(tmp_path, **(marker.kwargs if marker else {})) as offline:
        yield offline


@pytest.fixture
def party(discord):
    return Party(discord)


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
