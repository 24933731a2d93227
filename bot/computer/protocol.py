"""What the bot and the model's process say to each other: one line of JSON, and one in reply."""

from msgspec import Struct


class Look(Struct, frozen=True, tag=True):
    picture: bytes
    candidates: tuple[tuple[str, ...], ...]
    best: int


class Learn(Struct, frozen=True, tag=True):
    key: str


class Reply(Struct, frozen=True):
    guesses: tuple[tuple[str, ...], ...] = ()
    fault: str | None = None
