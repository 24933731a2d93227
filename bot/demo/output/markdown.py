"""Converts Discord's markdown to HTML or plain text. It covers only the syntax that the bot uses."""

import re
from collections.abc import Mapping
from datetime import UTC
from html import escape, unescape
from typing import NamedTuple

from babel.dates import format_datetime, format_timedelta

from bot.language import current

_INLINE = re.compile(
    r"""\\(?P<escaped>[^\w\s]|_)
    | `(?P<code>[^`]+)`
    | \*\*(?P<b>(?:\\.|[^\\])+?)\*\*(?!\*)
    | __(?P<u>(?:\\.|[^\\])+?)__(?!_)
    | ~~(?P<s>(?:\\.|[^\\])+?)~~
    | \|\|(?P<spoiler>(?:\\.|[^\\])+?)\|\|
    | \*(?![\s*])(?P<em>(?:\\.|\*\*|[^\\*])+?)(?<!\s)\*(?!\*)
    | \b_(?P<i>(?:\\.|[^\\_])+)_\b
    | <(?P<sign>[@\#])(?P<id>[0-9]{1,20})>
    | <t:(?P<time>[0-9]{1,12}):(?P<style>[Rf])>""",
    re.VERBOSE,
)
_LINE_STYLES = {
    "-# ": "small",
    "# ": "heading",
    "## ": "heading",
    "### ": "heading",
    "- ": "item",
    "> ": "quote",
}
_TAGS = ("b", "u", "s", "em", "i")
"""These groups of `_INLINE` have the same names as their HTML elements."""


class Markdown(NamedTuple):
    names: Mapping[int, str]
    now: float | None = None
    """The time that timers count from. If it is None, the page counts them down itself."""

    def html(self, text: str) -> str:
        return "".join(map(self._line, text.splitlines()))

    def plain(self, text: str) -> list[str]:
        """A terminal cannot uncover a spoiler, so it stays covered."""
        lines = (self._line(re.sub(r"(?<!\\)\|\|.+?\|\|", "░░░░░", line)) for line in text.splitlines())
        return [unescape(re.sub("<[^>]*>", "", line)) for line in lines]

    def _line(self, line: str) -> str:
        for mark, style in _LINE_STYLES.items():
            if line.startswith(mark):
                return f'<p class="{style}">{self._inline(line.removeprefix(mark))}</p>'
        return f"<p>{self._inline(line)}</p>"

    def _inline(self, text: str) -> str:
        parts, done = [], 0
        for match in _INLINE.finditer(text):
            parts += [escape(text[done : match.start()]), self._piece(match)]
            done = match.end()
        return "".join([*parts, escape(text[done:])])

    def _piece(self, match: re.Match[str]) -> str:
        if match["escaped"]:
            return escape(match["escaped"])
        if match["code"]:
            return f"<code>{escape(match['code'])}</code>"
        if match["spoiler"]:
            return f'<span class="spoiler" tabindex="0">{self._inline(match["spoiler"])}</span>'
        if (tag := match.lastgroup) in _TAGS:
            return f"<{tag}>{self._inline(match[tag])}</{tag}>"
        if match["sign"]:
            name = self.names.get(int(match["id"]), "unknown")
            return f'<span class="mention">{match["sign"]}{escape(name)}</span>'
        when = int(match["time"])
        if match["style"] == "f":
            return f"{format_datetime(when, 'd MMM y, HH:mm', UTC, current().locale)} UTC"
        if self.now is None:
            return f'<time data-at="{when}"></time>'
        return f"<time>{_relative(when - int(self.now))}</time>"


def _relative(seconds: int) -> str:
    """Words a time such as "in 30 seconds", rounded as Discord does."""
    rounded = 5 * round(seconds / 5)
    return format_timedelta(rounded, threshold=3, add_direction=True, locale=current().locale)
