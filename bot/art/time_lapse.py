"""Cuts a drawing's marks into the steps of an animation, within a bound on the work of painting them."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.art.marks import path
from bot.rules.model.marks import SIDE, Fill, Stroke, Tool, length

_SHORTEST, _LONGEST = 8, 48
"""The length of a piece of a stroke, in pixels of the sheet. A fat pen takes longer ones."""
_PACE = 80
"""How far the pen goes in one step, unless the drawing would then take too many."""
_FILL_TIME = 2 * _PACE
_FEWEST_STEPS, _MOST_STEPS = 12, 66
_MOST_EFFORT = 200_000
"""In the units of `_effort`."""
_NEW_COLOUR = 200
"""The effort of finding a colour's place in a full palette."""
_MOST_AREA = 13 * SIDE * SIDE
"""Of all the steps' boxes. A drawing whose steps each cover much of the sheet gets fewer of them."""


class Step(NamedTuple):
    marks: Sequence[Stroke | Fill]
    box: tuple[int, int, int, int]
    """The part of the sheet that they may change. Its sides are even numbers."""


class TimeLapse(NamedTuple):
    steps: list[Step]
    whole: bool
    """False for a drawing so busy that the steps hold only its beginning."""


def time_lapse(marks: Sequence[Stroke | Fill], share: float = 1) -> TimeLapse:
    """`share` is this drawing's part of the time and the work that one animation may take."""
    pieces, colours, effort = [], set[str](), 0.0
    for piece in (piece for mark in marks for piece in _pieces(mark)):
        effort += _effort(piece) + (0 if piece.colour in colours else _NEW_COLOUR)
        colours.add(piece.colour)
        if effort > _MOST_EFFORT * share:
            break
        pieces.append(piece)
    return TimeLapse(_steps(pieces, share) if pieces else [], whole=effort <= _MOST_EFFORT * share)


def _steps(pieces: Sequence[Stroke | Fill], share: float) -> list[Step]:
    times = [0, *accumulate(_FILL_TIME if isinstance(p, Fill) else max(_SHORTEST, length(p)) for p in pieces)]
    boxes = [_box(piece) for piece in pieces]
    count = int(min(_MOST_STEPS * share, max(_FEWEST_STEPS, times[-1] / _PACE)))
    while True:
        steps = []
        for _, group in groupby(
            range(len(pieces)), [time * count // times[-1] for time in times].__getitem__
        ):
            places = list(group)
            left, top, right, bottom = zip(*(boxes[place] for place in places), strict=True)
            box = (min(left), min(top), max(right), max(bottom))
            steps.append(Step([pieces[place] for place in places], box))
        if sum((x1 - x0) * (y1 - y0) for _, (x0, y0, x1, y1) in steps) <= _MOST_AREA * share:
            return steps
        count = count * 4 // 5


def _pieces(mark: Stroke | Fill) -> Iterator[Stroke | Fill]:
    """A stroke as short straight strokes. A fill stays in one piece."""
    if isinstance(mark, Fill):
        yield mark
        return
    tool = Tool.ERASER if mark.tool is Tool.ERASER else Tool.LINE
    points = path(mark)
    start, size = next(points)
    yield Stroke(tool, mark.colour, size, _flat(start, start))
    end = start
    for end, size in points:
        if (distance := abs(end - start)) >= max(_SHORTEST, size / 2):
            count = math.ceil(distance / max(_LONGEST, size))
            step = (end - start) / count
            for number in range(count):
                yield Stroke(
                    tool, mark.colour, size, _flat(start + step * number, start + step * (number + 1))
                )
            start = end
    if end != start:
        yield Stroke(tool, mark.colour, size, _flat(start, end))


def _flat(start: complex, end: complex) -> tuple[int, ...]:
    return round(start.real), round(start.imag), round(end.real), round(end.imag)


def _effort(piece: Stroke | Fill) -> float:
    """About how many microseconds it takes to cut out and paint."""
    if isinstance(piece, Fill):
        effort = 50.0
        for ring in piece.outline:
            for x, y, to_x, to_y in zip(
                ring[::2], ring[1::2], ring[2::2] + ring[:1], ring[3::2] + ring[1:2], strict=True
            ):
                effort += 4 + 1.5 * abs(to_y - y) + 2.5 * min(abs(to_x - x), abs(to_y - y))
        return effort
    return (25 + piece.size / 4) * (2 if piece.tool is Tool.ERASER else 1)


def _box(piece: Stroke | Fill) -> tuple[int, int, int, int]:
    if isinstance(piece, Fill):
        numbers, reach = [number for ring in piece.outline for number in ring], 4
    else:
        numbers, reach = list(piece.points), piece.size // 2 + 4
    across, down = numbers[::2], numbers[1::2]
    left, top = (min(SIDE - 2, max(0, min(each) - reach)) & ~1 for each in (across, down))
    right, bottom = (min(SIDE, max(2, max(each) + reach)) & ~1 for each in (across, down))
    return left, top, right, bottom
