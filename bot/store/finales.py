"""Stores a finished game for its last screen. Its sketches stay for as long as its state does."""

from typing import NamedTuple

from msgspec import json

from bot.rules.model.state import Game
from bot.rules.model.views import ScoreCard
from bot.store.database import Database, Statement

KEPT_SECONDS = 15 * 60


class Stored(NamedTuple):
    guild: int
    channel: int
    expires: float
    rematch: str | None
    """The id of the game that followed it."""
    scores: ScoreCard
    game: Game | None
    """None if only the scores are kept."""


def save(game: Game, scores: ScoreCard, now: float) -> Statement:
    """Of a game that someone has asked to be forgotten in, only the scores are kept."""
    state = None if game.forgotten else json.encode(game)
    values = game.id, game.guild, game.channel, now, json.encode(scores), state
    return Statement("INSERT OR REPLACE INTO finales VALUES (?, ?, ?, ?, NULL, ?, ?)", values)


def correct(game: Game, scores: ScoreCard) -> Statement:
    """What has been deleted does not come back."""
    return Statement(
        "UPDATE finales SET scores = ?, state = ? WHERE game = ? AND state IS NOT NULL",
        (json.encode(scores), json.encode(game), game.id),
    )


def keep_only(game: str, scores: ScoreCard) -> Statement:
    return Statement(
        "UPDATE finales SET scores = ?, state = NULL WHERE game = ?", (json.encode(scores), game)
    )


def note_rematch(game: str, rematch: str) -> Statement:
    return Statement("UPDATE finales SET rematch = ? WHERE game = ?", (rematch, game))


def delete(game: str) -> Statement:
    return Statement("DELETE FROM finales WHERE game = ?", (game,))


def delete_old(now: float) -> Statement:
    return Statement("DELETE FROM finales WHERE ended <= ?", (now - KEPT_SECONDS,))


async def read(db: Database, game: str, now: float) -> Stored | None:
    sql = "SELECT guild, channel, ended, rematch, scores, state FROM finales WHERE game = ? AND ended > ?"
    rows = await db.read(sql, game, now - KEPT_SECONDS)
    if not rows:
        return None
    guild, channel, ended, rematch, scores, state = rows[0]
    kept = state and json.decode(state, type=Game)
    return Stored(guild, channel, ended + KEPT_SECONDS, rematch, json.decode(scores, type=ScoreCard), kept)


async def may_name(db: Database, user: int) -> list[str]:
    """The games whose JSON has the digits of this id somewhere."""
    sql = "SELECT game FROM finales WHERE instr(CAST(scores AS TEXT), ?1) OR instr(CAST(state AS TEXT), ?1)"
    return [game for (game,) in await db.read(sql, str(user))]


async def expiries(db: Database) -> list[float]:
    return [ended + KEPT_SECONDS for (ended,) in await db.read("SELECT ended FROM finales")]
