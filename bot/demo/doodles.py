"""The demo's deck, and what its scripted players draw and guess."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random

import msgspec

from bot.art.doodle import Drawing, draw_layer, draw_sketch, parse

MAX_PEN = 10


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    wrong: tuple[str, ...]
    strokes: str


def deck_file() -> bytes:
    """The demo deck, as the CSV file that a server would upload."""
    return files("data").joinpath("demo", "deck.csv").read_bytes()


def doodle(message: str, seed: int = 0, *, pen: float = 1.0) -> bytes:
    """A 1024 px PNG on white. `pen` scales the line width: 0.3 is a thin pencil, 2.5 a fat marker."""
    if not 0 < pen <= MAX_PEN:
        raise ValueError(f"The pen must be above 0 and at most {MAX_PEN}, not {pen}.")
    return draw_sketch(_drawing(message), Random(f"{message} {seed}"), pen)


def layer(message: str, seed: int = 0, *, over: str | None = None) -> bytes:
    """A 1024 px transparent PNG for round 2, placed where the doodle of `over` leaves most room."""
    under = () if over is None else _drawing(over)
    return draw_layer(_drawing(message), Random(f"{message} {seed}"), under)


def wrong_guesses(message: str) -> tuple[str, ...]:
    """What the doodle might be mistaken for. None is an answer of any card in the deck."""
    return _entry(message).wrong


@cache
def _entries() -> Mapping[str, _Entry]:
    text = files("data").joinpath("demo", "doodles.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, _Entry])


def _entry(message: str) -> _Entry:
    if message not in _entries():
        raise ValueError(f"{message!r} is not a card of the demo deck.")
    return _entries()[message]


@cache
def _drawing(message: str) -> Drawing:
    return parse(_entry(message).strokes)
