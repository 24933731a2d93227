"""Writes CSV files in which no cell can run as a formula. An exported deck reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from bot.decks.deck import LOOSE_SEPARATOR
from bot.decks.formats.headings import HEADINGS
from bot.rules.model.cards import Message

# A formula can start a cell, or follow a semicolon, since Excel splits cells there in many countries.
# Text that already has an apostrophe in that place gets a second one, so that removing one is always safe.
_FORMULA = r"""(?=['" ]*[=+\-@＝＋－＠])"""
_UNGUARDED = re.compile(f"(^|;){_FORMULA}")
_GUARDED = re.compile(f"(^|;)'{_FORMULA}")


def export_deck(cards: Sequence[Message]) -> bytes:
    rows = ((card.text, _answers(card.also), _answers(card.reject), card.difficulty or "") for card in cards)
    return spreadsheet_file([HEADINGS, *rows])


def spreadsheet_file(rows: Iterable[Iterable[str]]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    for cells in rows:
        writer.writerow(_UNGUARDED.sub(r"\1'", cell) for cell in cells)
    # Without the byte-order mark, Excel reads UTF-8 as Windows-1252.
    return file.getvalue().encode("utf-8-sig")


def unguard(cell: str) -> str:
    """Removes the apostrophes that the export added to keep a cell from running as a formula."""
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell


def _answers(answers: Sequence[str]) -> str:
    cell = "|".join(answers)
    # In a cell with no bar, commas and semicolons would be read as separating answers.
    return cell + "|" if len(answers) == 1 and LOOSE_SEPARATOR.search(cell) else cell
