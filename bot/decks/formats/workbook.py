"""Reads an .xlsx workbook as rows. A small file can unpack to gigabytes, so every step has a limit."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator

from bot.decks.deck import DeckFault, QuotedList, Remarks, Row, UnusableDeck, excerpt, make_row
from bot.decks.formats.decoding import PASTE_INSTEAD
from bot.decks.formats.headings import find_heading
from bot.language import _, deferred

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")

# Each limit is about twice what a full deck with a few spare columns needs.
_MOST_UNPACKED_BYTES = 12 * 1024 * 1024
_MOST_TAGS = 600_000
_MOST_PARTS = 500
_LAST_ROW = 100_000
_MOST_CELLS = 2_500_000
"""Empty cells and rows count too, because openpyxl has to walk through them."""
_MOST_CHARACTERS = 6_000_000
"""A workbook stores a text once however many cells show it, so the file's size does not limit this."""

_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_DAMAGED = deferred(
    "That workbook is damaged or has a password. Open it, save a fresh copy as .xlsx or CSV, and send that."
)
_TOO_BIG = deferred(
    "That workbook holds far more than a deck. Copy just the words into a new one, or save them as CSV."
)

_Values = tuple[object, ...]


def read_workbook(data: bytes, remarks: Remarks) -> list[Row]:
    """Returns the rows of the first sheet that has a heading row, or else of the first that is not empty."""
    try:
        sheets = _read_sheets(_unpack(data, remarks))
    except UnusableDeck:
        raise
    except Exception as error:  # openpyxl and zipfile report damage with a dozen unrelated types.
        raise UnusableDeck(_DAMAGED, DeckFault.DAMAGED) from error
    if not sheets:
        return []
    rows = {name: _as_rows(sheet) for name, sheet in sheets.items()}
    chosen = next((name for name in rows if find_heading(rows[name])), next(iter(rows)))
    if ignored := [name for name in rows if name != chosen]:
        remarks.note(
            _(
                "I read the sheet “{sheet}” and left out {others}. "
                "To use more than one, copy their words onto one sheet.",
                sheet=excerpt(chosen),
                others=QuotedList(ignored),
            )
        )
    return rows[chosen]


def _unpack(data: bytes, remarks: Remarks) -> io.BytesIO:
    """Copies the archive without compression, so that openpyxl only sees parts whose sizes were checked."""
    copy, tags, uncalculated = io.BytesIO(), 0, False
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as unpacked:
        _require_workbook(archive.namelist())
        parts = {part.filename: part for part in archive.infolist()}.values()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > _MOST_UNPACKED_BYTES:
            raise UnusableDeck(_TOO_BIG, DeckFault.TOO_BIG)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnusableDeck(_DAMAGED, DeckFault.DAMAGED)
            with archive.open(part) as packed:
                content = packed.read(part.file_size)
            # No spreadsheet declares entities, and a few of them can expand without end.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise UnusableDeck(_DAMAGED, DeckFault.DAMAGED)
            tags += content.count(b"<")
            if tags > _MOST_TAGS:
                raise UnusableDeck(_TOO_BIG, DeckFault.TOO_BIG)
            uncalculated = uncalculated or bool(_UNCALCULATED.search(content))
            unpacked.writestr(part.filename, content)
    if uncalculated:
        remarks.note(
            _(
                "Some formulas have no saved result, so I read them as empty. "
                "If cards are missing, open the workbook, save it and send it again."
            )
        )
    return copy


def _require_workbook(names: list[str]) -> None:
    folders = {name.partition("/")[0] for name in names}
    if "xl/workbook.bin" in names or ("xl" not in folders and folders & {"content.xml", "Index"}):
        raise UnusableDeck(
            deferred("I cannot read that kind of document. Save or export it as .xlsx or CSV."),
            DeckFault.OTHER_FORMAT,
        )
    if "xl" in folders:
        return
    if any(name.startswith("collection.anki2") for name in names):
        raise UnusableDeck(
            deferred("That is an Anki package. In Anki, export the deck as “Notes in Plain Text”."),
            DeckFault.OTHER_FORMAT,
        )
    if folders & {"word", "ppt"}:
        raise UnusableDeck(
            # Translators: {advice} is a whole sentence on what to do instead.
            deferred("That is a Word or PowerPoint document. {advice}", advice=PASTE_INSTEAD),
            DeckFault.OTHER_FORMAT,
        )
    raise UnusableDeck(
        deferred("That is a zip file. Unpack it and send the list inside."), DeckFault.OTHER_FORMAT
    )


def _read_sheets(archive: io.BytesIO) -> dict[str, dict[int, _Values]]:
    """Returns the rows that are not empty, by sheet and row number. Hidden sheets are left out."""
    import openpyxl  # Slow to import, and most bots never see a workbook.

    sheets: dict[str, dict[int, _Values]] = {}
    cells = characters = 0
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        book = openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # Some programs state the wrong size.
            rows: Iterator[_Values] = sheet.iter_rows(values_only=True)
            for number, values in enumerate(rows, 1):
                cells += 1 + len(values)
                if cells > _MOST_CELLS:
                    raise UnusableDeck(_TOO_BIG, DeckFault.TOO_BIG)
                if not values or values.count(None) == len(values):
                    continue
                characters += sum(len(value) for value in values if isinstance(value, str))
                if characters > _MOST_CHARACTERS:
                    raise UnusableDeck(_TOO_BIG, DeckFault.TOO_BIG)
                if number > _LAST_ROW:
                    raise UnusableDeck(
                        deferred(
                            "The sheet “{sheet}” has something as far down as row {row}. "
                            "Delete it, or copy just the words into a new workbook.",
                            sheet=excerpt(sheet.title),
                            row=number,
                        ),
                        DeckFault.TOO_BIG,
                    )
                sheets.setdefault(sheet.title, {})[number] = values
    return sheets


def _as_rows(sheet: dict[int, _Values]) -> list[Row]:
    rows = (make_row(number, [_as_text(value) for value in values]) for number, values in sheet.items())
    return [row for row in rows if row]


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.15g}"
        case datetime.datetime():
            return value.isoformat(" ", "seconds")
        case datetime.time():
            return value.isoformat("minutes")
    return str(value)
