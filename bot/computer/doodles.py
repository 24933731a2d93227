"""The bundled doodles that computers draw, looked up by the English text of their card."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random

from bot.art.doodle import Drawing, parse
from bot.art.variation import varied_layer, varied_sketch

UNMIRRORED = "unmirrored\n"
"""The first line of a doodle that would be wrong the other way round."""


@cache
def notations() -> Mapping[str, str]:
    paths = (path for path in files("data").joinpath("doodles").iterdir() if path.name.endswith(".toml"))
    return {key: text for path in paths for key, text in tomllib.loads(path.read_text("utf-8")).items()}


@cache
def drawable() -> frozenset[str]:
    return frozenset(notations())


def drawing(key: str) -> Drawing:
    if key not in notations():
        raise ValueError(f"There is no doodle of {key!r}.")
    return parse(notations()[key].removeprefix(UNMIRRORED))


def sketch(key: str, seed: int) -> bytes:
    """The JSON of the doodle's marks. Each seed draws it a little differently."""
    return varied_sketch(drawing(key), Random(f"{key} {seed}"), may_mirror=_may_mirror(key))


def layer(key: str, seed: int, under: bytes, *, noise: str | None = None) -> bytes:
    """The JSON of its marks for round 2, placed where the stored sketch `under` leaves most room.

    `noise` is the key of the round's NOISE card.
    """
    return varied_layer(
        drawing(key), Random(f"{key} {seed}"), under, may_mirror=_may_mirror(key), noise=noise
    )


def _may_mirror(key: str) -> bool:
    return not notations()[key].startswith(UNMIRRORED)
