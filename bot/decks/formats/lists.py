"""Removes bullets, numbers and section headings from the lines of a list or the cells of a column."""

import re
from collections.abc import Collection
from itertools import pairwise

from msgspec.structs import replace

from bot.decks.deck import Entry, Remarks, excerpt
from bot.decks.doubts import Question, headings_ways
from bot.decks.formats.marks import COMMAS, read_marks
from bot.language import deferred

_MARKER = re.compile(
    r"""(?:
        [•◦▪▫‣●○■□·☐☑✓✔➢➤→\uf0a7\uf0b7]\s*                      # the last two are Word's own bullets
      | [-–—*+>]\s+ | [-*](?=[^\W\d_][^*]*$) | \[[ xX]?\]\s+     # but not -5 or *italics*
      | \(?\d{1,5}(?:\.?\)\s* | [.:]\s+ | \.(?=[^\W\d]) | \s+[-–]\s+)
      | \#\d{1,5}[.:]\s+ | \(?[a-zA-Z]\)\s+ | [a-z]\.\s+
      | [・※★☆◆◇①-⑳❶-❿⑴-⒛]\s* | [(（]?\d{1,5}）\s* | （\d{1,5}\)\s* | \d{1,5}[．。、：](?!\d)\s*
      | \d{1,5}-\s+ | [٠-٩۰-۹]{1,5}-(?!\d) | [一二三四五六七八九十]{1,3}[、．]\s*
    ){1,2}(?=\S)""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"#?(\d{1,5})\s+(?=\S)")
_WRAPPED = re.compile(r"(\*{1,3}|__|`|[\"“”'‘’])([^*`\"“”]+?)(?:\1|[”’])")
_HTML = re.compile(r"<(b|i|u|em|strong)>([^<>]+)</\1>")
_TITLE = re.compile(
    r"""\#{1,6}\s | \#(?:deck|tags): | // | .*\w[:：]$ | 第\s?\w{1,3}\s?[課课章]
      | .*\b(?: word\s?list | vocab(?:ulary)?\s\S | \svocab(?:ulary)?\b | spelling\s(?:list|words)
              | (?:pictionary|skribbl|drawing|custom|my|our)\swords | (?:unit|week|lesson|chapter)\s\d
              | (?:lektion|kapitel|unidad|lección|unidade|lição|unité|leçon|chapitre|unità|lezione|lekcja
                  |rozdział|ünite|урок)\s\d
              | wortliste | vokabelliste | liste\sde\smots | lista\sde\spala[bv]ras | список\sслов
              | 単語リスト )""",
    re.VERBOSE | re.IGNORECASE,
)


def is_title(text: str) -> bool:
    return bool(_TITLE.match(text[:200]))


def is_marked(text: str) -> bool:
    """Whether the text starts with a bullet or a list number."""
    return bool(_MARKER.match(text[:200]))


def list_entries(
    entries: list[Entry], remarks: Remarks, *, lone: Collection[int], typed: bool, literal: bool
) -> list[Entry]:
    """`lone` holds the numbers of a table's rows that have only one cell. See `read_marks` for the rest."""
    entries = _unmarked(_without_headings(entries, lone, remarks))
    if not typed:  # A typed line may be several quoted cards.
        entries = [replace(entry, text=_unwrapped(entry.text)) for entry in entries]
    entries = _unmarked(read_marks(entries, remarks, typed=typed, literal=literal))
    return [replace(entry, text=_unwrapped(entry.text)) for entry in entries]


def _unmarked(entries: list[Entry]) -> list[Entry]:
    # A bare number is part of the card ("3 little pigs") unless the lines count up from one.
    counted = len(entries) > 2 and all(
        (number := _BARE_NUMBER.match(entry.text)) and int(number[1]) == place
        for place, entry in enumerate(entries, 1)
    )
    marker = _BARE_NUMBER if counted else _MARKER
    return [
        replace(entry, text=entry.text[found.end() :]) if (found := marker.match(entry.text[:200])) else entry
        for entry in entries
    ]


def _unwrapped(text: str) -> str:
    """Removes quotes or bold marks that surround the whole text, and leftover HTML."""
    text = _HTML.sub(r"\2", text).replace("&nbsp;", " ")
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[2] if wrapped else text


def _without_headings(entries: list[Entry], lone: Collection[int], remarks: Remarks) -> list[Entry]:
    alone = {entry for entry in entries if entry.line in lone} if len(lone) * 2 < len(entries) else set()
    likely = _likely_headings(entries, alone)
    if not (likely or alone):
        return entries
    ways = headings_ways(excerpt(next(entry.text for entry in entries if entry in (likely or alone))))
    skipped = {"skip": likely, "lone": likely | alone, "keep": set()}
    if not likely or alone <= likely:
        del ways["lone" if likely else "skip"]
    headings = skipped[remarks.ask(Question.HEADINGS, "skip" if likely else "keep", ways)]
    for entry in entries:
        if entry in headings:
            # Translators: why a line of a deck is skipped.
            remarks.skip(entry.line, entry.text, deferred("It looks like a heading."))
    return [entry for entry in entries if entry not in headings]


def _likely_headings(entries: list[Entry], alone: set[Entry]) -> set[Entry]:
    plain = {e for e in entries if not is_marked(e.text) and sum(map(e.text.count, COMMAS)) < 2}
    headings = {entry for entry in plain if is_title(entry.text)}
    if len(entries) < 3:
        return headings
    lower_case = sum(entry.text[:1].islower() for entry in entries) * 2 > len(entries)
    capitalised = {entry for entry in plain if lower_case and entry.text[:1].isupper()}
    if entries[0] in alone and not any(a in alone and b in alone for a, b in pairwise(entries[1:])):
        headings |= alone - {entries[-1]}
    elif len(alone) * 4 <= len(entries):
        headings |= alone & capitalised

    # A word in capitals may be a card, such as NASA, so the list must open with one and have another.
    capitals = {entry for entry in capitalised if entry.text.isupper() and len(entry.text) > 3}
    if entries[0] in capitals and len(capitals) > 1:
        spaced = {above for above, below in pairwise(entries) if below not in capitals}
        headings |= capitals if capitals <= spaced else set()

    # Blank lines divide a list into blocks. A block's first line is a heading if its style differs.
    openers = {entries[0], *(below for above, below in pairwise(entries) if below.line - above.line > 1)}
    over_bullets = {above for above, below in pairwise(entries) if above in plain and is_marked(below.text)}
    tops = openers | over_bullets if entries[0] in over_bullets else openers
    if all(is_marked(entry.text) for entry in entries if entry not in tops) and len(tops) * 2 < len(entries):
        headings |= tops & plain
    elif len(openers) > 1 and openers <= capitalised:
        headings |= openers
    elif entries[1] in openers and entries[2] not in openers and " " in entries[0].text:
        headings |= {entries[0]} & capitalised
    return headings
