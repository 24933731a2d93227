"""The last step of migration 11: drafts of database version 6 and before become marks."""

import logging
from contextlib import suppress

from msgspec import json

from bot.art.stored_drafts import marks_of
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.model import actions
from bot.rules.model.marks import from_json
from bot.rules.model.refusals import Refusal
from bot.rules.model.views import round_key, turn_and_number
from bot.store import drafts, sketches

log = logging.getLogger(__name__)


async def convert(tables: Tables) -> None:
    db, pool = tables.services.db, tables.services.pools.pictures
    for key, strokes, goes in await drafts.old(db):
        turn, number = turn_and_number(key.round)
        first = await sketches.drawn(db, key.game, round_key(turn, 1)) if number == 2 else None
        try:
            marks = from_json(await pool.run(marks_of, strokes, first))
        except Exception:
            log.exception("A drawing of game %s cannot be read, and is left in the database", key.game)
            continue
        if goes and (table := tables.get(key.game)):
            await _note_newer(table, key.round)
        added = (drafts.add(key, id, json.encode(mark)) for id, mark in enumerate(marks, 1))
        await db.write(*added, drafts.delete_old(key))


async def _note_newer(table: Table, key: int) -> None:
    """If a sketch is sent already, the game has to know that the drawing is newer."""
    with suppress(Refusal, LookupError):
        round_ = table.game.round(key)
        artist = table.game.player(round_.illustrator or 0)
        if artist and not round_.pending:
            await table.act(actions.SaveDraft(artist.person.id, key, artist.swapped))
