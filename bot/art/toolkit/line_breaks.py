"""Finds where a line of text may break. Each position is the number of characters before the break."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate

from bot.art.toolkit.fonts import JAPANESE

_NEVER_FIRST = (
    "、。，．・：；？！ー〜～…々ゝゞヽヾ）」』】〉》％!?:;,.)»%"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
)
_NEVER_LAST = "（「『【〈《(«"


@lru_cache(maxsize=256)
def between_words(text: str) -> tuple[int, ...]:
    """A line may break at spaces and hyphens. Japanese has neither, and may break between phrases."""
    places = {found.end() for found in re.finditer(r" |(?<=\S)[-・、。]", text)}
    if JAPANESE.search(text):
        ends = accumulate(map(len, _japanese_parser()(text)))
        places.update(at for at in ends if beside_japanese(text, at))
    return tuple(at for at in sorted(places) if _allowed(text, at))


def between_letters(text: str) -> tuple[int, ...]:
    return tuple(at for at in range(1, len(text)) if _allowed(text, at))


def beside_japanese(text: str, at: int) -> bool:
    return bool(JAPANESE.search(text[at - 1 : at + 1]))


def _allowed(text: str, at: int) -> bool:
    return at < len(text) and text[at] not in _NEVER_FIRST and text[at - 1] not in _NEVER_LAST


@cache
def _japanese_parser() -> Callable[[str], list[str]]:
    import budoux  # Most bots never see Japanese.

    return budoux.load_default_japanese_parser().parse
