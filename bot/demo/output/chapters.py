"""Finds where the demo's chapters begin. It goes by custom ids and file names, which are never translated."""

from collections.abc import Collection, Sequence

from bot.demo.output.messages import Shown
from bot.rules.model.views import turn_and_number


def chapters(posts: Sequence[Shown], *, begun: Collection[str | None], wave: int) -> dict[int, str]:
    """Maps the id of each post that begins a new chapter to its title. `wave` is 0 in a tabletop game."""
    openers: dict[str, int] = {}
    for post in posts:
        rounds = _rounds_by_verb(post)
        if "start" in rounds:
            openers.setdefault("Lobby", post.id)
        elif "hand" in rounds:
            title = f"Wave {wave}" if wave else f"Turn {turn_and_number(rounds['hand'])[0]}"
            openers.setdefault(title, post.id)
        elif "rematch" in rounds or _is_album(post):
            openers.setdefault("The end", post.id)
    return {opener: title for title, opener in openers.items() if title not in begun}


def _rounds_by_verb(post: Shown) -> dict[str, int]:
    ids = (control["custom_id"].split(":") for control in post.controls if "custom_id" in control)
    return {verb: int(round_) for verb, _game, round_, *_detail in ids}


def _is_album(post: Shown) -> bool:
    return any(file.name.startswith("album-") for file in post.all_files)
