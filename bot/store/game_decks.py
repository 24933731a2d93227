"""A game's copy of the server's own decks, which the server may change or remove while it is played."""

from collections.abc import Sequence

import msgspec

from bot.rules.model.cards import Message
from bot.store.database import Database, Statement


def save(game: str, name: str, cards: Sequence[Message]) -> Statement:
    return Statement("INSERT INTO game_decks VALUES (?, ?, ?)", (game, name, msgspec.json.encode(cards)))


async def load(db: Database, game: str) -> dict[str, tuple[Message, ...]]:
    rows = await db.read("SELECT name, cards FROM game_decks WHERE game = ?", game)
    return {name: msgspec.json.decode(cards, type=tuple[Message, ...]) for name, cards in rows}
