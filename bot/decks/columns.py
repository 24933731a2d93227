"""Rows of a table to entries: finds the heading row, or else works out what each column holds."""

import re
from enum import Enum, auto
from statistics import fmean

from bot.decks.deck import Entry, Remarks, Row, UnusableDeck, excerpt, listing
from bot.decks.lists import is_title, list_entries, strip_markers
from bot.rules.cards import Difficulty
from bot.rules.english import vocabulary

HEADINGS = ("message", "also accept", "reject", "difficulty")
ROWS_SEARCHED = 30
"""How far down the heading row may be."""
_MOST_COLUMNS = 50

GRADES = {
    name: grade
    for grade, names in {
        Difficulty.EASY: "easy e simple beginner",
        Difficulty.MEDIUM: "medium m med normal moderate intermediate",
        Difficulty.HARD: "hard h difficult advanced",
    }.items()
    for name in names.split()
}
_FULL_GRADES = frozenset(grade.value for grade in Difficulty)


class _Role(Enum):
    # The first three can head the cards, and the earliest that a table has does.
    MESSAGE = auto()
    WORD = auto()
    MAYBE_WORD = auto()
    ALSO = auto()
    REJECT = auto()
    DIFFICULTY = auto()
    OTHER = auto()


_CARD_ROLES = (_Role.MESSAGE, _Role.WORD, _Role.MAYBE_WORD)
_SURE_ROLES = {_Role.MESSAGE, _Role.WORD, _Role.ALSO, _Role.DIFFICULTY}
_ROLES = {
    name: role
    for role, names in {
        _Role.MESSAGE: "message messagecard messagetext",
        _Role.WORD: """word term phrase vocabulary vocab vocabularyword vocabword keyword keyterm wordlist
            wordorphrase wordphrase spellingword targetword englishword prompt cardtext
            palabra mot wort слово""",
        _Role.MAYBE_WORD: "card text item name answer english front thing",
        _Role.ALSO: """alsoaccept alsoaccepted also accept accepted acceptedanswer alternative alternate
            alternativeanswer otheranswer alias aliase synonym""",
        _Role.REJECT: "reject rejected donotaccept dontaccept",
        _Role.DIFFICULTY: "difficulty level difficultylevel",
        _Role.OTHER: """no nr num number id definition meaning translation example examplesentence sentence
            partofspeech category topic theme unit note comment hint description""",
    }.items()
    for name in names.split()
}
_LANGUAGES = vocabulary("""
    english spanish french german italian portuguese dutch latin greek russian polish arabic chinese
    japanese korean español français deutsch italiano inglés anglais englisch
""")
_NOT_OF_A_NAME = re.compile(r"\(.*?\)|[\W\d_]")
_NUMBER = re.compile(r"[#(]?\d+[.)]?|[-•*]")
_TOTAL = re.compile(r"(?:grand )?totals?\b\W*(?:\d.*)?", re.IGNORECASE)


def find_heading(rows: list[Row]) -> Row | None:
    """The row that names the columns. "Card" can be a card, so one name is not always proof."""
    top = rows[:ROWS_SEARCHED]
    for index, row in enumerate(top):
        if index < 2 and row is not rows[-1] and _names_two_languages(row):
            return row
        roles = [_role(cell) for cell in row.filled[:_MOST_COLUMNS]]
        if len(set(roles) - {None}) < 2 or _SURE_ROLES.isdisjoint(roles):
            continue
        widest = all(len(above.filled) < len(roles) for above in top[:index])
        if None not in roles or (widest and row is not rows[-1] and _could_head(roles)):
            return row
    for index, row in enumerate(top):
        if (row is not rows[-1] or row.cells == [HEADINGS[0]]) and _heads_alone(row, top[:index]):
            return row
        if len(row.filled) > 1 and not is_title(row.filled[0]):
            break
    return None


def _names_two_languages(row: Row) -> bool:
    return len(row.cells) == 2 and {cell.casefold() for cell in row.cells} <= _LANGUAGES


def heading_strength(row: Row) -> tuple[int, int, int]:
    """Ranks the headings that rival delimiters find: most names known, then nearest the top."""
    known = {_role(cell) for cell in row.filled[:_MOST_COLUMNS]} - {None}
    return min(len(known), len(HEADINGS)), -row.line, len(row.filled)


