"""Every turn of a game."""

from collections.abc import Mapping, Sequence

from bot.art.picture import Sketch
from bot.art.plain import draw_lines
from bot.rules.views import ScoreCard, Story


def album_pages(stories: Sequence[Story]) -> list[Sequence[Story]]:
    return [stories[start : start + 4] for start in range(0, len(stories), 4)]


def draw_album_page(
    stories: Sequence[Story],
    sketches: Mapping[tuple[int, int], Sketch],
    *,
    page: int,
    pages: int,
    scores: ScoreCard,
) -> bytes:
    return draw_lines(message for story in stories for message in story.rounds[-1].messages)
