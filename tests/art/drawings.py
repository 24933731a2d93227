"""A usual drawing, and the costliest ones that keep within the bounds."""

import math
from itertools import accumulate
from random import Random

from bot.rules.model.marks import MAX_LENGTH, MAX_MARKS, MAX_POINTS, SIDE, Fill, Stroke, Tool, length

WHOLE_SHEET = (0, 0, SIDE, 0, SIDE, SIDE, 0, SIDE)
COLOURS = ("#22223B", "#E63946", "#2A9D8F", "#FAD02C")


def flat(points):
    return tuple(round(number) for point in points for number in (point.real, point.imag))


def ring(centre, radius, count):
    return flat(centre + radius * 1j ** (4 * step / count) for step in range(count))


def usual():
    """Thirty wandering strokes of a hundred points, and three fills."""
    rng, marks = Random(0), []
    for number in range(30):
        headings = accumulate((rng.gauss(0, 0.1) for _ in range(98)), initial=rng.uniform(0, 4))
        start = complex(rng.uniform(250, 770), rng.uniform(250, 770))
        points = accumulate((4 * 1j**heading for heading in headings), initial=start)
        marks.append(Stroke(Tool.PEN, COLOURS[number % 2], (6, 13, 30)[number % 3], flat(points)))
    return [*marks, *(Fill(COLOURS[2], (ring(at * (1 + 1j), 120, 100),)) for at in (250, 500, 750))]


def zigzag(count, reach, *, tool=Tool.PEN, size=200, pressure=False):
    points = flat(complex(100 + step % 800, 12 + step % 2 * reach) for step in range(count))
    return Stroke(tool, COLOURS[0], size, points, (100,) * count if pressure else ())


def most(mark):
    return [mark] * min(MAX_MARKS - 1, MAX_LENGTH // length(mark))


def comb():
    """Hundreds of teeth, beside an edge that changes in every row."""
    teeth = (number for x in range(0, 560, 2) for number in (x, 0, x, SIDE, x + 1, SIDE, x + 1, 0))
    return Fill(COLOURS[1], (tuple(teeth), (910, 0, 1000, 0, 1020, SIDE)))


def many_colours():
    return [Stroke(Tool.LINE, f"#{8000 * n:06x}", 200, (0, n // 2, 1000, n // 2)) for n in range(MAX_MARKS)]


STEP = math.floor(MAX_LENGTH / MAX_POINTS) - 2
FILL = Fill(COLOURS[3], (WHOLE_SHEET,))
COSTLY = {
    "fat lines of many colours": many_colours,
    "fills of the whole sheet": lambda: most(FILL),
    "slanting fills": lambda: most(Fill(COLOURS[1], ((0, 0, SIDE, SIDE, 0, 9),))),
    "combs": lambda: most(comb()),
    "comb, at the finest scale": lambda: [comb()],
    "large circles": lambda: most(Stroke(Tool.CIRCLE, COLOURS[0], 200, (512, 512, 512, 900))),
    "zigzag across the sheet": lambda: [zigzag(MAX_LENGTH // 1002, 1000)],
    "zigzag of every point": lambda: [zigzag(MAX_POINTS, STEP)],
    "the same with pressure": lambda: [zigzag(MAX_POINTS, STEP, pressure=True)],
    "the same, erasing a fill": lambda: [FILL, zigzag(MAX_POINTS - 4, STEP, tool=Tool.ERASER)],
    "thin eraser, at the finest scale": lambda: [FILL, zigzag(31_000, 16, tool=Tool.ERASER, size=1)],
    "fat zigzag, at the finest scale": lambda: [zigzag(2900, 200)],
    "thin eraser, busy but smoothed": lambda: [FILL, zigzag(59_000, 22, tool=Tool.ERASER, size=1)],
    "fat zigzag, busy but smoothed": lambda: [zigzag(7400, 200)],
}
