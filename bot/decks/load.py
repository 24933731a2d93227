"""Reads a deck from a list, a CSV file or a workbook, as people really save them.

Reading has three stages:

1. Bytes become rows, in `workbook`, or in `decoding` and then `delimited` or `flashcards`.
2. Rows become entries, in `columns`, `lists` and `marks`.
3. Entries are checked and become cards, in this module.

If a list can be read in several ways, the likeliest is used. The deck's `doubts` offer the user the others.
"""

import re
import unicodedata

from bot.decks.deck import (
    LOOSE_SEPARATOR,
    MAX_ANSWERS,
    Deck,
    DeckFault,
    Entry,
    QuotedList,
    Remarks,
    Row,
    Skipped,
    UnusableDeck,
    excerpt,
)
from bot.decks.doubts import Choices
from bot.decks.export import unguard
from bot.decks.formats import workbook
from bot.decks.formats.columns import table_entries
from bot.decks.formats.decoding import decode
from bot.decks.formats.delimited import DELIMITERS, split_rows, unfold_rows
from bot.decks.formats.flashcards import flashcard_rows
from bot.decks.formats.headings import GRADES
from bot.decks.vocabulary import with_bare_words
from bot.language import Sentence, _, deferred
from bot.rules.judge.words import read_words
from bot.rules.model.cards import MAX_CARD_LENGTH, Difficulty, Message

__all__ = [
    "MAX_ANSWERS",
    "MAX_CARDS",
    "MAX_DECK_BYTES",
    "Deck",
    "DeckFault",
    "Skipped",
    "UnusableDeck",
    "read_deck",
]

MAX_DECK_BYTES = 1024 * 1024
MAX_CARDS = 10_000

_MOST_ENTRIES = 3 * MAX_CARDS
"""This leaves room for repeats and headings, but refuses a huge file before its entries are checked."""
_LONGEST_DECOMPOSED = 4 * MAX_CARD_LENGTH
"""No letter is composed of more than four code points."""

# Translators: {limit} is 10,000.
_TOO_MANY = deferred(
    "That is more than the {limit} cards that a deck can hold. Split it into smaller decks.", limit=MAX_CARDS
)
_NUMBERED_GRADES = dict(zip("123", Difficulty, strict=True))
# Matches terminal colours, control characters, and marks that hide or reorder text.
# Joiners are not matched, because Persian and emoji need them.
_INVISIBLE = re.compile(
    r"""\x1b\[[0-9;]*m | [\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]
      | [\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]""",
    re.VERBOSE,
)
_NOT_CARDS = (
    (re.compile(r".*\ufffd"), deferred("Some of its letters were lost when the file was saved.")),
    (
        re.compile(r"#(?:N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!)$"),
        deferred("It is a spreadsheet's error."),
    ),
    (
        re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$"),
        deferred("The spreadsheet made it a date, so format the cell as text."),
    ),
    (re.compile(r".*(?:https?://|\bwww\.)\S"), deferred("It is a link.")),
)
_SPACING = re.compile(r"(?<=[^\W\d])[ -]")


def read_deck(
    data: bytes, filename: str, *, language: str | None = None, choices: Choices | None = None
) -> Deck:
    """Returns a file's cards in order. Raises `UnusableDeck` if it has none or is past a limit.

    The format is found from the content. The name only decides whether two words on each line are columns.
    If the headings name languages, the cards come from the column of `language`, or else from the first.
    `choices` holds the user's answers to the doubts from an earlier reading of the same file.
    """
    if len(data) > MAX_DECK_BYTES:
        raise UnusableDeck(
            deferred(
                "That file is over the {limit} MB that a deck can be. "
                "Save just the words as CSV, or split it into smaller decks.",
                limit=MAX_DECK_BYTES // 2**20,
            ),
            DeckFault.TOO_BIG,
        )
    remarks = Remarks(choices or {})
    entries = _read_entries(data, filename, remarks, language)
    if len(entries) > _MOST_ENTRIES:
        raise UnusableDeck(_TOO_MANY, DeckFault.TOO_MANY_CARDS)
    lines, read = _cards(entries, remarks)
    if not read:
        raise UnusableDeck(_no_cards(remarks), DeckFault.NO_CARDS)
    cards = with_bare_words(read)
    examples = []
    for doubt in remarks.doubts:
        examples += [card for line, card in zip(lines, cards, strict=True) if line == doubt.line][:2]
    examples += [new for old, new in zip(read, cards, strict=True) if old != new][:1]
    return Deck(
        tuple(cards),
        tuple(sorted(remarks.skipped, key=lambda skip: skip.line)),
        tuple(remarks.notes),
        tuple(remarks.doubts),
        tuple(dict.fromkeys(examples)),
        remarks.language,
    )


def _no_cards(remarks: Remarks) -> Sentence:
    if remarks.first_skip is None:
        return deferred("I found no cards in that. Put one word or phrase on each line.")
    line, reason = remarks.first_skip
    # Translators: {reason} is a whole sentence, such as "It is a link."
    return deferred(
        "I found no cards in that. I skipped line {line}. {reason} Put one word or phrase on each line.",
        line=str(line),
        reason=reason,
    )


