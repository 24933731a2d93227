"""Decides what the dashes, bars, commas, slashes and wide spaces in a list mean.

Each mark gets one meaning for the whole list, and the user is offered the other meanings.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.decks.deck import Entry, Remarks, excerpt
from bot.decks.doubts import Meaning, Question, mark_ways
from bot.rules.judge.entries import (
    has_article,
    is_ending,
    is_one_entry,
    is_phrase,
    slash_sides,
    with_shared_words,
)

COMMAS = ";,，、､；،؛"
_MARKS = {
    Question.DASH: re.compile(
        r"""(?<![,\s])\s+[-–—=]\s+ | :\s+ | [：＝→⇒] | [-=]>
          | (?<=[^\W\d])(?:[=:–—] | -\ | \ {3,})(?=[^\W\d])  # but not 10:30, T-shirt or 1+1=2""",
        re.VERBOSE,
    ),
    Question.BAR: re.compile(r"\|"),
    Question.COMMA: re.compile(f"[{COMMAS}]"),
    Question.SLASH: re.compile("[/／]"),
    Question.SPACE: re.compile("\u3000"),
}
_BETWEEN_COMMAS = re.compile(
    rf'(?:"[^"]{{1,80}}"|[(（\[][^()（）\[\]]{{1,80}}[)）\]]|\d,\d{{3}}(?!\d)|&nbsp;|[^{COMMAS}])+'
)
_DEFINITION = re.compile(r"[^\s\d]\s+[-–—=]\s|:\s+(?:an?|the|to)\s", re.IGNORECASE)


def is_definition(text: str) -> bool:
    """Whether the text is a word and its meaning, and not a label before a list ("Pets: cat, dog")."""
    return bool(_DEFINITION.search(text[:200]))


def comma_parts(text: str) -> list[str]:
    """Splits at commas, except inside brackets or quotes and before an ending, as in "der Hund, -e"."""
    spans: list[tuple[int, int]] = []
    for part in _BETWEEN_COMMAS.finditer(text):
        if spans and is_ending(text[slice(*spans[-1])].strip(), part[0].strip()):
            spans[-1] = spans[-1][0], part.end()
        elif part[0].strip():
            spans.append(part.span())
    parts = [text[start:end].strip() for start, end in spans]
    return [text] if is_one_entry(parts) else parts


def read_marks(entries: list[Entry], remarks: Remarks, *, typed: bool, literal: bool) -> list[Entry]:
    """Splits or shortens the entries that have a mark in them.

    `typed` says that they are the lines of a list, and not the cells of a sheet. `literal` says that they
    are in a column headed "message", where a dash, bar or comma is usually part of the card.
    """
    marks = list(_MARKS)
    if len(entries) == 1 and len(_MARKS[Question.DASH].findall(entries[0].text)) > 1:
        marks.insert(2, marks.pop(0))  # In "owl - Eule; fox - Fuchs", split at ";" first.
    for mark in marks:
        parts = [_parts(mark, entry.text) for entry in entries]
        marked = [(entry, sides) for entry, sides in zip(entries, parts, strict=True) if len(sides) > 1]
        if not marked:
            continue
        meaning = _likely(mark, marked, len(entries), typed=typed, literal=literal)
        phrases = _phrases(marked) if mark is Question.SLASH else {}
        if len(entries) > 1 or meaning is not Meaning.CARDS:
            meaning = _ask(mark, meaning, marked, phrases, remarks)
        if meaning is Meaning.WORDS:
            parts = [phrases.get(entry, sides) for entry, sides in zip(entries, parts, strict=True)]
        entries = [
            read
            for entry, sides in zip(entries, parts, strict=True)
            for read in (_read(entry, sides, mark, meaning) if len(sides) > 1 else [entry])
        ]
    return entries


def _parts(mark: Question, text: str) -> list[str]:
    if not _MARKS[mark].search(text):
        return [text]
    if mark is Question.COMMA:
        return comma_parts(text)
    if mark is Question.SLASH:
        return slash_sides(text)
    parts = _MARKS[mark].split(text, maxsplit=1 if mark is Question.DASH else 0)
    return [part.strip() for part in parts if part.strip()]


