import pytest

from tests.engine.bench import running
from tests.engine.daily.server import Server


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path / "db") as bench:
        yield await Server(bench).open()