def _read_entries(data: bytes, filename: str, remarks: Remarks, language: str | None) -> list[Entry]:
    typed = False
    if data.startswith(workbook.SIGNATURES):
        rows = workbook.read_workbook(data, remarks)
        if len(rows) == 1 and len(rows[0].filled) == 1:  # A whole list, pasted into one cell.
            rows, typed = _text_rows(rows[0].filled[0], filename)
    else:
        rows, typed = _text_rows(decode(data, remarks), filename)
    if len(rows) > _MOST_ENTRIES or sum(len(row.filled) for row in rows) > 10 * _MOST_ENTRIES:
        raise UnusableDeck(_TOO_MANY, DeckFault.TOO_MANY_CARDS)
    return table_entries(rows if typed else unfold_rows(rows), remarks, language, typed=typed)


def _text_rows(text: str, filename: str) -> tuple[list[Row], bool]:
    if len(text) > MAX_DECK_BYTES or len(re.findall(r"[^\s,;][^\n]*", text)) > 2 * _MOST_ENTRIES:
        raise UnusableDeck(_TOO_MANY, DeckFault.TOO_MANY_CARDS)
    rows, typed = (notes, False) if (notes := flashcard_rows(text)) else split_rows(text, filename)
    if typed and sum(map(text.count, DELIMITERS)) > 2 * _MOST_ENTRIES:
        raise UnusableDeck(_TOO_MANY, DeckFault.TOO_MANY_CARDS)
    return rows, typed


def _cards(entries: list[Entry], remarks: Remarks) -> tuple[list[int], list[Message]]:
    """Returns the line number of each card, and the cards."""
    # 1, 2 and 3 are easy, medium and hard only on a scale that goes no higher.
    numbers = {entry.difficulty for entry in entries if entry.difficulty.isdigit()}
    grades = GRADES | _NUMBERED_GRADES if numbers <= _NUMBERED_GRADES.keys() else GRADES
    cards: list[Message] = []
    first_lines: dict[str, int] = {}
    unknown_grades: dict[str, None] = {}
    for entry in entries:
        text = _clean(unguard(entry.text))
        key = _SPACING.sub("", text.casefold())
        if reason := _fault(text):
            remarks.skip(entry.line, entry.text, reason)
        elif key in first_lines:
            repeats = deferred("It repeats a card on line {line}.", line=str(first_lines[key]))
            remarks.skip(entry.line, text, repeats)
        elif len(cards) == MAX_CARDS:
            raise UnusableDeck(_TOO_MANY, DeckFault.TOO_MANY_CARDS)
        else:
            first_lines[key] = entry.line
            written = _clean(entry.difficulty[:MAX_CARD_LENGTH])
            grade = grades.get(unicodedata.normalize("NFKC", written).lower().strip(".!"))
            if written and not grade:
                unknown_grades[written] = None
            reject = _answers([*_listed(entry.reject), *entry.loses], text, entry.line, remarks)
            wins = [answer for answer in entry.wins if answer not in reject]
            also = _answers([*wins, *_listed(entry.also)], text, entry.line, remarks)
            cards.append(Message(text, also, reject, grade))
    if unknown_grades:
        remarks.note(
            _(
                "A difficulty is easy, medium or hard. Cards marked {marks} "
                "will be dealt at every difficulty.",
                marks=QuotedList(list(unknown_grades)),
            )
        )
    if loose := next((entry for entry in entries if _is_loose(entry.also) or _is_loose(entry.reject)), None):
        example = loose.also if _is_loose(loose.also) else loose.reject
        remarks.note(
            _(
                "I read “{text}” on line {line}, and any like it, as several answers. "
                "To keep a comma inside an answer, put | after the answer.",
                text=excerpt(example),
                line=str(loose.line),
            )
        )
    return list(first_lines.values()), cards


def _clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    text = " ".join(_INVISIBLE.sub("", text).split())
    # Normalising a run of combining marks takes quadratic time, and holds the GIL throughout.
    return text if len(text) > _LONGEST_DECOMPOSED else unicodedata.normalize("NFC", text)


def _fault(text: str) -> Sentence | None:
    """Returns the reason why the text cannot be a card or an answer, if there is one."""
    if len(text) > MAX_CARD_LENGTH:
        # Translators: why a line of a deck is skipped. {limit} is 80.
        return deferred("It is longer than {limit} characters.", limit=MAX_CARD_LENGTH)
    if text.isascii() and text.replace(" ", "").isalpha():
        return None
    if not read_words(text):
        return deferred("It has nothing to guess.")
    return next((reason for pattern, reason in _NOT_CARDS if pattern.match(text)), None)


def _is_loose(cell: str) -> bool:
    """Whether a cell has no bar, and separates its answers with commas or semicolons."""
    return "|" not in cell and bool(LOOSE_SEPARATOR.search(cell))


def _listed(cell: str) -> list[str]:
    cell = unguard(cell)
    parts = LOOSE_SEPARATOR.split(cell) if _is_loose(cell) else cell.split("|")
    return [answer for part in parts for answer in part.split("\n") if answer.strip(" -")]


def _answers(written: list[str], card: str, line: int, remarks: Remarks) -> tuple[str, ...]:
    if len(written) > MAX_ANSWERS:
        # Translators: {limit} is 20.
        too_many = deferred("A card takes only its first {limit} answers.", limit=MAX_ANSWERS)
        remarks.skip(line, written[MAX_ANSWERS], too_many)
    answers: dict[str, str] = {}
    for answer in map(_clean, written[:MAX_ANSWERS]):
        if reason := _fault(answer):
            # Translators: {reason} is a whole sentence, such as "It is a link."
            left_out = deferred(
                "This answer to “{card}” is left out. {reason}", card=excerpt(card), reason=reason
            )
            remarks.skip(line, answer, left_out)
        elif answer.casefold() != card.casefold():
            answers.setdefault(answer.casefold(), answer)
    return tuple(answers.values())
