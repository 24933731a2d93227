"""A sketch is two actions: it arrives, and later it is ready or refused. This is the part between."""

from contextlib import suppress
from functools import partial

from bot.art.intake import MAX_UPLOAD_BYTES
from bot.engine.drawings import Drawn, sketch_of
from bot.engine.runtime.pools import Rank, ranked
from bot.engine.sketches.downloads import LOST_SECONDS, DownloadFailed, downloaded
from bot.engine.table import Table
from bot.rules.model import actions
from bot.rules.model.events import CHANNEL
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.round_state import Round
from bot.rules.model.traits import Traits
from bot.rules.model.views import is_computer, round_key
from bot.rules.play import checks, withholding
from bot.store import sketches
from bot.store.database import NotSaved

SLOW_SECONDS = 10
"""A sketch that takes longer than this shows that the bot is overloaded."""


async def send(table: Table, arrived: actions.SketchArrives, data: bytes | Drawn) -> None:
    """Both actions, for a picture that needs no download."""
    await table.act(arrived)
    await take_in(table, arrived, data)


async def take_in(
    table: Table,
    arrived: actions.SketchArrives,
    data: bytes | Drawn | None = None,
    *,
    size: int = MAX_UPLOAD_BYTES,
) -> None:
    """Make a picture that has arrived its round's sketch. Raises `Refusal` or `UnusableSketch`."""
    try:
        if data is not None:
            await make_ready(table, arrived, data)
        elif arrived.url is None:
            raise DownloadFailed(outage=False)
        else:
            async with downloaded(table.services, arrived.url, size) as file:
                await make_ready(table, arrived, file)
    except Exception as error:
        if isinstance(error, DownloadFailed) and error.outage and arrived in awaited(table):
            with suppress(Refusal):
                await table.act(actions.Outage(LOST_SECONDS))
        await _refuse(table, arrived)
        raise


async def make_ready(table: Table, arrived: actions.SketchArrives, data: bytes | Drawn) -> None:
    try:
        await _make_ready(table, arrived, data)
    except Refusal as refusal:
        if refusal.reason is not Reason.NO_SUCH_SKETCH:
            raise
        await _make_ready(table, arrived, data)  # the first sketch was taken down meanwhile


async def _make_ready(table: Table, arrived: actions.SketchArrives, data: bytes | Drawn) -> None:
    services, game = table.services, table.game
    began = services.clock.awake()
    async with table.taking_in[arrived.by]:
        round_ = checks.check_drawing(table.game, arrived.by, arrived.round)  # an earlier one may have won
        first = await first_sketch(table, round_)
        with ranked(rank_of(game.traits)):
            sketch = await sketch_of(
                services.pools,
                data,
                noise=round_.noise.key if round_.noise else None,
                seed=game.seed + round_.key,
                first=first,
                replayed=(game.traits.private_sketches or table.on_screen) and not is_computer(arrived.by),
            )
        if services.clock.awake() - began > SLOW_SECONDS and not game.traits.unseen:
            services.overload.note("sketches are waiting to be read")
        ready = actions.SketchReady(arrived.id, first is not None, by=arrived.by, round=arrived.round)
        # A computer has nothing to hide, and its doodles overlap their fills on purpose.
        marks = data.marks if isinstance(data, Drawn) and is_computer(arrived.by) else sketch.replay
        await table.act(ready, sketches.save(game.id, round_.key, sketch.drawn, sketch.received, marks))


def rank_of(traits: Traits) -> Rank:
    """The place in the workers' queue for whatever a game's sketch waits for."""
    if traits.unseen:
        return Rank.LAST
    return Rank.USUAL if traits.private_sketches else Rank.FIRST


async def first_sketch(table: Table, round_: Round) -> bytes | None:
    """What a round 2 is drawn on. None in round 1, and if its illustrator may not be shown it."""
    if round_.number == 1:
        return None
    key = round_key(round_.turn, 1)
    first = await sketches.drawn(table.services.db, table.game.id, key)
    return first if withholding.may_show(table.game, key, round_.illustrator or CHANNEL) else None


def awaited(table: Table) -> list[actions.SketchArrives]:
    """The pictures that have arrived and are not yet taken in."""
    return [
        actions.SketchArrives(arrival.id, arrival.url, by=round_.illustrator, round=round_.key)
        for round_ in table.game.live
        for arrival in round_.pending
        if round_.illustrator is not None
    ]


async def _refuse(table: Table, arrived: actions.SketchArrives) -> None:
    """Retry until this is stored. Otherwise a restart would send a picture that was reported as failed."""
    try:
        await table.offer(actions.SketchRefused(arrived.id, round=arrived.round))
    except NotSaved:
        table.retry(partial(_refuse, table, arrived))


def task_name(table: Table) -> str:
    return f"a sketch of game {table.game.id}"
