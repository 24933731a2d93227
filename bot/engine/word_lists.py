"""Making a server's deck from a word list, and making it again when the list is to be read another way."""

import asyncio
import secrets
from typing import NamedTuple

from msgspec.structs import replace

from bot.decks.doubts import Choices, Meaning, Question
from bot.decks.load import Deck, read_deck
from bot.engine.services import Services
from bot.language import current
from bot.rules.judge import detect
from bot.rules.model.cards import UNKNOWN_LANGUAGE
from bot.store import decks
from bot.store.decks import Judging, Source


class Added(NamedTuple):
    name: str
    deck: Deck
    judged: Judging
    source: Source
    choices: Choices


async def add(
    services: Services,
    guild: int,
    name: str,
    data: bytes,
    filename: str,
    *,
    language: str | None,
    exact: bool | None,
    cut_at: int | None,
) -> Added | None:
    """Returns None if the server has no room for another deck."""
    # A deck that replaces another is most likely the same list, put right.
    before = (await decks.judging(services.db, guild)).get(name) or Judging(UNKNOWN_LANGUAGE)
    language = language or (None if before.language == UNKNOWN_LANGUAGE else before.language)
    deck = await asyncio.to_thread(read_deck, data, filename, language=language)
    guessed = None if language else await _language_of(services, deck)
    source = Source(secrets.token_hex(6), filename, language, cut_at, _side(deck), guessed)
    judged = Judging(language or guessed or UNKNOWN_LANGUAGE, before.exact if exact is None else exact)
    kept = [decks.keep_source(guild, name, source, data, services.clock.now())] if deck.doubts else []
    if not await decks.save(services.db, guild, name, deck.cards, judged, *kept):
        return None
    return Added(name, deck, judged, source, {})


async def read_again(services: Services, guild: int, source_id: str, choices: Choices) -> Added | None:
    """None if the list is gone. Raises `UnusableDeck`, and changes nothing, if this reading gives no deck."""
    db, now = services.db, services.clock.now()
    if not (found := await decks.source(db, guild, source_id, now)):
        return None
    name, judged, source, data = found
    deck = await asyncio.to_thread(
        read_deck, data, source.filename, language=source.language, choices=choices
    )
    # A language that a user chose applies only to that side of the list. The other may be a translation.
    named = source.named | ({source.side: judged.language} if judged.language != source.guessed else {})
    side = _side(deck)
    guessed = None if side in named else await _language_of(services, deck)
    source = replace(source, side=side, guessed=guessed, named=named)
    judged = judged._replace(language=guessed or named[side])
    await db.write(*decks.reread(guild, deck.cards, judged.language, source))
    return (
        Added(name, deck, judged, source, choices) if await decks.source(db, guild, source_id, now) else None
    )


async def _language_of(services: Services, deck: Deck) -> str:
    return deck.language or await asyncio.to_thread(detect, deck.cards, current().code)


def _side(deck: Deck) -> str:
    """Names the column, and the side of any mark, that the cards are from."""
    return " ".join(
        f"{doubt.question}={doubt.chosen}"
        for doubt in deck.doubts
        if doubt.question is Question.COLUMN or doubt.chosen == Meaning.AFTER
    )
