"""Updates a translator's catalogue from the template, and finds mistakes in it."""

import re
from collections.abc import Iterator
from io import BytesIO
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from bot.language.extraction import BUTTON

_LIMIT = re.compile(r"Up to (\d+) characters")
_CODE = re.compile(r"`[^`]*`")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_HEADER = r"""# VisLang in {name}. See docs/languages.md.
msgid ""
msgstr ""
"Project-Id-Version: VisLang\n"
"Language: {locale}\n"
"Plural-Forms: {plurals}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def brought_up_to_date(catalogue: Catalog, template: Catalog) -> Catalog:
    """Returns a catalogue with the template's entries and comments, and the existing translations."""
    fresh = Catalog(locale=catalogue.locale, fuzzy=False)
    for entry in _entries(template):
        known = _counterpart(entry, catalogue)
        blank = ("",) * fresh.num_plurals if entry.pluralizable else ""
        added = fresh.add(
            entry.id,
            known.string if known else blank,
            context=entry.context,
            auto_comments=entry.auto_comments,
            user_comments=known.user_comments if known else (),
        )
        added.flags = entry.flags - {"python-format"} | ({"fuzzy"} if known and known.fuzzy else set())
    return fresh


def written(catalogue: Catalog) -> str:
    """Returns the catalogue's text without a date, so that it changes only when the wording does."""
    assert catalogue.locale is not None
    entries = BytesIO()
    write_po(entries, catalogue, width=110, omit_header=True, no_location=True)
    name, plurals = catalogue.locale.english_name, catalogue.plural_forms
    header = _HEADER.format(name=name, locale=catalogue.locale, plurals=plurals)
    return header + entries.getvalue().decode().rstrip() + "\n"


def problems(catalogue: Catalog, template: Catalog) -> Iterator[tuple[Message, str]]:
    for entry in _entries(catalogue):
        if not _counterpart(entry, template):
            yield entry, "is stale: the bot no longer says it"
    buttons = {
        str(entry.id): str(known.string)
        for entry in _entries(template)
        if BUTTON in " ".join(entry.auto_comments)
        and (known := _counterpart(entry, catalogue))
        and known.string
    }
    for entry in _entries(template):
        known = _counterpart(entry, catalogue)
        forms = _forms(known.string) if known else ()
        if not (known and all(forms)) or known.fuzzy:
            yield known or entry, "is missing"
        elif entry.pluralizable and len(forms) != catalogue.num_plurals:
            yield known, f"needs {catalogue.num_plurals} plural forms"
        else:
            faults = (fault for form in forms for fault in _faults(entry, form, buttons))
            yield from ((known, fault) for fault in dict.fromkeys(faults))


def _faults(entry: Message, text: str, buttons: dict[str, str]) -> Iterator[str]:
    english = _forms(entry.id)[-1]
    # A plural form may spell its number out.
    free = {"count"} if entry.pluralizable else set()
    if (given := _placeholders(text)) is None or given - free != (_placeholders(english) or set()) - free:
        yield "has other placeholders than the English"
    if sorted(_CODE.findall(text)) != sorted(_CODE.findall(english)):
        yield "must keep what is between backticks as it is"
    if text.count("**") % 2:
        yield "leaves bold type open"
    for quoted in _BOLD.findall(english):
        if quoted in buttons and f"**{buttons[quoted]}**" not in text:
            yield f"must quote the button as **{buttons[quoted]}**"
    limit = _LIMIT.search(" ".join(entry.auto_comments))
    if limit and len(text) > int(limit[1]):
        yield f"is past Discord's limit of {limit[1]} characters"


def _placeholders(text: str) -> set[str] | None:
    """Returns the names in braces, or None if the text is not a valid format string."""
    try:
        fields = [field for _text, *field in Formatter().parse(text) if field[0] is not None]
    except ValueError:
        return None
    return None if any(form or conversion for _, form, conversion in fields) else {str(f[0]) for f in fields}


def _forms(text: str | list[str] | tuple[str, ...] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _entries(catalogue: Catalog) -> Iterator[Message]:
    return (entry for entry in catalogue if entry.id)


def _counterpart(entry: Message, catalogue: Catalog) -> Message | None:
    """Finds the same entry in the catalogue. Babel's own lookup compares only the singular."""
    found = catalogue.get(entry.id, entry.context)
    return found if found and _forms(found.id) == _forms(entry.id) else None
