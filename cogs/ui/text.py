"""Lists of names, and keeping users' text as text."""

import re
from collections.abc import Iterable, Sequence

from bot.language import Sentence, listed, ngettext, pgettext
from bot.rules.model.names import tag_of
from bot.rules.model.views import Person

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")
_LINKS_OR_PINGS = re.compile(r"(?<=@)|(?<=:/)|(?<=\.)(?=[a-z]{2,3}/)", re.IGNORECASE)
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def safe(text: str) -> str:
    """A card, guess or name that neither formats, links nor pings."""
    line = " ".join(_REORDERING.sub("", text).split())
    return _MARKUP.sub(r"\\\g<0>", _LINKS_OR_PINGS.sub("\u200b", line))


def bold(text: str) -> str:
    return f"**{safe(text) or '?'}**"


def name(person: Person) -> str:
    return bold(person.name)


def names(people: Iterable[Person]) -> str:
    return _everyone(map(name, people))


def few_names(people: Sequence[Person]) -> str:
    """For a headline. The post names them all further down."""
    if len(people) <= 4:
        return names(people)
    # Translators: the last item of a list of names.
    others = ngettext("{count} other", "{count} others", len(people) - 3)
    return listed([*map(name, people[:3]), others])


def mentions(people: Iterable[Person]) -> str:
    """A computer is only named. Discord shows a mention without the number of a namesake, so it is added."""
    return _everyone(name(person) if person.computer else f"<@{person.id}>{person.tag}" for person in people)


def _everyone(called: Iterable[str]) -> str:
    return listed(called) or pgettext("in place of a list of names", "nobody")


def countdown(deadline: float) -> str:
    """Discord's clients count this down by themselves."""
    return f"<t:{int(deadline)}:R>"


def clip(text: str, limit: int) -> str:
    """Cut at the end of a line where there is one, so that no markup is left open."""
    if len(text) <= limit:
        return text
    kept = text[: limit - 2]
    return f"{kept.rpartition(chr(10))[0] or kept}\n…"


def short(text: str, most: int) -> str:
    """Cut a name or a phrase to so many characters. A namesake's number stays."""
    ending = "…" + tag_of(text)
    return text if len(text) <= most else text[: most - len(ending)].rstrip() + ending


def lines(*parts: Sentence | str | None) -> str:
    return "\n".join(str(part) for part in parts if part)


def small(*parts: Sentence | str | None) -> str:
    """Lines in small type, which Discord wants marked one by one."""
    return lines(*(f"-# {line}" for line in lines(*parts).split("\n") if line))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)


def sentences(*parts: Sentence | str | None) -> str:
    """Whole sentences, side by side."""
    return re.sub("(?<=[。！？]) ", "", " ".join(str(part) for part in parts if part))
