import pytest

from bot.engine.sketches import downloads
from tests.engine.bench import running


@pytest.fixture
async def bench(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "DOWNLOAD_PAUSES", (0, 0, 0))
    async with running(tmp_path / "vislang.db") as bench:
        yield bench
