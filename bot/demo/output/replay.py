"""The page that replays a game as the channel saw it. It needs no other file."""

import base64
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import chain
from string import Template
from typing import Any, NamedTuple

from bot.demo.output.markdown import Markdown
from bot.demo.output.messages import File, Shown
from bot.demo.output.render import Renderer, static
from bot.language import current


class Posted(NamedTuple):
    message: Shown
    at: float
    opens: str | None
    """The title of the chapter that this post begins, if any."""
    private_to: int | None = None


def replay(posts: Sequence[Posted], names: Mapping[int, str], record: bytes, seed: int) -> str:
    game = json.loads(record)
    turns = [turn["rounds"] for turn in game["turns"]]
    if followed := next((names[post.private_to] for post in posts if post.private_to), None):
        notes, unit = _wave_notes(turns), "waves"
        view = (
            f"This is one whole party with the real bot. Everyone draws at once, so it follows <b>"
            f"{escape(followed)}</b>: the channel, and in blue what only {escape(followed)} saw."
        )
    else:
        notes, unit = {f"Turn {number}": _outcome(rounds) for number, rounds in enumerate(turns, 1)}, "turns"
        view = "This is one whole game with the real bot, each post as the channel first saw it."
    log, contents = [], []
    for message, at, chapter, private_to in posts:
        if chapter:
            anchor, title = escape(chapter.lower().replace(" ", "-")), escape(chapter)
            contents.append(f'<a href="#{anchor}">{title}{notes.get(chapter, "")}</a>')
            log.append(f'<h2 id="{anchor}">{title}</h2>')
        log.append(Renderer(Markdown(names, at), _inline).message(message, private_to))
    return Template(static("replay.html")).substitute(
        style=static("chat.css") + static("replay.css"),
        script=static("zoom.js") + static("replay.js"),
        facts=f"{len(game['seats'])} players · {len(notes)} {unit} · seed {seed}",
        view=view,
        language=current().code,
        unit=unit.capitalize(),
        contents="\n".join(contents),
        log="\n".join(log),
    )


def _wave_notes(turns: Sequence[Sequence[Mapping[str, Any]]]) -> dict[str, str]:
    found: defaultdict[int, list[bool]] = defaultdict(list)
    for round_ in chain(*turns):
        found[round_["wave"]].append(round_["outcome"] == "received")
    return {
        f"Wave {wave}": f'<small class="round-1">{sum(rounds)} of {len(rounds)} got through</small>'
        for wave, rounds in found.items()
    }


def _outcome(rounds: Sequence[Mapping[str, Any]]) -> str:
    if rounds[-1]["outcome"] != "received":
        return '<small class="dead">dead cards</small>'
    return f'<small class="round-{len(rounds)}">won in round {len(rounds)}</small>'


def _inline(file: File) -> str:
    return (
        f"data:{file.media_type or 'application/octet-stream'};base64,{base64.b64encode(file.data).decode()}"
    )
