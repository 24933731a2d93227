"""How far a posted sketch is from what the sheet showed."""

from functools import reduce

from PIL import Image, ImageChops, ImageFilter

MOST_UNLIKE = 22
"""Of 255. Renderers smooth edges differently, by up to 17. A fine line that is a pixel too wide makes 25."""


def on_paper(*layers):
    paper = Image.new("RGBA", layers[0].size, "white")
    return reduce(Image.alpha_composite, layers, paper).convert("RGB")


def unlikeness(shown, posted):
    """The greatest difference in the mean colour of any small patch of the two."""
    shown, posted = (picture.convert("RGB").filter(ImageFilter.BoxBlur(4)) for picture in (shown, posted))
    return max(most for _, most in ImageChops.difference(shown, posted).getextrema())
