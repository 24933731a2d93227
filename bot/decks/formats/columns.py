"""Turns a table's rows into entries. Columns are known by their headings, or else by their contents."""

import re
from statistics import fmean

from bot.decks.deck import Entry, Remarks, Row, excerpt
from bot.decks.doubts import EVERY_CELL, Question, column_way, every_cell_way, top_ways
from bot.decks.formats.headings import (
    COUNT,
    FULL_GRADES,
    HEADINGS,
    MOST_COLUMNS,
    Role,
    find_heading,
    has_deck_columns,
    is_language,
    known_names,
    names_language,
    role_of,
)
from bot.decks.formats.lists import list_entries
from bot.language import _, deferred
from bot.language.shipped import codes
from bot.rules.judge.entries import is_kana

_CARD_ROLES = (Role.MESSAGE, Role.WORD, Role.MAYBE_WORD)
_TOTAL = re.compile(r"(?:grand )?totals?\b\W*\d.*", re.IGNORECASE)


def table_entries(rows: list[Row], remarks: Remarks, language: str | None, *, typed: bool) -> list[Entry]:
    """`typed` says that each row is a whole line of a list, and not a row of cells."""
    names, rows = _heading(rows, remarks)
    if tuple(names) == HEADINGS:  # This is an export, so every cell is taken exactly as written.
        return _entries(rows, names, [0], remarks)
    is_list = len(names) < 2 and all(len(row.filled) == 1 for row in rows) and (typed or not names)
    columns = [] if is_list else _card_columns(rows, names, language, remarks)
    if columns:
        entries = _entries(rows, names, columns, remarks)
    else:
        grades = {at: name for at, name in enumerate(names) if name.lower() in FULL_GRADES}
        cells = ((row.line, at, cell) for row in rows for at, cell in enumerate(row.cells) if cell)
        entries = [Entry(line, cell, difficulty=grades.get(at, "")) for line, at, cell in cells]
    roles = set(map(role_of, names[:MOST_COLUMNS]))
    filled_in = len(columns) == 1 and roles.isdisjoint({Role.MESSAGE, Role.ALSO, Role.REJECT})
    lone = {row.line for row in rows if filled_in and len(row.filled) == 1}
    return list_entries(entries, remarks, lone=lone, typed=typed, literal=Role.MESSAGE in roles)


def has_details(rows: list[Row]) -> bool:
    """Whether some column holds numbers, labels or definitions, so that not every cell can be a card."""
    columns = [cells for cells in _columns(rows).values() if len(cells) * 2 > len(rows) > 1]
    words = [fmean(len(cell.split()) for cell in cells) for cells in columns]
    return not all(map(_are_words, columns)) or any(mean >= words[0] + 2 for mean in words)


def _heading(rows: list[Row], remarks: Remarks) -> tuple[list[str], list[Row]]:
    """Returns the names of the columns, if they have any, and the rows below them."""
    heading = find_heading(rows)
    if not heading and (names := _deck_names(rows)):
        return names, rows
    top = heading or next((row for row in rows[:-1] if len(row.filled) > 1), None)
    if top and known_names(top) < 2 and Role.MESSAGE not in map(role_of, top.cells):
        read_as = remarks.ask(
            Question.TOP, "heading" if heading else "card", top_ways(excerpt(", ".join(top.filled)))
        )
        heading = top if read_as == "heading" else None
    if not heading:
        return [], rows
    for row in rows[: rows.index(heading)]:
        title = excerpt(" ".join(row.filled))
        remarks.note(_("I took line {line}, “{text}”, for a title.", line=str(row.line), text=title))
    return heading.cells, rows[rows.index(heading) + 1 :]


def _deck_names(rows: list[Row]) -> list[str]:
    """Supplies the headings for a table that has none but is laid out like an exported deck."""
    first = next(iter(_word_columns(rows)), 0)
    wide = [row.cells[first:] for row in rows if len(row.cells) > first + 1]
    fitting = list(filter(has_deck_columns, wide))
    if len(fitting) * 2 <= len(wide) and not any("|" in "".join(cells[1:]) for cells in fitting):
        return []
    graded = (len(cells) - 1 for cells in fitting if cells[-1].lower() in FULL_GRADES)
    return [*[""] * first, *HEADINGS[: min(next(graded, 3), 3)], HEADINGS[-1], ""]


