"""Finds what players typed in an event. It goes by the type, `Fit`, and so covers any new event too."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.model.events import Event
from bot.rules.model.show_views import BestGuess, Quip
from bot.rules.model.views import Fit, RoundStory

MASK = Fit("•••")
"""Stands for an unfit guess that has to be mentioned, because it was right."""


def typed_in(event: Event) -> tuple[str, ...]:
    """All that an event repeats of what players typed."""
    found: list[str] = []

    def note(text: str) -> Fit:
        found.append(text)
        return MASK

    rewritten(event, note)
    return tuple(text for text in dict.fromkeys(found) if text and text != MASK)


def rewritten(value: Any, change: Callable[[str], Fit]) -> Any:
    """Change each typed text in a value. A wrong guess that becomes the mask is left out."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, tuple):
        items = (rewritten(item, change) for item in value)
        return tuple(item for item in items if not (isinstance(item, Quip) and item.said.text == MASK))
    if not isinstance(value, Struct):
        return value
    changes = {name: rewritten(getattr(value, name), change) for name in fields_with_words(type(value))}
    value = replace(value, **changes) if changes else value
    if isinstance(value, BestGuess) and value.said.text == MASK:
        return None
    return _without_masked_misses(value) if isinstance(value, RoundStory) else value


def _without_masked_misses(told: RoundStory) -> RoundStory:
    wrong = tuple(said for said in told.wrong if said.text != MASK)
    sealed = tuple(guess for guess in told.sealed if guess.right or guess.text != MASK)
    return replace(told, wrong=wrong, sealed=sealed)


@cache
def fields_with_words(kind: type) -> tuple[str, ...]:
    hints = get_type_hints(kind)
    return tuple(name for name, hint in hints.items() if _holds_words(hint))


def _holds_words(hint: Any) -> bool:
    if isinstance(hint, type) and issubclass(hint, Struct):
        return bool(fields_with_words(hint))
    return hint is Fit or any(map(_holds_words, get_args(hint)))
