"""Finds the heading row of a table, and knows what the names in it mean."""

import re
import tomllib
import unicodedata
from enum import Enum, auto
from importlib.resources import files
from itertools import takewhile

from bot.decks.deck import Row
from bot.decks.formats.lists import is_title
from bot.language.shipped import codes, language
from bot.rules.model.cards import Difficulty

HEADINGS = ("message", "also accept", "reject", "difficulty")
ROWS_SEARCHED = 30
"""How far down the heading row may be."""
MOST_COLUMNS = 50
FULL_GRADES = frozenset(grade.value for grade in Difficulty)

COUNT = re.compile(
    r"[#(（]?[\d.,]+[)．）%]?|[-•*①-⑳]|[ABC][12](?:\.\d|\+)?|(?:JLPT ?)?N[1-5]|\w[级級]"
    r"|(?:HSK|TOPIK|level|unit|lesson) ?\d+",
    re.IGNORECASE,
)
"""Matches a number, a bullet or a level."""
_NOT_OF_A_NAME = re.compile(r"\(.*?\)|[\W\d_]")


class Role(Enum):
    # The first three can mark the cards' column. If a table has several, the earliest in this list wins.
    MESSAGE = auto()
    WORD = auto()
    MAYBE_WORD = auto()
    ALSO = auto()
    REJECT = auto()
    DIFFICULTY = auto()
    OTHER = auto()
    MAYBE_OTHER = auto()
    READING = auto()


def _key(name: str) -> str:
    """Reduces a heading to lower-case letters, without accents or anything in brackets."""
    plain = unicodedata.normalize("NFKD", name[:60]).casefold().replace("ı", "i")
    return _NOT_OF_A_NAME.sub("", plain)


_SURE_ROLES = {Role.MESSAGE, Role.WORD, Role.ALSO, Role.DIFFICULTY}
_NAMES = tomllib.loads(files("data").joinpath("headings.toml").read_text("utf-8"))
_ROLES = {_key(name): Role.MAYBE_WORD for name in _NAMES["languages"]["names"].split()} | {
    _key(name): Role[role.upper()] for role, names in _NAMES["roles"].items() for name in names.split()
}
_LANGUAGES = frozenset(map(_key, " ".join(_NAMES["languages"].values()).split()))
GRADES = {name: Difficulty(grade) for grade, names in _NAMES["grades"].items() for name in names.split()}


def role_of(cell: str) -> Role | None:
    if cell == "#":
        return Role.OTHER
    name = _key(cell)
    return _ROLES.get(name) or _ROLES.get(name.removesuffix("s"))


def is_language(cell: str) -> bool:
    return _key(cell) in _LANGUAGES


def names_language(cell: str, code: str) -> bool:
    """Whether the cell is the language's code, or its name in any of the bot's languages."""
    names = (language(each).locale.languages.get(code, code) for each in codes())
    return _key(cell) in {code, *map(_key, names)}


def known_names(row: Row) -> int:
    return sum(role_of(cell) is not None for cell in row.filled[:MOST_COLUMNS])


def has_deck_columns(cells: list[str]) -> bool:
    """Whether a row without a heading is plainly in the format of an exported deck."""
    return 1 < len(cells) <= len(HEADINGS) + 1 and (
        cells[-1].lower() in FULL_GRADES or "|" in "".join(cells[1:])
    )


def find_heading(rows: list[Row]) -> Row | None:
    """Returns the row that names the columns. Only titles may come before it."""
    top = rows[:ROWS_SEARCHED]
    for index, row in enumerate(top):
        widest = all(
            len(above.filled) < len(row.filled) or is_title(above.filled[0]) for above in top[:index]
        )
        if len(row.filled) > 1 and (
            tuple(row.filled) == HEADINGS or (widest and _names_columns(row, top[index + 1 :]))
        ):
            return row
    for row in takewhile(lambda row: len(row.filled) == 1, top[:4]):
        text = row.filled[0]
        if text == HEADINGS[0] or (row is not rows[-1] and role_of(text) in (Role.MESSAGE, Role.WORD)):
            return row
        if not (is_title(text) or (" " in text and not text.islower())):
            break
    return None


def _names_columns(row: Row, below: list[Row]) -> bool:
    """Whether the row is a heading. One known name may not be enough, since "level" can also be a card."""
    names = row.filled[:MOST_COLUMNS]
    roles = [role_of(name) for name in names]
    known = set(roles) - {None}
    if None not in roles and len(known) > 1 and (below or known & _SURE_ROLES):
        return True
    if not below or (len(roles) > 8 and not any(roles[:2])):
        return False
    if sum(map(is_language, names)) > 1:
        return not any(map(is_language, below[0].filled[:MOST_COLUMNS]))
    # In any language, a word above a column of numbers or levels is a heading.
    above_numbers = len(below) > 1 and any(
        name.rstrip(".").isalpha() and all(COUNT.fullmatch(other.cell(at)) for other in below)
        for at, name in enumerate(row.cells[:MOST_COLUMNS])
    )
    return (
        bool(known & {Role.MESSAGE, Role.WORD} or (len(known) > 1 and known & {*_SURE_ROLES, Role.OTHER}))
        or roles[1:] == [Role.OTHER]
        or (above_numbers and not has_deck_columns(row.cells))
        or all(name.lower() in FULL_GRADES for name in names)
    )
