"""Fetching a player's file from Discord, within bounds of time and memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.engine.presenter import Rejected, TryLater
from bot.engine.services import Services
from bot.rules.model.refusals import Reason, Refusal

DOWNLOAD_PAUSES = (0, 0.2, 0.8)
"""The seconds to wait before each try."""
DOWNLOAD_SECONDS = 8
"""The time limit of each try."""
LOST_SECONDS = 30
"""About how long all the tries take. If they fail, that counts as an outage of this length."""


class DownloadFailed(Refusal):
    def __init__(self, *, outage: bool) -> None:
        super().__init__(Reason.NOT_DOWNLOADED)
        self.outage = outage


@asynccontextmanager
async def downloaded(services: Services, url: str, size: int) -> AsyncIterator[bytes]:
    """Download a file once there is room for it in memory. The room is held until the block ends."""
    async with services.pools.room_for(size):
        yield await _download(services, url)


async def _download(services: Services, url: str) -> bytes:
    for pause in DOWNLOAD_PAUSES:
        await asyncio.sleep(pause)
        try:
            async with asyncio.timeout(DOWNLOAD_SECONDS):
                return await services.presenter.download(url)
        except (TryLater, TimeoutError):
            continue
        except Rejected as error:
            raise DownloadFailed(outage=False) from error
    raise DownloadFailed(outage=True)
