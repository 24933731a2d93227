"""What the "on the hand" NOISE cards allow. The page keeps to the rule, and the bot checks it too."""

import math
from itertools import pairwise

from msgspec import Struct

from bot.rules.model.cards import Noise
from bot.rules.model.marks import SIDE, Clear, Fill, Mark, Stroke

FILL = "fill"
INK_SLACK = 1.02
"""The page rounds its points, so it may measure a line a little differently."""


class PenRule(Struct, frozen=True):
    """The defaults are drawing with no card in the way."""

    tools: tuple[str, ...] = ("pen", "line", "circle", FILL, "eraser")
    take_backs: bool = True
    """Whether Undo and Clear work."""
    strokes: int | None = None
    ink: int | None = None
    """In pixels that the pen travels. Putting it down costs its width too, or dots would be free."""
    dots: bool = False
    """Every stroke is a single point."""
    size: int | None = None
    """The only width, which pressure does not change either."""
    # Marks cannot show whether the rest were kept to, so only the page enforces them.
    taps: bool = True
    """Whether a touch that goes nowhere leaves a dot."""
    blind: bool = False
    mirror: bool = False
    tremor: int = 0
    """In pixels."""

    def allows(self, mark: Mark, *, strokes_before: int, ink_before: float) -> bool:
        if isinstance(mark, Clear):
            return self.take_backs
        if isinstance(mark, Fill):
            return FILL in self.tools
        return (
            mark.tool in self.tools
            and (self.strokes is None or strokes_before < self.strokes)
            and (self.ink is None or ink_before + self.ink_of(mark) <= self.ink * INK_SLACK)
            and (not self.dots or len(mark.points) == 2)
            and (self.size is None or (mark.size == self.size and not mark.pressure))
        )

    def ink_of(self, mark: Mark) -> float:
        """0 unless ink is counted."""
        if self.ink is None or not isinstance(mark, Stroke):
            return 0
        points = zip(mark.points[::2], mark.points[1::2], strict=True)
        return mark.size + sum(math.dist(start, end) for start, end in pairwise(points))


# Where a card takes the eraser away, that is because it could carve the shapes which the card forbids.
_RULES = {
    "one-line": PenRule(("pen",), take_backs=False, strokes=1, taps=False),
    "five-strokes": PenRule(("pen",), take_backs=False, strokes=5),
    "straight-lines": PenRule(("line", FILL)),
    "circles": PenRule(("circle", FILL)),
    "dots": PenRule(("pen",), dots=True),
    "eyes-closed": PenRule(("pen", "eraser"), blind=True),
    "mirror-pen": PenRule(mirror=True),
    "shaky-hand": PenRule(("pen", FILL, "eraser"), tremor=17),
    "running-dry": PenRule(("pen",), take_backs=False, ink=4 * SIDE),
    "fat-marker": PenRule(("pen", "line", "circle"), size=72),
    "no-take-backs": PenRule(("pen", "line", "circle"), take_backs=False),
}


def pen_rule(noise: Noise | None) -> PenRule:
    return _RULES.get(noise.key if noise else "", PenRule())
