"""What a player makes of a post. All that the wire's tests assume of the bot's wording is here."""

import re
from enum import StrEnum
from typing import NamedTuple

from cogs.ui.controls import Press, Verb
from tests.wire.standin import Message
from tests.wire.standin.world import walk

RIGHT, WRONG, ALREADY_FOUND = "✅", "❌", "🔁"


class Moment(StrEnum):
    LOBBY = "lobby"
    HUDDLE = "huddle"
    DRAWING = "drawing"
    GUESSING = "guessing"
    ROUND_ENDED = "round ended"
    PAUSED = "paused"
    GAME_ENDED = "game ended"
    ALBUM = "album"


class Step(NamedTuple):
    """A phase post."""

    moment: Moment
    game: str
    round: int
    """The round's key, or 0 if the post names none."""
    post: Message
    """As it first appeared; `post.current` is how it stands."""


def presses(message):
    ids = (component["custom_id"] for component in walk(message.components) if "custom_id" in component)
    return {press.verb: press for press in map(Press.parse, ids)}


def step_of(message):
    """None for a notice, a warning or an answer to a player."""
    if message.nonce is None:
        return None
    buttons = presses(message)
    titles = {embed.get("title") for embed in message.embeds}
    for moment, verb, fits in (
        (Moment.LOBBY, Verb.START, True),
        (Moment.HUDDLE, Verb.PENCIL, Verb.HAND in buttons),
        (Moment.DRAWING, Verb.HAND, len(buttons) > 1),
        (Moment.GUESSING, Verb.GIVE_UP, True),
        (Moment.ALBUM, Verb.REMATCH, True),
        (Moment.PAUSED, Verb.JOIN, message.content.startswith("⏸")),
    ):
        if verb in buttons and fits:
            return Step(moment, buttons[verb].game, buttons[verb].round, message.snapshot())
    for moment, title in (
        (Moment.ROUND_ENDED, "Feedback score card"),
        (Moment.GAME_ENDED, "Final score card"),
    ):
        if title in titles:
            return Step(moment, "", 0, message.snapshot())
    return None


def pinged(message):
    return [int(user) for user in (message.allowed_mentions or {}).get("users", ())]


def secrets_in(message):
    """The messages that a hand shows. None of them, if this is no hand."""
    line = re.search(r"(?:MESSAGE:|looking for) (\*\*.*)", message.text)
    found = re.findall(r"\*\*(.+?)\*\*", line[1]) if line else ()
    return [re.sub(r"\\(.)|\u200b", r"\1", text) for text in found]


def invites_typing(message):
    return "Type your" in message.content


def deadline_of(message):
    """When the countdown on a post ends."""
    found = re.search(r"<t:(\d+):R>", message.content)
    return int(found[1]) if found else None
