"""The sketches of each server's daily, with what their receivers made of them."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import json

from bot.rules.daily.pool import KEPT_FOR, OPEN_FOR, RECEIVERS, fingerprint
from bot.rules.model.cards import Message, Noise
from bot.rules.model.daily import PoolSketch, PoolTurn, Reception
from bot.rules.model.round_state import Guessed, Round
from bot.rules.model.views import Outcome, Person
from bot.store.database import Database, Statement

SHORTLIST = 24
"""In the days for which a sketch is open, a visitor sees fewer turns than this."""

_CARDS = json.Decoder(tuple[tuple[Message, ...], Noise | None])
_PERSON = json.Decoder(Person)
_GUESSES = json.Decoder(tuple[Guessed, ...])
_AMONG = "IN (SELECT value FROM json_each(?))"


# Reading


async def first_in_line(db: Database, guild: int, now: float) -> list[PoolTurn]:
    """Enough of the open turns for the rules to choose from, however large the pool is."""
    return await _turns(
        db,
        "SELECT turn FROM daily_sketches AS own INDEXED BY daily_sketches_in_line "
        "WHERE guild = ? AND NOT closed AND NOT held AND NOT told AND taken_by IS NULL "
        "AND receivers IN (SELECT value FROM json_each(?)) AND sent > ? "
        "AND NOT (SELECT held FROM daily_sketches WHERE id = own.turn) ORDER BY receivers, sent LIMIT ?",
        guild,
        _list(range(RECEIVERS)),
        now - OPEN_FOR,
        SHORTLIST,
    )


async def with_sketches(db: Database, ids: Collection[str]) -> list[PoolTurn]:
    return await _turns(db, f"SELECT turn FROM daily_sketches WHERE id {_AMONG}", _list(ids))


async def untold(db: Database, guild: int) -> list[PoolTurn]:
    return await _turns(db, "SELECT turn FROM daily_sketches WHERE guild = ? AND NOT told", guild)


async def with_news_for(db: Database, guild: int, user: int) -> list[PoolTurn]:
    sql = "SELECT turn FROM daily_sketches WHERE guild = ? AND artist = ? AND news > news_read"
    return await _turns(db, sql, guild, user)


async def seen_by(db: Database, guild: int, user: int) -> list[PoolTurn]:
    return await _turns(
        db,
        "SELECT turn FROM daily_sketches WHERE guild = ?1 AND artist = ?2 UNION "
        "SELECT turn FROM daily_receptions AS r JOIN daily_sketches ON id = sketch "
        "WHERE r.guild = ?1 AND user = ?2",
        guild,
        user,
    )


async def pictures(db: Database, sketch: str) -> tuple[bytes, bytes] | None:
    """A sketch as it was drawn, and as it is received."""
    rows = await db.read(
        "SELECT drawn, coalesce(received, drawn) FROM daily_pictures WHERE sketch = ?", sketch
    )
    return rows[0] if rows else None


async def _turns(db: Database, which: str, *values: object) -> list[PoolTurn]:
    """Reads whole turns in one query, so that no write comes between their parts. The oldest is first."""
    rows = await db.read(
        "SELECT s.turn, s.id, artist.person, s.cards, s.sent, s.closed, s.held, s.news, "
        "taker.person, s.told, s.fingerprints, receiver.person, r.outcome, r.guesses, r.applauded "
        "FROM daily_sketches AS s "
        "JOIN daily_members AS artist ON artist.guild = s.guild AND artist.user = s.artist "
        "LEFT JOIN daily_members AS taker ON taker.guild = s.guild AND taker.user = s.taken_by "
        "LEFT JOIN daily_receptions AS r ON r.sketch = s.id "
        "LEFT JOIN daily_members AS receiver ON receiver.guild = r.guild AND receiver.user = r.user "
        f"WHERE s.turn IN ({which}) ORDER BY s.id != s.turn, s.sent, r.began",
        *values,
    )
    receptions, sketches, turns = defaultdict(list), defaultdict(list), {}
    for _, id, *_, person, outcome, guesses, applauded in rows:
        if person:
            receptions[id].append(
                Reception(
                    _PERSON.decode(person),
                    outcome and Outcome(outcome),
                    _GUESSES.decode(guesses),
                    bool(applauded),
                )
            )
    for turn, id, artist, cards, sent, closed, held, news, taker, told, prints, *_ in {
        r[1]: r for r in rows
    }.values():
        messages, noise = _CARDS.decode(cards)
        sketches[turn].append(
            PoolSketch(
                id,
                _PERSON.decode(artist),
                messages,
                noise,
                sent,
                tuple(receptions[id]),
                bool(closed),
                bool(held),
                news,
            )
        )
        if id == turn:
            turns[turn] = taker and _PERSON.decode(taker), bool(told), tuple(json.decode(prints))
    return [PoolTurn(tuple(sketches[turn]), *facts) for turn, facts in turns.items()]


# A visit's part


def add(guild: int, visit: str, round_: Round, first: str | None, now: float) -> list[Statement]:
    """Takes in what a visitor drew. A round 2 is dropped if its `first` sketch is no longer there."""
    cards = json.encode((round_.messages, round_.noise))
    return [
        Statement(
            "INSERT INTO daily_sketches (id, turn, guild, artist, cards, sent) "
            "SELECT ?1, coalesce(?2, ?1), ?3, ?4, ?5, ?6 "
            "WHERE ?2 IS NULL OR EXISTS (SELECT 1 FROM daily_sketches WHERE id = ?2)",
            (visit, first, guild, round_.illustrator, cards, now),
        ),
        Statement(
            "INSERT INTO daily_pictures SELECT id, drawn, received, marks "
            "FROM sketches JOIN daily_sketches ON id = game WHERE game = ? AND round = ?",
            (visit, round_.key),
        ),
        *([_note_news(first)] if first else []),
    ]


def lend(sketch: str, game: str, key: int) -> Statement:
    """Copies a sketch's pictures into a game, where it is read like any other."""
    return Statement(
        "INSERT INTO sketches (game, round, drawn, received, marks) "
        "SELECT ?, ?, drawn, received, marks FROM daily_pictures WHERE sketch = ?",
        (game, key, sketch),
    )