def table_entries(rows: list[Row], remarks: Remarks, *, from_spreadsheet: bool) -> list[Entry]:
    """The entries of rows with or without a heading. Typed lines, unlike a sheet's, lean to being a list."""
    if heading := find_heading(rows):
        for row in rows[: rows.index(heading)]:
            remarks.note(f"I took line {row.line}, “{excerpt(' '.join(row.filled))}”, for a title.")
        return _headed_entries(heading, rows[rows.index(heading) + 1 :], remarks)
    if all(len(row.filled) == 1 for row in rows):
        return list_entries([Entry(row.line, row.filled[0]) for row in rows], remarks)
    if len(rows[0].filled) == 1 and is_title(rows[0].filled[0]):
        remarks.note(f"I took line {rows[0].line}, “{excerpt(rows[0].filled[0])}”, for a title.")
        rows = rows[1:]
    return _unheaded_entries(rows, remarks, from_spreadsheet=from_spreadsheet)


def has_deck_columns(row: Row) -> bool:
    """Whether a row without a heading is plainly in the format of an exported deck."""
    later = row.cells[1:]
    return 0 < len(later) < len(HEADINGS) + 1 and (later[-1].lower() in _FULL_GRADES or "|" in "".join(later))


def _role(cell: str) -> _Role | None:
    if cell == "#":
        return _Role.OTHER
    name = _NOT_OF_A_NAME.sub("", cell[:60].casefold())
    return _ROLES.get(name) or _ROLES.get(name.removesuffix("s"))


def _could_head(roles: list[_Role | None]) -> bool:
    """A long row with a known name somewhere along it is a line of a comma list."""
    return len(roles) <= 8 or any(roles[:2])


def _heads_alone(row: Row, above: list[Row]) -> bool:
    """Whether a row at the top is a heading on thinner evidence."""
    roles = [_role(cell) for cell in row.filled[:_MOST_COLUMNS]]
    sure = _Role.MESSAGE in roles or _Role.WORD in roles
    if len(roles) == 1:
        titles = (title.filled[0] for title in above)
        return sure and len(above) < 4 and all(is_title(t) or (" " in t and not t.islower()) for t in titles)
    graded = all(cell.lower() in _FULL_GRADES for cell in row.filled)
    explained = roles[1:] == [_Role.OTHER] or (_Role.OTHER in roles and _Role.MAYBE_WORD in roles)
    return graded or ((sure or explained) and _could_head(roles))


def _headed_entries(heading: Row, rows: list[Row], remarks: Remarks) -> list[Entry]:
    names = heading.cells
    if all(name.lower() in _FULL_GRADES for name in heading.filled):
        return [
            Entry(row.line, cell, difficulty=heading.cell(column))
            for row in rows
            for column, cell in enumerate(row.cells)
            if cell
        ]

    roles = [_role(name) for name in names]
    cards = _card_columns(heading, roles, rows)
    also, reject, grade = (
        [column for column, role in enumerate(roles) if role is wanted][:_MOST_COLUMNS]
        for wanted in (_Role.ALSO, _Role.REJECT, _Role.DIFFICULTY)
    )
    if len(cards) > 1:
        also, reject, grade = [], [], []
    used = {*cards, *also, *reject, *grade[:1]}
    if ignored := [name for column, name in enumerate(names) if name and column not in used]:
        remarks.note(
            f"I took the cards from the column {listing([names[cards[0]]])} and ignored {listing(ignored)}."
        )
    elif len(heading.filled) == 1 and roles[cards[0]] is not _Role.MESSAGE:
        remarks.note(f"I took line {heading.line}, {listing(heading.filled)}, for a heading and not a card.")

    # A deck in our own format means every cell as it stands, so that an export reads back the same.
    verbatim = tuple(names) == HEADINGS
    entries = []
    for row in rows:
        if reason := _why_not_a_card(row, heading, cards, verbatim=verbatim):
            remarks.skip(row.line, ", ".join(row.filled), reason)
            continue
        details = _joined(row, also), _joined(row, reject), _joined(row, grade[:1])
        entries += [Entry(row.line, cell, *details) for column in cards if (cell := row.cell(column))]
    if stray := next((row for row in rows if len(row.cells) > len(names)), None):
        remarks.note(
            f"Line {stray.line} has more cells than the heading row, and I ignored the extra ones. "
            "If a card has a comma in it, put the card in double quotes."
        )
    return entries if verbatim else strip_markers(entries)


def _card_columns(heading: Row, roles: list[_Role | None], rows: list[Row]) -> list[int]:
    if _names_two_languages(heading):
        return [0]
    for wanted in _CARD_ROLES:
        if wanted in roles:
            # Lists side by side repeat their heading: Word, Meaning, Word, Meaning.
            first = heading.cells[roles.index(wanted)].rstrip("0123456789 ")
            return [at for at, name in enumerate(heading.cells) if name.rstrip("0123456789 ") == first][
                :_MOST_COLUMNS
            ]
    unnamed = (column for column, role in enumerate(roles[:_MOST_COLUMNS]) if role is None)
    for column in unnamed:
        if _holds_words(rows, column):
            return [column]
    raise UnusableDeck(
        f"I cannot tell which column holds the cards among {listing(heading.filled)}. "
        "Head that column “message”."
    )


