"""Games that ended lately: where their pictures were posted, and how they came out."""

import msgspec
from msgspec import Struct

from bot.rules.model.state import Game
from bot.store.database import Database, Statement
from bot.store.results import REMATCH_DAYS

KEPT_DAYS = REMATCH_DAYS
ALBUM = 0
"""In place of a round, for a post that goes when the album does."""


class Pictured(Struct, frozen=True, array_like=True):
    """A post with pictures."""

    channel: int
    message: int
    rounds: tuple[int, ...] = ()


class Finished(Struct, frozen=True):
    guild: int
    channel: int
    dealer: int | None
    album: tuple[Pictured, ...]
    posts: tuple[Pictured, ...]
    game: Game | None
    """None until its last post is out, and once any of its players has asked to be forgotten."""


def save_album(game: Game, album: list[Pictured], now: float) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO finished (game, guild, channel, dealer, ended, album) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (game.id, game.guild, game.channel, _dealer(game), now, msgspec.json.encode(album)),
    )


def save_posts(game: str, posts: list[Pictured]) -> Statement:
    return Statement("UPDATE finished SET posts = ? WHERE game = ?", (msgspec.json.encode(posts), game))


def save_remains(game: Game) -> Statement:
    state = None if game.forgotten else msgspec.json.encode(game).decode()
    return Statement(
        "UPDATE finished SET state = ?, dealer = ? WHERE game = ?", (state, _dealer(game), game.id)
    )


def _dealer(game: Game) -> int | None:
    return None if game.dealer.id in (*game.kicked, *game.forgotten) else game.dealer.id


async def get(db: Database, game: str) -> Finished | None:
    rows = await db.read(
        "SELECT guild, channel, dealer, album, posts, state FROM finished WHERE game = ?", game
    )
    if not rows:
        return None
    guild, channel, dealer, album, posts, state = rows[0]
    album, posts = (msgspec.json.decode(each, type=tuple[Pictured, ...]) for each in (album, posts))
    return Finished(guild, channel, dealer, album, posts, state and msgspec.json.decode(state, type=Game))


async def naming(db: Database, user: int) -> list[Game]:
    rows = await db.read("SELECT state FROM finished WHERE instr(state, ?) ORDER BY ended", str(user))
    return [msgspec.json.decode(state, type=Game) for (state,) in rows]


def forget(user: int) -> list[Statement]:
    """The albums of their games can still be taken down."""
    return [
        Statement("UPDATE finished SET state = NULL WHERE instr(state, ?)", (str(user),)),
        Statement("UPDATE finished SET dealer = NULL WHERE dealer = ?", (user,)),
    ]


def delete_old(now: float) -> Statement:
    return Statement("DELETE FROM finished WHERE ended <= ?", (now - KEPT_DAYS * 86400,))
