"""Folds the page's styles, modules, font and icon into index.html, so that opening a link is one request.

A quick tunnel refuses what is past 200 requests in flight, and a browser never asks again for a module.
The server does this once for each language, so there is nothing to build. It knows only the forms of
`import` and `export` that the page uses, and raises `ValueError` at any other.
"""

import base64
import hashlib
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

_STYLESHEET = re.compile(r'<link rel="stylesheet" href="static/([\w.-]+)">')
_SCRIPT = re.compile(r'<script( type="module")? src="static/([\w.-]+)"></script>')
_ICON = re.compile(r'(?<=<link rel="icon" href=")static/([\w.-]+\.svg)')
_FONT = re.compile(r"(?<=url\()([\w.-]+\.woff2)")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.-]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_FOR_READERS = re.compile(
    r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/|<!--.*-->|)\n"  # comments that have their lines, and empty lines
    r'|(?<=;) // [^"`\n]*$'  # a comment after a statement, which with no quote after it is in no string
    r"|^ +",
    re.MULTILINE,
)
_UNKNOWN = re.compile(r"^(?:import|export)\b|</script|<!--", re.MULTILINE | re.IGNORECASE)


class Bundle(NamedTuple):
    page: bytes
    scripts: str
    styles: str
    """These two are sources for a Content-Security-Policy, which let nothing else be inline."""


def bundled(page: bytes, static: Mapping[str, bytes]) -> Bundle:
    digests: dict[str, list[str]] = {"script": [], "style": []}

    def data_url(name: str, media_type: str) -> str:
        return f"data:{media_type};base64,{base64.b64encode(static[name]).decode()}"

    def inline(tag: str, source: str, attributes: str = "") -> str:
        digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
        digests[tag].append(f"'sha256-{digest}'")
        return f"<{tag}{attributes}>{source}</{tag}>"

    def style(link: re.Match[str]) -> str:
        return inline(
            "style", _FONT.sub(lambda font: data_url(font[1], "font/woff2"), _lean(static[link[1]]))
        )

    def script(tag: re.Match[str]) -> str:
        if not tag[1]:
            return inline("script", _lean(static[tag[2]]))
        modules = {name: _lean(file) for name, file in static.items() if name.endswith(".js")}
        return inline("script", _linked(tag[2], modules), tag[1])

    html = _ICON.sub(lambda icon: data_url(icon[1], "image/svg+xml"), _lean(page))
    html = _SCRIPT.sub(script, _STYLESHEET.sub(style, html))
    return Bundle(html.encode(), " ".join(digests["script"]), " ".join(digests["style"]))


def _lean(source: bytes) -> str:
    """Without what is only there for its readers, which is over a tenth of the download."""
    # A checkout on Windows may have CRLF, and a browser takes the digest without it.
    return _FOR_READERS.sub("", source.decode().replace("\r\n", "\n"))


def _linked(entry: str, modules: Mapping[str, str]) -> str:
    """One script, in which each module has a scope of its own and follows those that it imports."""
    imports: dict[str, list[str]] = {}
    wanted = [entry]
    for name in wanted:
        imports[name] = [found[2] for found in _IMPORT.finditer(modules[name])]
        wanted += [other for other in imports[name] if other not in wanted]
    order = TopologicalSorter(imports).static_order()
    return "const MODULES = {};\n" + "".join(_scoped(name, modules[name]) for name in order)


def _scoped(name: str, source: str) -> str:
    def binding(found: re.Match[str]) -> str:
        return f'const {found[1].replace(" as ", ": ")} = MODULES["{found[2]}"];'

    exports = _EXPORT.findall(source)
    body = _IMPORT.sub(binding, _EXPORT.sub("", source))
    if unknown := _UNKNOWN.search(body):
        raise ValueError(f"{name} cannot be folded into the page: it has this form of {unknown[0]!r}")
    return f'MODULES["{name}"] = (() => {{\n{body}\nreturn {{ {", ".join(exports)} }};\n}})();\n'