def begin_reception(sketch: str, user: int, now: float) -> Statement:
    return Statement(
        "INSERT INTO daily_receptions (sketch, guild, user, began) "
        "SELECT id, guild, ?, ? FROM daily_sketches WHERE id = ?",
        (user, now, sketch),
    )


def end_reception(round_: Round) -> list[Statement]:
    return [
        Statement(
            "UPDATE daily_receptions SET outcome = ?, guesses = ? WHERE sketch = ? AND user = ?",
            (round_.outcome, json.encode(round_.guesses), round_.origin, round_.receivers[0]),
        ),
        _note_news(round_.origin),
    ]


def drop_reception(sketch: str, user: int) -> Statement:
    return Statement("DELETE FROM daily_receptions WHERE sketch = ? AND user = ?", (sketch, user))


def applaud(sketch: str, user: int) -> list[Statement]:
    sql = "UPDATE daily_receptions SET applauded = 1 WHERE sketch = ? AND user = ?"
    return [Statement(sql, (sketch, user)), _note_news(sketch)]


def take(first: str, user: int | None) -> Statement:
    """Notes who draws a turn's round 2, or that nobody does after all."""
    return Statement("UPDATE daily_sketches SET taken_by = ? WHERE id = ?", (user, first))


def note_read(sketch: str, artist: int, news: int) -> Statement:
    sql = "UPDATE daily_sketches SET news_read = ? WHERE id = ? AND artist = ?"
    return Statement(sql, (news, sketch, artist))


def _note_news(sketch: str) -> Statement:
    return Statement("UPDATE daily_sketches SET news = news + 1 WHERE id = ?", (sketch,))


# Ending turns


def note_told(turns: Collection[str]) -> Statement:
    """That is news to an artist whose sketch nobody received, or whose sketch has a round 2 to show."""
    return Statement(
        "UPDATE daily_sketches SET told = 1, news = news + (receivers = 0 OR taken_by IS NOT NULL) "
        f"WHERE turn {_AMONG}",
        (_list(turns),),
    )


def close(sketches: Collection[str]) -> Statement:
    return Statement(f"UPDATE daily_sketches SET closed = 1 WHERE id {_AMONG}", (_list(sketches),))


def delete_finished(guild: int, artist: int | None = None) -> Statement:
    """The turns that are told and whose artists have had their feedback: all, or those of one artist.

    A turn stays while a visit could still report it from its feedback, and while a report holds it.
    """
    whose = "" if artist is None else "AND artist = ?"
    return Statement(
        "DELETE FROM daily_sketches WHERE id IN "
        f"(SELECT turn FROM daily_sketches AS own WHERE guild = ? {whose} "
        "AND told AND NOT EXISTS (SELECT 1 FROM daily_sketches AS s "
        "JOIN daily_members AS m ON m.guild = s.guild AND m.user = s.artist "
        "WHERE turn = own.turn AND (news > news_read OR held OR summary IS NULL)))",
        (guild,) if artist is None else (guild, artist),
    )


def delete_old(before_next_sweep: float) -> Statement:
    return Statement("DELETE FROM daily_sketches WHERE sent <= ?", (before_next_sweep - KEPT_FOR,))


def remove(sketches: Collection[str]) -> list[Statement]:
    """A round 2 goes with its first sketch. A first sketch that loses its round 2 stays closed."""
    ids = (_list(sketches),)
    return [
        Statement(
            "UPDATE daily_sketches SET closed = 1, taken_by = NULL "
            f"WHERE id IN (SELECT turn FROM daily_sketches WHERE id {_AMONG})",
            ids,
        ),
        Statement(f"DELETE FROM daily_sketches WHERE id {_AMONG}", ids),
    ]


def note_seen(sketch: str, user: int) -> Statement:
    """Keeps the sketch's turn from someone who has seen it, although they are not its receiver."""
    return Statement(
        "UPDATE daily_sketches SET fingerprints = json_insert(fingerprints, '$[#]', ?1) "
        "WHERE id = (SELECT turn FROM daily_sketches WHERE id = ?2) "
        "AND ?1 NOT IN (SELECT value FROM json_each(fingerprints))",
        (fingerprint(sketch, user), sketch),
    )


def drop_receptions(guild: int, user: int) -> Statement:
    return Statement("DELETE FROM daily_receptions WHERE guild = ? AND user = ?", (guild, user))


def _list(values: Collection[object]) -> str:
    return json.encode(list(values)).decode()
