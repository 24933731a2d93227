"""Cuts a drawing down to what shows in the finished sketch. Only that is kept, and replayed to others.

Without this, a replay would publish what its artist had erased or painted over. Whatever is cut out
wrongly costs little, since every replay ends on the finished sketch.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean

from bot.art.marks import is_busy, path, topmost, visible
from bot.rules.model.marks import SIDE, Fill, Mark, Stroke, Tool, length

_SPACING, _MOST_SAMPLES = 6, 8000
"""A mark is looked at every few pixels, and more sparsely in a long drawing."""
_CROSSING = 36
"""A stroke stays in one piece where no more than this many pixels of it are covered."""
_WIDEST = 200
_MOST_LOST = 0.15
"""The share of a fill's outline that may be gone."""
_AROUND = (0, *(reach * 1j**turn for reach in (3, 14) for turn in range(4)))
"""Far enough to look past a line that is drawn along the edge of a fill."""


def remaining(marks: Sequence[Mark]) -> list[Stroke | Fill]:
    """Nothing is left of an extremely busy drawing, which then fades in like an upload."""
    drawn = visible(marks)
    if is_busy(drawn):
        return []
    finished, filled = _Finished(drawn), False
    kept: list[Stroke | Fill] = []
    for number, mark in enumerate(drawn, 1):
        if isinstance(mark, Fill):
            if finished.has_shape_of(mark):
                kept.append(mark)
                filled = True
        elif filled or _colour(mark):  # Strokes are cut already, so an eraser matters only on a fill.
            kept += finished.stretches(mark, number)
    return kept


class _Finished:
    """The finished drawing. Its marks are numbered from 1, and 0 stands for the paper."""

    def __init__(self, marks: Sequence[Stroke | Fill]) -> None:
        self._topmost = memoryview(topmost(marks).tobytes()).cast("i")
        self._colours = [None, *map(_colour, marks)]
        self._fills = {number for number, mark in enumerate(marks, 1) if isinstance(mark, Fill)}
        self._spacing = max(_SPACING, sum(map(length, marks)) / _MOST_SAMPLES)

    def stretches(self, stroke: Stroke, number: int) -> list[Stroke]:
        """Those of a stroke that can be seen."""
        corners, widths = zip(*path(stroke), strict=True)
        width = min(_WIDEST, round(fmean(widths)))
        samples = groupby(_along(corners, self._spacing), lambda sample: self._shows(number, width, *sample))
        runs = [(shown, [point for point, _ in run]) for shown, run in samples]
        if not any(shown for shown, _ in runs):
            return []
        stretches: list[list[complex]] = [[]]
        for shown, points in runs:
            if shown or len(points) * self._spacing <= _CROSSING:
                stretches[-1] += points
            else:
                stretches.append([])
        if len(stretches) == 1:
            return [stroke]
        tool = Tool.PEN if _colour(stroke) else Tool.ERASER
        return [Stroke(tool, stroke.colour, width, _flat(points)) for points in stretches if points]

    def has_shape_of(self, fill: Fill) -> bool:
        """Whether its outline is still an edge of its colour. If not, it would show a shape that is gone.

        The sheet's border tells of no shape, so there it is enough that the colour shows somewhere.
        """
        colour, seen, edges = _colour(fill), False, []
        for ring in fill.outline:
            corners = list(map(complex, ring[::2], ring[1::2]))
            for point, _ in _along([*corners, corners[0]], self._spacing):
                near = {self._colours[self._top(point + step)] == colour for step in _AROUND}
                seen |= True in near
                if 0 < point.real < SIDE and 0 < point.imag < SIDE:
                    edges.append(len(near) == 2)
        return seen and edges.count(False) <= _MOST_LOST * len(edges)

    def _shows(self, number: int, width: int, point: complex, heading: complex) -> bool:
        """A stroke is lost under later marks, and in a fill of its own colour."""
        inside, outside = heading * 0.35j * width, heading * 1j * (width / 2 + 4)
        if self._top(point) > number and max(self._top(point + inside), self._top(point - inside)) > number:
            return False
        if not self._fills:
            return True
        beside = {self._top(point + outside), self._top(point - outside)}
        return not (beside & self._fills and all(self._colours[n] == self._colours[number] for n in beside))

    def _top(self, point: complex) -> int:
        x, y = int(point.real), int(point.imag)
        if not (0 <= x < SIDE and 0 <= y < SIDE):
            x, y = min(SIDE - 1, max(0, x)), min(SIDE - 1, max(0, y))
        return self._topmost[y * SIDE + x]


def _colour(mark: Stroke | Fill) -> str | None:
    """None for an eraser."""
    return None if isinstance(mark, Stroke) and mark.tool is Tool.ERASER else mark.colour.lower()


def _along(corners: Sequence[complex], spacing: float) -> Iterator[tuple[complex, complex]]:
    """Evenly spaced points on a path, each with the path's direction there."""
    ahead, heading = 0.0, 1 + 0j
    for start, end in pairwise(corners):
        if distance := abs(end - start):
            heading, count = (end - start) / distance, math.ceil((distance - ahead) / spacing)
            yield from ((start + heading * (ahead + step * spacing), heading) for step in range(count))
            ahead += count * spacing - distance
    yield corners[-1], heading


def _flat(points: Sequence[complex]) -> tuple[int, ...]:
    """A large circle can reach further beyond the sheet than a point may."""
    numbers = (number for point in points for number in (point.real, point.imag))
    return tuple(min(2 * SIDE, max(-SIDE, round(number))) for number in numbers)
