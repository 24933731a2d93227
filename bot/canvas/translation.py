"""Puts a page's files into a language before it is served, so that it carries no other and asks for none."""

import html
import json
import re
from collections.abc import Mapping

from bot.language import ENGLISH, Language

_LABEL = re.compile(
    r'(?<= data-t>)[^<]+|(?:(?<= title=")|(?<= aria-label=")|(?<= alt=")|(?<= placeholder="))[^"]+'
)
_STRING = r'"(?:[^"\\]|\\.)*"'
_CALL = re.compile(rf"\b(_|pgettext|ngettext)\(\s*({_STRING}(?:,\s*{_STRING})?)")
_COUNTS = range(200)
"""The page may not evaluate a plural rule, so it gets the rule's answers. See static/language.js."""
_BEYOND_FREDOKA = ("pl", "ru", "tr")
"""The font lacks letters of these, and a word in two typefaces looks broken. Their pages come without it."""
_FREDOKA = re.compile(rb"@font-face \{ font-family: Fredoka;.*|Fredoka, ")


def translated(static: Mapping[str, bytes], language: Language) -> Mapping[str, bytes]:
    """The same files, with the labels of each page and the sentences of each words.js translated."""
    if language is ENGLISH:
        return static
    files = dict(static)
    for name, file in static.items():
        if name.endswith(".html"):
            files[name] = _page(file.decode(), language).encode()
        elif name.endswith("words.js"):
            files[name] = _words(file.decode(), language).encode()
        elif name == "look.css" and language.code in _BEYOND_FREDOKA:
            files[name] = _FREDOKA.sub(b"", file)
    return files


def _page(source: str, language: Language) -> str:
    gettext = language.translations.gettext
    text = _LABEL.sub(lambda label: html.escape(gettext(html.unescape(label[0]))), source)
    return text.replace('<html lang="en">', f'<html lang="{language.code.replace("_", "-")}">')


def _words(source: str, language: Language) -> str:
    """Each call gets its translation in place of the English."""
    translations = language.translations

    def call(found: re.Match[str]) -> str:
        function, english = found[1], json.loads(f"[{found[2]}]")
        arguments: list[object]
        if function == "ngettext":
            by_count = [translations.ngettext(english[0], english[1], count) for count in _COUNTS]
            forms = list(dict.fromkeys(by_count))
            arguments = [forms, "".join(str(forms.index(form)) for form in by_count)]
        elif function == "pgettext":
            arguments = ["", translations.pgettext(*english)]
        else:
            arguments = [translations.gettext(*english)]
        # With no "<", a translation cannot end the element that it is in.
        return f"{function}(" + json.dumps(arguments, ensure_ascii=False)[1:-1].replace("<", r"\u003c")

    return _CALL.sub(call, source)
