"""The rows of the table that the benchmark prints."""

from itertools import combinations
from math import ceil
from statistics import median
from typing import NamedTuple

FLAT = 0.01
"""Of the memory in use, a minute."""
STRETCH = 10
LEAST_SECONDS = 4 * STRETCH
"""A trend takes two stretches in the second half."""


class Row(NamedTuple):
    measure: str
    target: str
    result: str
    holds: bool | None = None
    """None for a figure that has no target."""


def percentile(values, part):
    """The nearest rank, which is always a value that was measured."""
    return sorted(values)[ceil(part * len(values)) - 1]


def ratio_row(measure, seconds, baseline, of, *, most):
    result = f"{seconds / baseline:.1f} times: {1000 * seconds:.1f} ms against {1000 * baseline:.1f} ms"
    return Row(measure, f"within {most} times {of}", result, seconds <= most * baseline)


def growth(samples):
    """Bytes a minute, from one sample a second.

    It is the Theil-Sen slope through the medians of stretches, so that no single picture or album tilts it.
    """
    levels = list(enumerate(_medians(samples, STRETCH)))
    slope = median((later - earlier) / (j - i) for (i, earlier), (j, later) in combinations(levels, 2))
    return slope * 60 / STRETCH


def _medians(samples, size):
    return [median(samples[at : at + size]) for at in range(0, len(samples) - size + 1, size)]


def memory_rows(peak, samples):
    """Bounded caches fill in the first half, so flatness is judged on the second."""
    settled = samples[len(samples) // 2 :]
    trend, level = growth(settled), median(settled)
    minutes = ", ".join(f"{each / 1e6:.0f}" for each in _medians(samples, min(60, len(samples))))
    return [
        Row("Peak memory, with the workers", "under 450 MB", f"{peak / 1e6:.0f} MB", peak < 450e6),
        Row(
            "Memory's trend in the second half",
            f"at most {FLAT:.0%} a minute",
            f"{trend / level:+.1%}: {trend / 1e6:+.1f} MB a minute at {level / 1e6:.0f} MB",
            trend <= FLAT * level,
        ),
        Row("  median of each minute", "", f"{minutes} MB"),
    ]


def print_table(rows):
    verdicts = {True: "yes", False: "NO", None: ""}
    lines = [("Measure", "Target", "Result", "Holds"), *((*row[:3], verdicts[row.holds]) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
