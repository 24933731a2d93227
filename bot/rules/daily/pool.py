"""The pool of a server's sketches: who gets which, when one closes, and which turns are told."""

import zlib
from collections.abc import Collection, Iterable

from bot.rules.daily.days import DAY
from bot.rules.model.daily import PoolSketch, PoolTurn
from bot.rules.model.views import Outcome

RECEIVERS = 3
OPEN_FOR = 3 * DAY
RECENT = 3 * DAY
"""Whoever has visited within this time is expected to come again."""
KEPT_FOR = 14 * DAY
TOLD = 12
"""The most turns in a day's post."""
MOST_WHO_SEE = 2 * (1 + RECEIVERS)
"""So many people see one turn. Among more than these, someone has not seen it."""


def fingerprint(sketch: str, user: int) -> int:
    """Keeps a turn from someone who saw it and is no receiver. At 16 bits, it names nobody."""
    return zlib.crc32(f"{sketch} {user}".encode()) % 2**16


def has_seen(turn: PoolTurn, user: int) -> bool:
    return any(
        user == sketch.artist.id
        or any(user == each.who.id for each in sketch.receptions)
        or fingerprint(sketch.id, user) in turn.fingerprints
        for sketch in turn.sketches
    )


def is_open(turn: PoolTurn, now: float) -> bool:
    """Whether its latest sketch takes receivers. The first takes none once a round 2 is dealt."""
    sketch = turn.sketches[-1]
    over = turn.told or sketch.closed or _awaits_round_2(turn)
    return not over and len(sketch.receptions) < RECEIVERS and now < sketch.sent + OPEN_FOR


def is_held(turn: PoolTurn) -> bool:
    """A round 2 is drawn on the first sketch, so a report of that holds both."""
    return any(sketch.held for sketch in turn.sketches)


def held_back(turn: PoolTurn) -> tuple[PoolSketch, ...]:
    """The sketches that nobody may be shown: one that a report holds, and a round 2 that is drawn on it."""
    return tuple(sketch for sketch in turn.sketches if sketch.held or turn.sketches[0].held)


def next_for(user: int, turns: Iterable[PoolTurn], now: float, *, novice: bool = False) -> PoolTurn | None:
    """The turn whose latest sketch a visitor gets: the one with fewest receivers, and then the oldest.

    A `novice` has never had a sketch. Among those with equally few receivers, they get a round 1.
    """

    def place_in_line(turn: PoolTurn) -> tuple[float, ...]:
        sketch = turn.sketches[-1]
        return len(sketch.receptions), novice and len(sketch.messages) > 1, sketch.sent

    allowed = (turn for turn in turns if is_open(turn, now) and not (is_held(turn) or has_seen(turn, user)))
    return min(allowed, key=place_in_line, default=None)


def may_draw_on(turn: PoolTurn, recent: Collection[int]) -> bool:
    """Whether someone who missed its round 1 draws round 2. A turn has only one."""
    taken = turn.told or turn.taken_by or turn.sketches[0].closed or len(turn.sketches) > 1
    return not (taken or is_held(turn)) and not all(has_seen(turn, user) for user in recent)


def closes_at_post(turn: PoolTurn, recent: Collection[int], now: float) -> bool:
    """It has had a receiver, and nobody who is expected could be another."""
    seen = all(has_seen(turn, user) for user in recent)
    return is_open(turn, now) and bool(turn.sketches[-1].receptions) and seen


def is_over(turn: PoolTurn, recent: Collection[int], now: float) -> bool:
    """Whether the day's post ends it, so that its messages are a secret no more.

    One that a report holds waits, so that it can still be told if it is let through.
    """
    guessing = any(each.outcome is None for sketch in turn.sketches for each in sketch.receptions)
    closed = not is_open(turn, now) or closes_at_post(turn, recent, now)
    return closed and not (turn.told or guessing or _awaits_round_2(turn) or is_held(turn))


def showable(turn: PoolTurn) -> tuple[PoolSketch, ...]:
    """Its sketches that a person has received and that no report holds."""
    shown: list[PoolSketch] = []
    for sketch in turn.sketches:
        if sketch.held:
            break
        if sketch.receptions:
            shown.append(sketch)
    return tuple(shown)


def best_first(turns: Iterable[PoolTurn]) -> list[PoolTurn]:
    """The turns that have something to show, by applause. Ties go to the longer story."""

    def interest(turn: PoolTurn) -> tuple[int, ...]:
        receptions = [each for sketch in showable(turn) for each in sketch.receptions]
        found = sum(each.outcome is Outcome.RECEIVED for each in receptions)
        return sum(each.applauded for each in receptions), len(showable(turn)), found, len(receptions)

    return sorted(filter(showable, turns), key=interest, reverse=True)


def _awaits_round_2(turn: PoolTurn) -> bool:
    return turn.taken_by is not None and len(turn.sketches) == 1
