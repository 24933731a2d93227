"""The colours that every picture, post and page shares."""

from typing import NamedTuple

MESSAGE = "#2F6FDE"
NOISE = "#E8590C"
RECEIVER = "#1F9D63"
INK = "#22223B"
PAPER = "#FFF8EC"
GOLD = "#F5B82E"

WHITE = "#FFFFFF"
NIGHT = "#2D2B5F"
"""The backdrop: bluer than any of Discord's dark themes, so that a picture keeps its edges there."""
NIGHT_DOODLE = "#43417F"
NIGHT_SHADOW = "#1B1A3F"
DUSK = "#4A4888"
MOONLIGHT = "#CFCDF2"
"""For secondary text on the backdrop."""
PENCIL = "#66647A"
"""For secondary text on paper."""
MANILA = "#F5EAD3"
CREASE = "#DDCDAA"
FAINT_CREASE = "#E9DBBC"


class Hue(NamedTuple):
    """A colour with the shades that go with it. Small text on paper takes `dark`, for contrast."""

    main: str
    dark: str
    soft: str
    pale: str


BLUE = Hue(MESSAGE, "#1E4FAB", "#C3D8FB", "#DFEAFD")
ORANGE = Hue(NOISE, "#B03F04", "#FFCFAB", "#FFE4CC")
GREEN = Hue(RECEIVER, "#126F44", "#B5E5CA", "#D8F2E2")
YELLOW = Hue(GOLD, "#C48A10", "#FCDF94", "#FFEFC2")
GREY = Hue("#7B7996", "#55536E", "#DCD9E4", "#ECE9F0")

TOKENS = ("#FF9FB2", "#FFD166", "#8FDDB6", "#8EC9FF", "#C9A7FF", "#FFB27A", "#7FE0E0", "#CDE67A", "#F5A9E8")
"""The players' pieces. Pastel, so that none is taken for a deck's colour."""
