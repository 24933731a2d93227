"""What the dashes, bars, commas and slashes in a list mean. Each means the same on every line."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.decks.deck import Entry, Remarks, excerpt
from bot.decks.doubts import Meaning, Question, mark_ways
from bot.rules.judge.entries import has_article, is_ending, is_one_entry, slash_sides, with_shared_words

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
}
_BETWEEN_COMMAS = re.compile(
    rf'(?:"[^"]{{1,80}}"|[(（\[][^()（）\[\]]{{1,80}}[)）\]]|\d,\d{{3}}(?!\d)|&nbsp;|[^{COMMAS}])+'
)
_DEFINITION = re.compile(r"[^\s\d]\s+[-–—=]\s|:\s+(?:an?|the|to)\s", re.IGNORECASE)


def is_definition(text: str) -> bool:
    """Whether the text is a word and its meaning, and not a label before a list ("Pets: cat, dog")."""
    return bool(_DEFINITION.search(text[:200]))


def comma_parts(text: str) -> list[str]:
    """A comma parts nothing in brackets, in quotes or before grammar, as in "der Hund, -e"."""
    spans: list[tuple[int, int]] = []
    for part in _BETWEEN_COMMAS.finditer(text):
        if spans and is_ending(text[slice(*spans[-1])].strip(), part[0].strip()):
            spans[-1] = spans[-1][0], part.end()
        elif part[0].strip():
            spans.append(part.span())
    parts = [text[start:end].strip() for start, end in spans]
    return [text] if is_one_entry(parts) else parts


def read_marks(entries: list[Entry], remarks: Remarks, *, typed: bool, literal: bool) -> list[Entry]:
    """`typed` entries are lines and not a sheet's cells. `literal` ones stand under the heading "message"."""
    marks = list(_MARKS)
    if len(entries) == 1 and len(_MARKS[Question.DASH].findall(entries[0].text)) > 1:
        marks.insert(2, marks.pop(0))  # In "owl - Eule; fox - Fuchs", the entries are parted first.
    for mark in marks:
        parts = [_parts(mark, entry.text) for entry in entries]
        marked = [(entry, sides) for entry, sides in zip(entries, parts, strict=True) if len(sides) > 1]
        if not marked:
            continue
        meaning = _likely(mark, marked, len(entries), typed=typed, literal=literal)
        if len(entries) > 1 or meaning is not Meaning.CARDS:
            meaning = _ask(mark, meaning, marked, remarks)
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
        shared = any(with_shared_words(entry.text) for entry, _sides in marked)
        return Meaning.WORDS if shared else Meaning.ANSWERS
    if literal:
        return Meaning.TEXT
    if mark is Question.COMMA:
        if typed and sum(sizes) + lines - len(marked) >= 2 * lines:
            return Meaning.BEFORE if lines > 2 and sizes == [2] * lines else Meaning.CARDS
        if typed and min(sizes) > 3 and sum(sizes) > 4:  # Too many for synonyms, or for one title.
            return Meaning.CARDS
        synonyms = sum(_are_synonyms(sides) for _entry, sides in marked)
        return Meaning.ANSWERS if synonyms >= max(2, len(marked) / 2, min(lines / 20, 5)) else Meaning.TEXT
    if mark is Question.BAR and lines == 1 and sizes[0] > 2:
        return Meaning.CARDS
    labels = sum(len(comma_parts(sides[1])) > 1 and not is_definition(entry.text) for entry, sides in marked)
    if typed and labels * 3 >= lines * 2:
        return Meaning.AFTER
    if len(marked) > 1 and len(marked) * 3 >= lines * 2 and len(set(sizes)) == 1:
        return Meaning.BEFORE
    return Meaning.ANSWERS if mark is Question.BAR else Meaning.TEXT


def _are_synonyms(sides: list[str]) -> bool:
    """As opposed to the halves of a saying or a title: "easy come, easy go", "I, Robot", "Monsters, Inc."."""
    if any(side.endswith(".") or (len(side) == 1 and side.isascii()) for side in sides):
        return False
    return any(" " not in side for side in sides) or all(
        side.count(" ") == 1 and (has_article(side) or side.startswith("to ")) for side in sides
    )


def _ask(mark: Question, likely: Meaning, marked: list[tuple[Entry, list[str]]], remarks: Remarks) -> Meaning:
    shared = [each for each in marked if mark is Question.SLASH and with_shared_words(each[0].text)]
    example, sides = (shared or marked)[0]
    ways = mark_ways(excerpt(example.text, 32), excerpt(sides[0], 20), excerpt(sides[1], 20))
    if not shared:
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
        shared = with_shared_words(entry.text) if meaning is Meaning.WORDS else []
        yield replace(entry, wins=(*entry.wins, *(shared or sides)))
