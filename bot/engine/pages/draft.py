"""The drawing on one sheet, which its open pages share and change edit by edit."""

import asyncio
import math
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from msgspec import Raw, json

from bot.engine.pages.protocol import Draw, Extend, Undo
from bot.engine.sketches.sheets import Canvas
from bot.language import WordedError, deferred
from bot.rules.model.marks import MAX_LENGTH, MAX_MARKS, MAX_POINTS, Mark, Stroke, count_points, length
from bot.store import drafts
from bot.store.database import Statement

BACKLOG_SECONDS = 0.005
"""An edit that follows the last one's saving so closely was already waiting behind it."""

_MARKS: json.Decoder[Mark] = json.Decoder(Mark)
_FULL = deferred("This sheet is full. Send it as it is, or undo something.")
_FORBIDDEN = deferred("The NOISE card does not allow that.")
_UNFIT = deferred("That stroke did not arrive whole.")


class EditRefused(WordedError):
    pass


class _Kept(NamedTuple):
    """A mark is kept as JSON, which takes a tenth of the memory of its numbers."""

    json: bytes
    points: int
    length: int
    ink: float


_NOTHING = _Kept(b"", 0, 0, 0)


class Draft:
    def __init__(self, canvas: Canvas) -> None:
        self._db, self._key, self._rule, self._store = canvas
        self._saved_at = -math.inf
        self._marks: dict[int, _Kept] = {}
        self._points = self._length = 0
        self._ink = 0.0
        self._loaded = False
        self._lock = asyncio.Lock()
        self.watchers: set[Callable[[Draw | Extend | Undo], None]] = set()

    async def load(self) -> None:
        async with self._lock:
            if not self._loaded:
                for id, mark in (await drafts.marks(self._db, self._key)).items():
                    self._put(id, self._kept(_MARKS.decode(mark)))
                self._loaded = True

    @property
    def marks(self) -> tuple[tuple[int, Raw], ...]:
        return tuple((id, Raw(kept.json)) for id, kept in self._marks.items())

    async def edit(self, edit: Draw | Extend | Undo) -> None:
        """Stores an edit and tells the watchers. One that has been made before changes nothing."""
        async with self._lock:
            before = self._marks.get(edit.id)
            if isinstance(edit, Undo):
                if before is None:
                    return
                if not self._rule.take_backs:
                    raise EditRefused(_FORBIDDEN)
                await self._save(drafts.remove(self._key, edit.id))
                self._put(edit.id, _NOTHING)
                del self._marks[edit.id]
            else:
                mark = _extended(before, edit) if isinstance(edit, Extend) else None if before else edit.mark
                if mark is None:
                    return
                kept = self._checked(mark, before)
                await self._save((drafts.change if before else drafts.add)(self._key, edit.id, kept.json))
                self._put(edit.id, kept)
            for watcher in self.watchers:
                watcher(edit)

    async def _save(self, change: Statement) -> None:
        """A page that was offline brings many edits at once, which have to be in before the timer ends."""
        await self._store(change, monotonic() - self._saved_at < BACKLOG_SECONDS)
        self._saved_at = monotonic()

    def _checked(self, mark: Mark, replaced: _Kept | None) -> _Kept:
        others = len(self._marks) - (replaced is not None)
        old, kept = replaced or _NOTHING, self._kept(mark)
        if not self._rule.allows(mark, strokes_before=others, ink_before=self._ink - old.ink):
            raise EditRefused(_FORBIDDEN)
        if (
            others >= MAX_MARKS
            or self._points - old.points + kept.points > MAX_POINTS
            or self._length - old.length + kept.length > MAX_LENGTH
        ):
            raise EditRefused(_FULL)
        return kept

    def _put(self, id: int, kept: _Kept) -> None:
        """The totals are kept up as it goes, so that an edit costs no more on a full sheet."""
        old, self._marks[id] = self._marks.get(id, _NOTHING), kept
        self._points += kept.points - old.points
        self._length += kept.length - old.length
        self._ink += kept.ink - old.ink

    def _kept(self, mark: Mark) -> _Kept:
        return _Kept(json.encode(mark), count_points(mark), length(mark), self._rule.ink_of(mark))


def _extended(before: _Kept | None, edit: Extend) -> Stroke | None:
    """None if the stroke has these points already, or has been undone."""
    if before is None or edit.at + len(edit.points) // 2 <= before.points:
        return None
    stroke = _MARKS.decode(before.json)
    if not isinstance(stroke, Stroke) or edit.at > before.points:
        raise EditRefused(_UNFIT)
    known = before.points - edit.at
    try:
        return Stroke(
            stroke.tool,
            stroke.colour,
            stroke.size,
            stroke.points + edit.points[2 * known :],
            stroke.pressure + edit.pressure[known:],
        )
    except ValueError as error:
        raise EditRefused(_UNFIT) from error
