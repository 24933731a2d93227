"""Pictures that were being read when the bot stopped. One of them may have crashed it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.art.intake import MAX_UPLOAD_BYTES, UnusableSketch
from bot.engine.drawings import Drawn, stored_drawing
from bot.engine.sketches import arrivals
from bot.engine.sketches.arrivals import task_name
from bot.engine.sketches.downloads import DownloadFailed, downloaded
from bot.engine.table import Table
from bot.rules.model.actions import SketchArrives, SketchLost, SketchTried
from bot.rules.model.refusals import Refusal
from bot.store.database import NotSaved
from bot.store.drafts import DraftKey

log = logging.getLogger(__name__)


class Interrupted:
    """Each gets one more try, which is recorded first. If the bot crashes again, it is given up."""

    def __init__(self) -> None:
        self._alone = asyncio.Lock()
        """Pictures are read one at a time, so that a crash uses up only the guilty one's try."""

    def take_up(self, table: Table) -> None:
        for arrived in arrivals.awaited(table):
            tried = any(
                each.id == arrived.id and each.tries for each in table.game.round(arrived.round).arrivals
            )
            if tried:
                log.warning("Game %s: a picture is given up, since the bot died reading it", table.game.id)
            table.services.tasks.start(task_name(table), partial(self._settle, table, arrived, tried=tried))

    async def _settle(self, table: Table, arrived: SketchArrives, *, tried: bool) -> None:
        try:
            if not tried and arrived in arrivals.awaited(table):
                await self._try(table, arrived)
            if arrived in arrivals.awaited(table):
                await table.act(SketchLost(arrived.id, arrived.round))
        except NotSaved:
            table.retry(partial(self._settle, table, arrived, tried=tried))
        except Refusal:
            pass  # The round has gone on without it.

    async def _try(self, table: Table, arrived: SketchArrives) -> None:
        """A computer's drawing is not stored before it is read, so there is nothing of it to try."""
        key = DraftKey(table.game.id, arrived.round)
        try:
            if arrived.url:
                async with downloaded(table.services, arrived.url, MAX_UPLOAD_BYTES) as file:
                    await self._read(table, arrived, file)
            elif draft := await stored_drawing(table.services.db, key):
                await self._read(table, arrived, draft)
        except (UnusableSketch, DownloadFailed):
            pass
        except Refusal:
            raise
        except Exception:
            log.exception("Unexpected failure in %s", task_name(table))

    async def _read(self, table: Table, arrived: SketchArrives, data: bytes | Drawn) -> None:
        async with self._alone:
            try:
                await table.act(SketchTried(arrived.id, arrived.round, tries=1))
                await arrivals.make_ready(table, arrived, data)
            except asyncio.CancelledError:  # the bot is being stopped, which is no fault of the picture's
                with suppress(Refusal):
                    await table.act(SketchTried(arrived.id, arrived.round, tries=0))
                raise
