"""Reads the text exports of Anki and Quizlet as the rows of a table."""

import html
import re

from bot.decks.deck import Row, make_row
from bot.decks.formats.delimited import delimited_rows
from bot.decks.formats.headings import ROWS_SEARCHED, find_heading, has_deck_columns
from bot.decks.formats.marks import is_translation

# Anyone might type "#deck:" or "#tags:" above a list, so those two prove nothing.
_ANKI_HEADER = re.compile(
    r"#(?:separator:.|html:\s*(?:true|false)|(?:columns|notetype|if matches):\s*\S|\w+ column:\s*\d)",
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_LONGEST_FIELD = 5000
_ANKI_MARKUP = re.compile(r"\[sound:|&nbsp;|\{\{c\d+::|</(?:b|i|u|div|span|font)>|<br ?/?>|<img ")
_HIDDEN = re.compile(r"<(style|script|rp)\b.*?(?:</\1>|$)", re.DOTALL | re.IGNORECASE)
_MEDIA = re.compile(r"\[(?:sound|anki):[^\[\]]*\]|\[\[type:[^\[\]]*\]\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*)\}\}")
_BREAK = re.compile(r"</?(?:br|div|p|li|hr|td)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
_END_OF_ROW = re.compile(r"[;|#@~*$%^=]{1,9}(?=[^;|#@~*$%^=\t\n]+\t|$)")
_TERM_AND_MEANING = re.compile(r"([^,]+?)(?:,| - )([^\s,](?:[^,]|,[ \d])*)")


def flashcard_rows(text: str) -> list[Row]:
    """Returns no rows if the text can be read as an ordinary list or table."""
    lines = text.split("\n")
    top = next((at for at, line in enumerate(lines) if not line.startswith("#")), len(lines))
    # Older versions of Anki write no headers, so only the markup tells their files from a sheet's.
    marked_up = "\t" in "".join(lines[top : top + 1]) and _ANKI_MARKUP.search(text)
    if any(map(_ANKI_HEADER.match, lines[:top])) or (
        marked_up and not find_heading(list(delimited_rows(lines[:ROWS_SEARCHED], "\t")))
    ):
        return _anki_rows(lines, top)
    pairs = _quizlet_pairs(text.strip())
    return [row for number, cells in enumerate(pairs, 1) if (row := make_row(number, cells))]


def _anki_rows(lines: list[str], top: int) -> list[Row]:
    headers = {key.lower(): value for key, _, value in (line[1:].partition(":") for line in lines[:top])}
    guessed = next((mark for mark in "\t|;," if mark in "".join(lines[top : top + 1])), "\t")
    stated = headers.get("separator", "")
    separator = stated if stated in _SEPARATORS.values() else _SEPARATORS.get(stated.strip().lower(), guessed)
    plain = str if headers.get("html", "").strip().lower() == "false" else _without_html
    bookkeeping = {value.strip() for key, value in headers.items() if key.endswith(" column")}

    def note(line: int, cells: list[str]) -> Row | None:
        fields = (cell for column, cell in enumerate(cells[:50], 1) if str(column) not in bookkeeping)
        return make_row(line, [plain(_without_media(field[:_LONGEST_FIELD])) for field in fields])

    names = note(top, headers.get("columns", "").split(separator))
    rows = (note(row.line, row.cells) for row in delimited_rows([""] * top + lines[top:], separator))
    notes = [row for row in rows if row]
    return [names, *notes] if names and find_heading([names, *notes]) is names else notes


def _without_media(field: str) -> str:
    return _CLOZE.sub(lambda cloze: cloze[1].partition("::")[0], _MEDIA.sub("", field))


def _without_html(field: str) -> str:
    field = _HIDDEN.sub("", field).replace("<rt>", "(").replace("</rt>", ")")
    # Python refuses to convert thousands of digits.
    return html.unescape(re.sub(r"&#\d{9,}", "", _TAG.sub("", _BREAK.sub(" ", field))))


def _quizlet_pairs(text: str) -> list[list[str]]:
    """Returns the terms and meanings of an export that has a sign, such as a semicolon, between its rows."""
    if "\t" in text:
        pairs = [row.split("\t") for row in _END_OF_ROW.split(text) if row]
        paired = re.search(r"\t[^\t\n]*\t", text) and all(
            len(pair) == 2 and "\n" not in pair[0] for pair in pairs
        )
        is_a_card = has_deck_columns(text.partition("\n")[0].split("\t")) and text[-1].isalnum()
        return pairs if paired and not is_a_card else []
    # Quizlet puts no space after its separators, unlike someone who types "cat, dog; pig, hen".
    rows = [] if "\n" in text else re.split(r";(?! )", text.removesuffix(";"))
    pairs = [list(found.groups()) for row in rows if (found := _TERM_AND_MEANING.fullmatch(row[:500]))]
    if not 1 < len(pairs) == len(rows):
        return []
    # "cat,dog;pig,hen" could as well be four cards, so the second items must look like meanings.
    explained = any(", " in meaning or len(meaning.split()) > 3 for _term, meaning in pairs)
    translated = all(is_translation(*pair) for pair in pairs)
    return pairs if text.endswith(";") or explained or translated else []
