"""The messages between the bot and the model's process. Each request and reply is one line of JSON."""

from msgspec import Struct


class Look(Struct, frozen=True, tag=True):
    picture: bytes
    candidates: tuple[tuple[str, ...], ...]
    noise: str | None
    best: int


class Learn(Struct, frozen=True, tag=True):
    key: str


class Reply(Struct, frozen=True):
    guesses: tuple[tuple[str, ...], ...] = ()
    fault: str | None = None
