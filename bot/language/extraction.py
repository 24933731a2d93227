"""Gathers every sentence of a checkout into the template that translators start from."""

import ast
import tomllib
from collections.abc import Iterator
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from bot.language.cards import NOISE_NAME, NOISE_TEXT, PACK, RECEIVER
from bot.rules.model.cards import Receiver

CHECKOUT = Path(__file__).parents[2]
TEMPLATE = "data/locales/vislang.pot"

LITERALS = {"_": 1, "deferred": 1, "locale_str": 1, "ngettext": 2, "pgettext": 2}
"""The functions that take wording, and how many of their first arguments are the entry."""

BUTTON = "A button. Up to 80 characters."
_IN_A_COMMAND = "Up to 100 characters."
_COMMENT_TAG = "Translators:"
_READ_ATTRIBUTES = ("title", "aria-label", "alt", "placeholder")
_HEADER = r"""# VisLang's sentences. `python -m bot.language` writes this file.
msgid ""
msgstr ""
"Project-Id-Version: VisLang\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


class Entry(NamedTuple):
    text: str | tuple[str, ...]
    """The sentence, or a tuple of its singular and plural."""
    context: str | None = None
    comment: str = ""


def catalogue(checkout: Path = CHECKOUT) -> Catalog:
    readers = (
        ("cogs/**/*.py", _from_python),
        ("bot/**/*.py", _from_python),
        ("bot/rules/model/cards.py", _from_receivers),
        ("data/noise.toml", _from_noise),
        ("bot/canvas/static/*.html", _from_html),
        ("bot/canvas/static/*.js", from_javascript),
    )
    found = Catalog()
    for pattern, read in readers:
        for file in sorted(path.relative_to(checkout).as_posix() for path in checkout.glob(pattern)):
            for text, context, comment in read((checkout / file).read_text("utf-8")):
                comments = [comment] if comment else []
                found.add(text, locations=[(file, 0)], auto_comments=comments, context=context)
    for path in sorted(checkout.glob("data/decks/*.csv")):
        found.add(path.stem, locations=[("data/decks", 0)], context=PACK)
    for message in found:
        # Babel's own guess takes "50% of" for a printf format, which would have translations refused.
        message.flags = {"python-brace-format"} if "{" in "".join(message.id) else set()
    return found


def template(checkout: Path = CHECKOUT) -> str:
    """Returns the template without a date or line numbers, so that it changes only with the wording."""
    entries = BytesIO()
    write_po(entries, catalogue(checkout), width=110, omit_header=True, include_lineno=False)
    return _HEADER + entries.getvalue().decode().rstrip() + "\n"


def calls(source: str) -> list[tuple[str, ast.Call]]:
    """Returns each call of a translation function, with the function's name, in source order."""
    found = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr="locale_str" as name)) if name in LITERALS:
                found.append((name, node))
    return sorted(found, key=lambda call: (call[1].lineno, call[1].col_offset))


def literals(name: str, call: ast.Call) -> list[str] | None:
    """Returns the call's literal strings, or None if its text is computed at run time."""
    given = (argument.value for argument in call.args[: LITERALS[name]] if isinstance(argument, ast.Constant))
    texts = [value for value in given if isinstance(value, str)]
    return texts if len(texts) == LITERALS[name] else None


def _from_python(source: str) -> Iterator[Entry]:
    """Uses the syntax tree, because Babel's extractor misses calls inside f-strings on Python 3.11."""
    lines = source.splitlines()
    previous = 0
    keywords = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.keyword))
    labels = {(word.value.lineno, word.value.col_offset) for word in keywords if word.arg == "label"}
    for name, call in calls(source):
        if texts := literals(name, call):
            start = call.args[0].lineno - 1
            comment = _comment(lines[previous:start])
            previous = start
            if name == "locale_str" or (call.lineno, call.col_offset) in labels:
                comment = f"{comment} {_IN_A_COMMAND if name == 'locale_str' else BUTTON}".strip()
            if name == "pgettext":
                yield Entry(texts[1], texts[0], comment)
            else:
                yield Entry(tuple(texts) if name == "ngettext" else texts[0], None, comment)


def _comment(lines: list[str]) -> str:
    """The last comment for translators in the lines between one entry and the next."""
    words: list[str] = []
    running = False
    for line in map(str.strip, lines):
        if line.startswith(f"# {_COMMENT_TAG}"):
            words, running = [], True
        running = running and line.startswith("#")
        if running:
            words += line.removeprefix("#").split()
    return " ".join(words)


def _from_receivers(source: str) -> Iterator[Entry]:
    return (Entry(card.label, RECEIVER) for card in Receiver)


def _from_noise(source: str) -> Iterator[Entry]:
    for card in tomllib.loads(source).values():
        yield Entry(card["name"], NOISE_NAME)
        yield Entry(card["text"], NOISE_TEXT)


def from_javascript(source: str) -> Iterator[Entry]:
    """Babel misses a call in a template string or among another's values, so a test counts the calls."""
    found = extract("javascript", BytesIO(source.encode()), comment_tags=[_COMMENT_TAG])
    return (Entry(text, context, " ".join(comments)) for _line, text, comments, context in found)


def _from_html(source: str) -> Iterator[Entry]:
    page = _Page()
    page.feed(source)
    return iter(page.entries)


class _Page(HTMLParser):
    """Notes the attributes that people read, and the text that an element marked `data-t` opens with."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._marked = False
        self._comment = ""

    def handle_comment(self, data: str) -> None:
        if data.strip().startswith(_COMMENT_TAG):
            self._comment = " ".join(data.split())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._marked = "data-t" in dict(attrs)
        for name, value in attrs:
            if name in _READ_ATTRIBUTES and value:
                self._note(value)

    def handle_endtag(self, tag: str) -> None:
        self._marked = False

    def handle_data(self, data: str) -> None:
        if self._marked and data.strip():
            self._note(data.strip())

    def _note(self, text: str) -> None:
        self.entries.append(Entry(text, None, self._comment))
        self._comment = ""