def _why_not_a_card(row: Row, heading: Row, cards: list[int], *, verbatim: bool) -> str | None:
    if row.cells == heading.cells:
        return "it repeats the heading row"
    if not any(row.cell(column) for column in cards):
        return f"it has nothing under “{excerpt(heading.cells[cards[0]])}”"
    if verbatim:
        return None
    if _TOTAL.fullmatch(" ".join(row.filled)) and any(map(str.isdigit, "".join(row.filled))):
        return "it looks like a total"
    if len(row.filled) == 1 and is_title(row.filled[0]):
        return "it looks like a heading"
    return None


def _joined(row: Row, columns: list[int]) -> str:
    return "|".join(filter(None, map(row.cell, columns)))


def _holds_words(rows: list[Row], column: int) -> bool:
    """Whether a column is neither empty nor the numbering."""
    cells = [cell for row in rows if (cell := row.cell(column))]
    return sum(not _NUMBER.fullmatch(cell) for cell in cells) * 2 > len(cells)


def _unheaded_entries(rows: list[Row], remarks: Remarks, *, from_spreadsheet: bool) -> list[Entry]:
    if len(rows) == 1 and not has_deck_columns(rows[0]):
        return _every_cell(rows, remarks)
    width = min(max(len(row.cells) for row in rows), _MOST_COLUMNS)
    first = next((column for column in range(width) if _holds_words(rows, column)), 0)
    numbered = any(row.cell(column) for row in rows for column in range(first))
    table = [Row(row.line, row.cells[first:]) for row in rows if len(row.cells) > first]

    piped = any(has_deck_columns(row) and "|" in "".join(row.cells[1:]) for row in table)
    later = [row for row in table if len(row.cells) > 1]
    if piped or (later and sum(map(has_deck_columns, later)) * 2 > len(later)):
        remarks.note(
            "There is no heading row, so I read the columns as message, also accept, reject and difficulty."
        )
        return [_positional_entry(row) for row in table]

    if numbered or _describes_first_column(table, from_spreadsheet=from_spreadsheet):
        if later:
            remarks.note(
                f"There is no heading row, so I took the cards from the column that starts with "
                f"{listing([table[0].cells[0]])} and ignored the rest. To choose a column, "
                "head it “message”; to make every word a card, put one on each line."
            )
        return list_entries([Entry(row.line, row.cells[0]) for row in table if row.cells[0]], remarks)
    remarks.note(
        "There is no heading row and the lines hold several words each, so I made every one a card. "
        "If only one column holds the cards, head it “message”."
    )
    return _every_cell(rows, remarks)


def _positional_entry(row: Row) -> Entry:
    text, *rest = row.cells
    grade = rest.pop() if rest and (rest[-1].lower() in GRADES or len(rest) == len(HEADINGS) - 1) else ""
    also, reject = [*rest, "", ""][:2]
    return Entry(row.line, text, also, reject, grade)


def _describes_first_column(rows: list[Row], *, from_spreadsheet: bool) -> bool:
    """Whether the later columns are definitions, translations or labels, and not more cards."""
    width = max(len(row.cells) for row in rows)
    if width > 8:
        return False
    if width == 2 and from_spreadsheet:
        return True
    first, *later = ([cell for row in rows if (cell := row.cell(column))] for column in range(width))
    for cells in filter(None, later):
        wordy = bool(first) and _mean_words(cells) >= _mean_words(first) + 2
        repetitive = len(cells) > 2 and len(set(cells)) * 3 <= len(cells) * 2
        numeric = len(cells) > 1 and not any(map(str.isalpha, "".join(cells)))
        if len(cells) * 2 > len(rows) and (wordy or repetitive or numeric):
            return True
    return False


def _mean_words(cells: list[str]) -> float:
    return fmean(len(cell.split()) for cell in cells)


def _every_cell(rows: list[Row], remarks: Remarks) -> list[Entry]:
    entries = []
    for row in rows:
        first, *rest = row.filled
        label, colon, word = first.partition(": ")
        if colon and rest:
            remarks.skip(row.line, f"{label}:", "it looks like a heading")
            first = word
        entries += [Entry(row.line, cell) for cell in (first, *rest)]
    return list_entries(entries, remarks)