def _likely(
    mark: Question, marked: list[tuple[Entry, list[str]]], lines: int, *, typed: bool, literal: bool
) -> Meaning:
    sizes = [len(sides) for _entry, sides in marked]
    if mark is Question.SLASH:
        return Meaning.WORDS if any(is_phrase(entry.text) for entry, _sides in marked) else Meaning.ANSWERS
    if literal or mark is Question.SPACE:
        return Meaning.TEXT
    translations = sum(len(sides) == 2 and is_translation(*sides) for _entry, sides in marked)
    if mark is Question.COMMA:
        if typed and sizes == [2] * lines and translations * 2 > lines > 1:
            return Meaning.BEFORE
        if typed and (len(marked) * 2 > lines or sum(sizes) - len(marked) >= lines):
            return Meaning.CARDS
        if typed and min(sizes) > 3 and sum(sizes) > 4:  # Too many for synonyms, or for one title.
            return Meaning.CARDS
        synonyms = sum(_are_synonyms(sides) for _entry, sides in marked)
        return Meaning.ANSWERS if synonyms >= max(2, len(marked) / 2, min(lines / 20, 5)) else Meaning.TEXT
    if mark is Question.BAR and lines == 1 and sizes[0] > 2:
        return Meaning.CARDS
    labels = sum(len(comma_parts(sides[1])) > 1 and not is_definition(entry.text) for entry, sides in marked)
    if typed and labels * 3 >= lines * 2:
        return Meaning.AFTER
    if mark is Question.BAR:
        return Meaning.BEFORE if translations * 2 > lines > 1 else Meaning.ANSWERS
    return Meaning.BEFORE if len(marked) > 1 and len(marked) * 3 >= lines * 2 else Meaning.TEXT


def is_translation(word: str, meaning: str) -> bool:
    """Whether the two look like different languages, because only one has an article or Latin letters."""
    return has_article(word) != has_article(meaning) or word[0].isascii() != meaning[0].isascii()


def _phrases(marked: list[tuple[Entry, list[str]]]) -> dict[Entry, list[str]]:
    """Returns the entries in which a slash may swap only the first word, with the phrases that this gives.

    Beside a clear case such as "wash/dry the dishes", an entry like "gelato/ice cream" is left out.
    """
    shared = {entry: phrases for entry, _sides in marked if (phrases := with_shared_words(entry.text))}
    return {entry: phrases for entry, phrases in shared.items() if is_phrase(entry.text)} or shared


def _are_synonyms(sides: list[str]) -> bool:
    """Tells "sofa, couch" from a name like "Paris, France" and a saying like "easy come, easy go"."""
    if sides[-1][0].isupper():
        return False
    return any(" " not in side for side in sides) or all(
        side.count(" ") == 1 and (has_article(side) or side.startswith("to ")) for side in sides
    )


def _ask(
    mark: Question,
    likely: Meaning,
    marked: list[tuple[Entry, list[str]]],
    phrases: dict[Entry, list[str]],
    remarks: Remarks,
) -> Meaning:
    example, sides = next((each for each in marked if each[0] in phrases), marked[0])
    ways = mark_ways(excerpt(example.text, 32), excerpt(sides[0], 20), excerpt(sides[1], 20))
    if not phrases:
        del ways[Meaning.WORDS]
    return Meaning(remarks.ask(mark, likely, ways, example.line))


def _read(entry: Entry, sides: list[str], mark: Question, meaning: Meaning) -> Iterator[Entry]:
    if meaning in (Meaning.CARDS, Meaning.BEFORE, Meaning.AFTER):
        kept = {Meaning.CARDS: sides, Meaning.BEFORE: sides[:1], Meaning.AFTER: sides[1:2]}[meaning]
        yield from (replace(entry, text=side) for side in kept)
    elif mark is not Question.SLASH:
        yield (
            entry
            if meaning is Meaning.TEXT
            else replace(entry, text=sides[0], wins=(*entry.wins, *sides[1:]))
        )
    elif meaning is Meaning.TEXT:  # The judge reads a slash as "or", unless the card rejects its sides.
        yield replace(entry, loses=(*sides, *with_shared_words(entry.text)))
    else:
        yield replace(entry, wins=(*entry.wins, *sides))
