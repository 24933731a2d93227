"""Splits text into rows, and works out whether commas, semicolons or tabs separate its cells."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import islice

from bot.decks.deck import DeckFault, Row, UnusableDeck, make_row
from bot.decks.formats.columns import has_details
from bot.decks.formats.decoding import PASTE_INSTEAD
from bot.decks.formats.headings import find_heading, has_deck_columns, known_names
from bot.decks.formats.lists import is_marked, is_title
from bot.decks.formats.marks import COMMAS, comma_parts, is_definition
from bot.language import deferred

DELIMITERS = f"\t{COMMAS}|"
_LINES_SAMPLED = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*["{\[]|\{\s*")')


def split_rows(text: str, filename: str) -> tuple[list[Row], bool]:
    """Returns the rows, and whether they are the whole lines of a typed list."""
    if _JSON.match(text):
        return _json_rows(text), False
    # Lines are blanked and not removed, so that the others keep their numbers.
    lines = ["" if _is_decoration(line) else line for line in text.split("\n")]
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        lines[0] = ""
    delimiters = hint[1] if hint and hint[1] in DELIMITERS else [d for d in DELIMITERS if d in text] or ","

    samples = {
        delimiter: list(islice(delimited_rows(lines, delimiter), _LINES_SAMPLED)) for delimiter in delimiters
    }
    headed = {d: row for d, rows in samples.items() if (row := find_heading(rows)) and len(row.filled) > 1}
    if headed:
        delimiter = max(headed, key=lambda d: (min(known_names(headed[d]), 4), -headed[d].line))
        return list(delimited_rows(lines, delimiter)), False
    splits = {d: sum(len(row.filled) > 1 for row in rows) for d, rows in samples.items()}
    common = [d for d in samples if splits[d] * 3 >= max(splits.values())]
    for delimiter in sorted(common, key=lambda d: (d != "\t", -splits[d])):
        if _is_table(samples[delimiter], delimiter, lines, filename) or not any(splits.values()):
            return list(delimited_rows(lines, delimiter)), False
    whole = (make_row(number, [line.strip().strip(DELIMITERS)]) for number, line in enumerate(lines, 1))
    return [row for row in whole if row], True


def unfold_rows(rows: list[Row]) -> list[Row]:
    """Splits the rows of a sheet that was opened with the wrong delimiter and has each line in one cell."""
    for delimiter in ",;" if all(len(row.cells) == 1 for row in rows) else "":
        split = (make_row(row.line, _cells(row.cells[0], delimiter)) for row in rows)
        table = [row for row in split if row]
        if (heading := find_heading(table)) and len(heading.filled) > 1:
            return table
    return rows


def _is_decoration(line: str) -> bool:
    """Whether the line is a code fence, or a rule such as the one under a Markdown table's heading."""
    if line.startswith("```"):
        return line.strip("` ") in ("", "csv", "text", "txt")
    return ("---" in line or "===" in line) and not line.strip("-=|:+ \t")


def delimited_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for cells in reader:
            if cells and (row := make_row(done + 1, cells)):
                yield row
            done = reader.line_num
    except csv.Error:
        # A stray quote would swallow the lines after it, so from here each line stands alone.
        for number, line in enumerate(lines[done:], done + 1):
            if row := make_row(number, _cells(line, delimiter)):
                yield row


def _cells(line: str, delimiter: str) -> list[str]:
    if '"' not in line or len(line) > csv.field_size_limit():
        return line.split(delimiter)
    if line.count('"') % 2:
        return [cell.strip().removeprefix('"') for cell in line.split(delimiter)]
    return next(
        csv.reader([line.replace("\n", " ").replace("\r", " ")], delimiter=delimiter, skipinitialspace=True)
    )


def _is_table(rows: list[Row], delimiter: str, lines: list[str], filename: str) -> bool:
    """Whether the delimiter separates columns. If not, it is punctuation in a typed list."""
    rows = [row for row in rows if len(row.filled) > 1 or not is_title(row.filled[0])]
    split = [row for row in rows if len(row.filled) > 1]
    if delimiter == "\t":  # Word puts one after each bullet.
        return not all(len(row.filled) == 2 and is_marked(" ".join(row.filled)) for row in split)
    if delimiter == "|":
        return bool(split) and all(not row.cells[0] for row in rows)
    if any(has_deck_columns(row.cells) for row in split):
        return True
    texts = [lines[row.line - 1][:500] for row in split if not is_definition(row.filled[0])]
    texts = [text for text in texts if delimiter == ";" or len(comma_parts(text)) > 1]
    if len(rows) < 2 or len(texts) * 2 <= len(rows):
        return False
    from_a_sheet = delimiter == ";" or filename.lower().endswith((".csv", ".tsv"))
    return has_details(rows) or (from_a_sheet and not all(f"{delimiter} " in text for text in texts))


def _json_rows(text: str) -> list[Row]:
    try:
        words = json.loads(text)
    except (ValueError, RecursionError):
        words = None
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise UnusableDeck(
            # Translators: {advice} is a whole sentence on what to do instead.
            deferred("That looks like JSON, but not a plain list of words. {advice}", advice=PASTE_INSTEAD),
            DeckFault.OTHER_FORMAT,
        )
    return [row for number, word in enumerate(words, 1) if (row := make_row(number, [word]))]
