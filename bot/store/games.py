"""Stores the games in progress, with their queued events and their posts."""

import logging
import secrets
from collections import defaultdict
from enum import StrEnum

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules.model.cards import Message, Noise
from bot.rules.model.state import Game
from bot.rules.model.told import Told
from bot.store.database import Database, Statement

log = logging.getLogger(__name__)

_games = msgspec.json.Decoder(Game)
_events: msgspec.json.Decoder[Told] = msgspec.json.Decoder(Told)


class Queued(Struct, frozen=True):
    number: int
    event: Told
    nonce: str = field(default_factory=lambda: secrets.token_hex(10))
    """It is random because a restored backup reuses event numbers. Discord allows 25 characters."""


class Standing(StrEnum):
    LIVE = "live"
    STALE = "stale"
    """The game has moved on, but the post has not yet been edited to remove its timer."""
    CLOSED = "closed"


class Posted(Struct, frozen=True):
    number: int
    channel: int
    message: int
    standing: Standing
    event: Told


class StoredGame(Struct):
    game: Game
    events: int
    updated: float
    outbox: list[Queued]
    open_posts: list[Posted]


class _SharedCards:
    """Lets loaded games share equal cards, because decks take up most of a game's memory."""

    def __init__(self) -> None:
        self._messages: dict[Message, Message] = {}
        self._noise: dict[Noise, Noise] = {}

    def share(self, game: Game) -> Game:
        return replace(
            game,
            messages=tuple(self._messages.setdefault(card, card) for card in game.messages),
            noise=tuple(self._noise.setdefault(card, card) for card in game.noise),
        )


async def load(db: Database) -> list[StoredGame]:
    """Returns the stored games. One that cannot be read is logged and left in the file unchanged."""
    # JSON is read as blobs, because one text value that is not UTF-8 would fail the whole query.
    outbox, posts = defaultdict(list), defaultdict(list)
    for game, *row in await db.read(
        "SELECT game, number, CAST(event AS BLOB), nonce FROM outbox ORDER BY game, number"
    ):
        outbox[game].append(row)
    for game, *row in await db.read(
        f"SELECT game, {_POST} FROM posts WHERE standing != ? ORDER BY game, number", Standing.CLOSED
    ):
        posts[game].append(row)
    stored, cards = [], _SharedCards()
    for game, events, updated, state in await db.read(
        "SELECT id, events, updated, CAST(state AS BLOB) FROM games"
    ):
        try:
            queued = [Queued(number, _events.decode(event), nonce) for number, event, nonce in outbox[game]]
            opened = [_posted(*row) for row in posts[game]]
            stored.append(StoredGame(cards.share(_games.decode(state)), events, updated, queued, opened))
        except (msgspec.DecodeError, ValueError, TypeError) as error:
            log.error("Game %s cannot be read and is left out: %s", game, type(error).__name__)
    return stored


def save(game: Game, events: int, now: float) -> Statement:
    return Statement(
        "INSERT INTO games VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET events = excluded.events, updated = excluded.updated, state = excluded.state",
        (game.id, game.guild, events, now, msgspec.json.encode(game)),
    )


def delete(game: str) -> Statement:
    return Statement("DELETE FROM games WHERE id = ?", (game,))


def enqueue(game: str, queued: Queued) -> Statement:
    event = msgspec.json.encode(queued.event)
    return Statement("INSERT INTO outbox VALUES (?, ?, ?, ?)", (game, queued.number, event, queued.nonce))


def dequeue(game: str, number: int) -> Statement:
    return Statement("DELETE FROM outbox WHERE game = ? AND number = ?", (game, number))


def save_post(game: str, post: Posted) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)",
        (game, post.number, post.channel, post.message, post.standing, msgspec.json.encode(post.event)),
    )


async def posts(db: Database, game: str) -> list[Posted]:
    return [_posted(*row) for row in await db.read(f"SELECT {_POST} FROM posts WHERE game = ?", game)]


_POST = "number, channel, message, standing, CAST(event AS BLOB)"


def _posted(number: int, channel: int, message: int, standing: str, event: bytes) -> Posted:
    return Posted(number, channel, message, Standing(standing), _events.decode(event))
