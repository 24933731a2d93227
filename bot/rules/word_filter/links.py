"""Finds links and invites, also when they are written so that a filter would miss them."""

import re

_COMMON = "com|org|gg|ly|xyz|io"
"""Endings that make an address even after the word "dot"."""
_ENDINGS = (
    f"{_COMMON}|net|edu|gov|info|biz|app|dev|tv|cc|co|me|ai|be|gl|gd|tk|ml|ws|eu|uk|us|de|fr|es|it|pl|pt|br|"
    "tr|ru|py|su|jp|cn|site|online|link|click|shop|store|top|club|live|gift|zip|xxx|porn|onion|pф"
)
_MARKDOWN = re.compile(r"[*~`|\\_]")
_SPELT_DOT = r"(?:dot|punto|ponto|punkt|point|kropka|nokta|toчka)"
_HIDDEN_DOT = re.compile(
    rf" ?[(\[{{<] ?(?:\.|{_SPELT_DOT}) ?[)\]}}>] ?| \. ?|[。・·•](?=[a-z])|どっと|ドット"
)
_SLASH = re.compile(r"(?! /\w) ?(?:[(\[] ?(?:/|slash) ?[)\]]|[/⁄∕]|\bslash\b) ?")
"""A slash with the spaces around it. One that begins a word is a command, and keeps its space."""
_LINK = re.compile(
    rf"""
      ://\w | \bh[tx][tx]ps?\b | \bwww\.\ ?\w
    | [^\W_]\.(?:{_ENDINGS})(?![a-zß-ÿа-я'])
    | [a-z0-9]\.[a-z]{{2,12}}/\w
    | \w(?:[.,]\ ?|\ {_SPELT_DOT}\ )(?:{_COMMON}|net|me|be|ru|tv)/\w
    | \w\ dot\ (?:{_COMMON})\b
    | (?:^|[.\ ])gg/(?!wp\b)\w
    | \b\d{{1,3}}(?:\.\d{{1,3}}){{3}}\b
    """,
    re.VERBOSE,
)
_INVITE = re.compile(rf"d[i1l]sc[o0]rd(?:app)?{_SPELT_DOT}?(?:gg|com{_SPELT_DOT}?invite)")


def has_link(folded: str) -> bool:
    text = " ".join(_MARKDOWN.sub("", folded).split())
    text = _SLASH.sub("/", _HIDDEN_DOT.sub(".", text))
    return bool(_LINK.search(text) or _INVITE.search(re.sub(r"\W", "", text)))
