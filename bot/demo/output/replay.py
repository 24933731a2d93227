"""The page that replays a game or a week as the channel saw it. It needs no other file."""

import base64
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import chain, groupby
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
    fold: str | None = None
    """Neighbours that have the same text here are folded away under it."""


class Cover(NamedTuple):
    title: str
    view: str
    """HTML that says what the replay shows."""
    facts: str
    unit: str
    """What its chapters are, in the plural."""
    notes: Mapping[str, str]
    """HTML that stands beside a chapter's title in the contents."""


def replay(posts: Sequence[Posted], names: Mapping[int, str], cover: Cover) -> str:
    log: list[str] = []
    contents = []
    for fold, neighbours in groupby(posts, lambda post: post.fold):
        parts: list[str] = []
        for post in neighbours:
            if post.opens:
                anchor, title = escape(post.opens.lower().replace(" ", "-")), escape(post.opens)
                contents.append(f'<a href="#{anchor}">{title}{cover.notes.get(post.opens, "")}</a>')
                (log if fold else parts).append(f'<h2 id="{anchor}">{title}</h2>')
            parts.append(Renderer(Markdown(names, post.at), _inline).message(post.message, post.private_to))
        log += [f"<details><summary>{escape(fold)}</summary>", *parts, "</details>"] if fold else parts
    return Template(static("replay.html")).substitute(
        style=static("chat.css") + static("replay.css"),
        script=static("zoom.js") + static("replay.js"),
        title=cover.title,
        facts=cover.facts,
        view=cover.view,
        language=current().code,
        unit=cover.unit,
        contents="\n".join(contents),
        log="\n".join(log),
    )


def game_cover(posts: Sequence[Posted], names: Mapping[int, str], record: bytes, seed: int) -> Cover:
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
    facts = f"{len(game['seats'])} players · {len(notes)} {unit} · seed {seed}"
    return Cover("a game replayed", view, facts, unit.capitalize(), notes)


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
