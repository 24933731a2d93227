"""What the "on the hand" NOISE cards allow. The page keeps to the rule, and the bot checks it too."""

from msgspec import Struct

from bot.rules.model.cards import Noise
from bot.rules.model.marks import SIDE

FILL = "fill"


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
