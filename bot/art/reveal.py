"""A turn that is over."""

from collections.abc import Mapping

from bot.art.picture import Sketch
from bot.art.plain import draw_lines
from bot.rules.views import Story


def draw_reveal(story: Story, sketches: Mapping[int, Sketch]) -> bytes:
    return draw_lines(story.rounds[-1].messages)
