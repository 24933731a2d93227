from unittest.mock import AsyncMock

import pytest

from bot.art.picture import Sketch
from bot.engine.daily import visits
from bot.engine.sketches import arrivals
from tests.engine.bench import picture
from tests.engine.daily.server import Server


@pytest.fixture(autouse=True)
def without_picture_work(monkeypatch):
    """No test here looks at a picture, and making them is most of what a visit costs."""

    async def sketch_of(pools, data, **how):
        return Sketch(picture(), picture())

    monkeypatch.setattr(visits, "sketch_of", sketch_of)
    monkeypatch.setattr(arrivals, "sketch_of", sketch_of)
    monkeypatch.setattr(visits, "_marks_of", AsyncMock(return_value=b"[]"))


@pytest.fixture
async def server(bench):
    return await Server(bench).open()
