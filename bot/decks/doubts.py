"""The questions that an ambiguous list raises, and the wording of their possible answers."""

from collections.abc import Mapping
from enum import StrEnum, auto

from msgspec import Struct

from bot.language import _


class Question(StrEnum):
    """Posted buttons hold their choices in this order, so a new one goes at the end."""

    COLUMN = auto()
    TOP = auto()
    HEADINGS = auto()
    DASH = auto()
    BAR = auto()
    COMMA = auto()
    SLASH = auto()
    SPACE = auto()
    ENCODING = auto()


class Meaning(StrEnum):
    """What a dash, bar, comma, slash or wide space does in an entry."""

    CARDS = auto()
    ANSWERS = auto()
    WORDS = auto()
    TEXT = auto()
    BEFORE = auto()
    AFTER = auto()


Choices = Mapping[Question, str]
"""The answers that the user has chosen. Every other question gets its likeliest answer."""

EVERY_CELL = "0"
"""The answer to `Question.COLUMN` that makes every cell a card. Columns are numbered from 1."""


class Way(Struct, frozen=True):
    told: str
    """A sentence that says the list was read this way."""
    label: str
    """The label of the button that reads it this way."""


class Doubt(Struct, frozen=True):
    question: Question
    chosen: str
    ways: Mapping[str, Way]
    line: int | None = None
    """A line whose cards show the difference between the ways."""

    @property
    def told(self) -> str:
        return self.ways[self.chosen].told

    @property
    def others(self) -> dict[str, str]:
        """The label of each answer that was not chosen."""
        return {answer: way.label for answer, way in self.ways.items() if answer != self.chosen}


def encoding_way(encoding: str, word: str) -> Way:
    # Translators: {encoding} is a name such as cp1252. The second text is a button.
    told = _(
        "The file is not UTF-8, so I read it as {encoding}. If “{word}” looks wrong, "
        "save the file as “CSV UTF-8” or as .xlsx.",
        encoding=encoding,
        word=word,
    )
    return Way(told, _("Read it as “{word}”", word=word))


def column_way(name: str) -> Way:
    # Translators: {column} is a column's heading, or its first words. The second text is a button.
    return Way(_("The cards are from the column “{column}”.", column=name), _("Use “{column}”", column=name))


def every_cell_way() -> Way:
    return Way(_("Every cell is a card."), _("Use every cell"))


def top_ways(text: str) -> dict[str, Way]:
    return {
        "heading": Way(_("The top row, “{text}”, is a heading.", text=text), _("Top row is a heading")),
        "card": Way(_("The top row, “{text}”, is played too.", text=text), _("Play the top row")),
    }


def headings_ways(text: str) -> dict[str, Way]:
    return {
        "skip": Way(_("Lines such as “{text}” are headings.", text=text), _("Skip the headings")),
        "lone": Way(_("Rows with only one cell are headings."), _("Skip rows with one cell")),
        "keep": Way(
            _("Lines such as “{text}” are cards, not headings.", text=text), _("Make headings cards")
        ),
    }


def mark_ways(text: str, first: str, second: str) -> dict[str, Way]:
    """Each way is explained with an example, because a lone comma or bar is hard to see on a phone."""
    # Translators: here and below, {text} is an entry such as "sofa, couch". The short texts are buttons.
    cards = _("In entries like “{text}”, each part is a card of its own.", text=text)
    return {
        Meaning.ANSWERS: Way(
            _("In entries like “{text}”, each part wins the card.", text=text),
            _("“{first}” or “{second}” wins", first=first, second=second),
        ),
        Meaning.WORDS: Way(
            _("In entries like “{text}”, the slash swaps only the first word.", text=text),
            _("Swap only the first word"),
        ),
        Meaning.CARDS: Way(cards, _("Split “{text}” into cards", text=text)),
        Meaning.TEXT: Way(
            _("Entries like “{text}” are kept whole.", text=text), _("Keep “{text}” whole", text=text)
        ),
        Meaning.BEFORE: _only(text, first),
        Meaning.AFTER: _only(text, second),
    }


def _only(text: str, part: str) -> Way:
    told = _("In entries like “{text}”, only “{part}” is used.", text=text, part=part)
    return Way(told, _("Only “{part}”", part=part))
