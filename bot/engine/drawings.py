"""A drawing from the canvas, and the sketch that is made of it or of an upload."""

from typing import NamedTuple

from msgspec import json

from bot.art.picture import Sketch
from bot.art.sketch import draw_sketch, make_sketch
from bot.engine.runtime.pools import Pools
from bot.rules.model.marks import Clear
from bot.store import drafts
from bot.store.database import Database
from bot.store.drafts import DraftKey

_CLEAR = json.encode(Clear())


class Drawn(NamedTuple):
    """A drawing as the JSON list of its marks, which tells it from the bytes of an upload."""

    marks: bytes


async def stored_drawing(db: Database, key: DraftKey) -> Drawn | None:
    """A sheet's marks. None if it has had none since it was last cleared."""
    marks = list((await drafts.marks(db, key)).values())
    return Drawn(b"[%b]" % b",".join(marks)) if marks and marks[-1] != _CLEAR else None


async def sketch_of(
    pools: Pools,
    data: bytes | Drawn,
    *,
    noise: str | None,
    seed: int,
    first: bytes | None = None,
    replayed: bool = False,
) -> Sketch:
    """Raises `UnusableSketch`."""
    if isinstance(data, Drawn):
        return await pools.sketches.run(
            draw_sketch, data.marks, noise=noise, seed=seed, first=first, replayed=replayed
        )
    return await pools.read(make_sketch, data, noise=noise, seed=seed, first=first)