def _card_columns(rows: list[Row], names: list[str], language: str | None, remarks: Remarks) -> list[int]:
    """Returns the columns that hold the cards, or an empty list if every cell is a card.

    There are several if lists stand side by side under the same heading.
    """
    heading, words = Row(0, names[:MOST_COLUMNS]), _word_columns(rows)
    roles = {at: role_of(heading.cell(at)) for at in range(MOST_COLUMNS)}
    kinds = {at: heading.cell(at).rstrip("0123456789 ") or at for at in roles}
    named = [at for at in words if language and names_language(heading.cell(at), language)]
    named += [at for wanted in _CARD_ROLES for at, role in roles.items() if role is wanted]
    full = [at for at, cells in words.items() if roles[at] is None and len(cells) * 2 > len(rows)]
    likely = [*named, *full, *words, *_columns(rows), 0][0]
    if names:
        is_grid = all(name.lower() in FULL_GRADES for name in heading.filled)
    else:
        is_grid = len(_columns(rows)) > 2 and not has_details(rows)

    offered: dict[str | int, int] = {}
    for at in (likely, *(at for at in words if roles[at] not in (Role.ALSO, Role.REJECT, Role.DIFFICULTY))):
        offered.setdefault(kinds[at], at)
    ways = {
        str(at + 1): column_way(excerpt(heading.cell(at) or ", ".join(words.get(at, [])[:2]) + "…", 24))
        for at in sorted(offered.values())
    }
    if is_grid and len(rows) == 1:
        return []
    if is_grid or (len(ways) > 1 and known_names(heading) < 2):
        ways[EVERY_CELL] = every_cell_way()
    chosen = int(remarks.ask(Question.COLUMN, EVERY_CELL if is_grid else str(likely + 1), ways)) - 1
    if is_language(name := heading.cell(chosen) if chosen >= 0 else ""):
        remarks.language = next((code for code in codes() if names_language(name, code)), None)
    return [at for at, kind in kinds.items() if kind == kinds.get(chosen)]


def _entries(rows: list[Row], names: list[str], cards: list[int], remarks: Remarks) -> list[Entry]:
    roles = [role_of(name) for name in names[:MOST_COLUMNS]] if len(cards) == 1 else []
    also, reject, grade, readings = (
        [at for at, role in enumerate(roles) if role is wanted and at not in cards]
        for wanted in (Role.ALSO, Role.REJECT, Role.DIFFICULTY, Role.READING)
    )
    readings = [at for at in readings if any(is_kana(row.cell(at)) for row in rows)]
    # If the cards are the translations, the original word's synonyms must not win them.
    word = next((at for at, role in enumerate(roles) if role in _CARD_ROLES), cards[0])
    is_meaning = roles[cards[0] : cards[0] + 1] == [Role.OTHER]
    also, reject = (
        [at for at in each if not (is_meaning or word < at < cards[0])] for each in (also + readings, reject)
    )
    entries = []
    for row in rows:
        # A Japanese word that has no kanji appears only in the column of readings.
        texts = list(filter(None, map(row.cell, cards))) or list(filter(None, map(row.cell, readings[:1])))
        whole = " ".join(row.filled)
        if row.cells == names:
            remarks.skip(row.line, whole, deferred("It repeats the heading row."))
        elif not texts:
            remarks.skip(row.line, whole, deferred("It has nothing in the cards' column."))
        elif tuple(names) != HEADINGS and _TOTAL.fullmatch(whole):
            remarks.skip(row.line, whole, deferred("It looks like a total."))
        else:
            wins, loses, level = (
                "|".join(filter(None, map(row.cell, at))) for at in (also, reject, grade[:1])
            )
            entries += [Entry(row.line, text, wins, loses, level) for text in texts]
    if stray := next((row for row in rows if 0 < len(names) < len(row.cells)), None):
        remarks.note(
            _(
                "Line {line} has more cells than the heading row, and I ignored the extra ones. "
                "If a card has a comma in it, put the card in double quotes.",
                line=str(stray.line),
            )
        )
    return entries


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    width = min(max((len(row.cells) for row in rows), default=0), MOST_COLUMNS)
    return {at: cells for at in range(width) if (cells := [row.cell(at) for row in rows if row.cell(at)])}


def _word_columns(rows: list[Row]) -> dict[int, list[str]]:
    return {at: cells for at, cells in _columns(rows).items() if _are_words(cells)}


def _are_words(cells: list[str]) -> bool:
    """Whether the cells hold words, and not numbers, levels or a few repeated labels."""
    words = [cell for cell in cells if not COUNT.fullmatch(cell) and cell.lower() not in FULL_GRADES]
    return len(words) * 2 > len(cells) and (len(cells) < 3 or len(set(cells)) * 3 > len(cells) * 2)
