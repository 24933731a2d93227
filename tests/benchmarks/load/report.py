"""The rows of the table that the benchmark prints."""

from math import ceil
from typing import NamedTuple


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


def print_table(rows):
    verdicts = {True: "yes", False: "NO", None: ""}
    lines = [("Measure", "Target", "Result", "Holds"), *((*row[:3], verdicts[row.holds]) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())
