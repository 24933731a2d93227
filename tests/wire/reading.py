"""What a player makes of a post. All that the wire's tests assume of the bot's wording is here."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.rules.model.computers import MARK
from cogs.ui.controls import Press, Verb
from tests.wire.standin import Message
from tests.wire.standin.world import walk

RIGHT, WRONG, ALREADY_FOUND = "✅", "❌", "🔁"
ONE_OF_TWO = "That is one of the two"
"""The reply to a typed guess, which may come before its reaction."""
WARNING = "⏰"
COMPUTER_DRAWS = f"✏️ **{MARK}"


class Moment(StrEnum):
    LOBBY = "lobby"
    HUDDLE = "huddle"
    DRAWING = "drawing"
    GUESSING = "guessing"
    ROUND_ENDED = "round ended"
    """Or at a party, the score card that ends a show."""
    ALL_DRAW = "all draw"
    ALL_GUESS = "all guess"
    SLIDE = "slide"
    """One that has a sketch."""
    PAUSED = "paused"
    ALBUM = "album"
    GAME_ENDED = "game ended"


class Step(NamedTuple):
    """A phase post."""

    moment: Moment
    game: str
    round: int
    """The round's key, a party's wave, or 0 if the post names neither."""
    post: Message
    """As it first appeared; `post.current` is how it stands."""


def presses(message):
    ids = (component["custom_id"] for component in walk(message.components) if "custom_id" in component)
    return {press.verb: press for press in map(Press.parse, ids)}


def step_of(message):
    """None for a notice, a warning or an answer to a player."""
    if message.nonce is None or message.reply_to:
        return None
    buttons = presses(message)
    for moment, verb, fits in (
        (Moment.LOBBY, Verb.START, True),
        (Moment.ALL_GUESS, Verb.TAKE_DOWN_MENU, Verb.HAND in buttons and Verb.GUESS in buttons),
        (Moment.ALL_DRAW, Verb.TAKE_DOWN_MENU, Verb.HAND in buttons),
        (Moment.HUDDLE, Verb.PENCIL, Verb.HAND in buttons),
        (Moment.GUESSING, Verb.GIVE_UP, True),
        (Moment.GUESSING, Verb.GUESS, message.attachments),  # for computers, who need no Give up
        (Moment.DRAWING, Verb.HAND, not message.content.startswith(WARNING)),
        (Moment.GAME_ENDED, Verb.REMATCH, True),
        (Moment.PAUSED, Verb.JOIN, message.content.startswith("⏸")),
    ):
        if verb in buttons and fits:
            return Step(moment, buttons[verb].game, buttons[verb].round, message.snapshot())
    if COMPUTER_DRAWS in message.content:  # with no button that names its round
        return Step(Moment.DRAWING, "", 0, message.snapshot())
    if record_in(message):
        return Step(Moment.ALBUM, "", 0, message.snapshot())
    if any(file.filename.startswith(("received-", "show-")) for file in message.attachments):
        return Step(Moment.SLIDE, "", 0, message.snapshot())
    if Verb.LEAVE in buttons:
        return Step(Moment.ROUND_ENDED, "", 0, message.snapshot())
    return None


def private_step_of(message):
    """A hand to draw from or a party's sketch to guess, in a DM or under My cards. Otherwise None."""
    buttons = presses(message)
    for moment, verb, fits in (
        (Moment.DRAWING, Verb.UPLOAD, secrets_in(message)),
        (Moment.GUESSING, Verb.GIVE_UP, True),
    ):
        if verb in buttons and fits:
            return Step(moment, buttons[verb].game, buttons[verb].round, message.snapshot())
    return None


def record_in(message):
    return next((file for file in message.attachments if file.filename == "game.json"), None)


def words_of(message):
    """All that a screen reader says of it."""
    return _unescaped("\n".join([message.text, *(file.description or "" for file in message.attachments)]))


def _unescaped(text):
    return re.sub(r"\\(.)|\u200b", r"\1", text)


def page_link(message):
    """None if it has no button that leads to the player's page."""
    return next((part["url"] for part in walk(message.components) if "/#" in part.get("url", "")), None)


def pinged(message):
    return [int(user) for user in (message.allowed_mentions or {}).get("users", ())]


def secrets_in(message):
    """The messages that a hand shows. None of them, if this is no hand."""
    line = re.search(r"(?:MESSAGE:|looking for) (\*\*.*)", message.text)
    found = re.findall(r"\*\*(.+?)\*\*", line[1]) if line else ()
    return list(map(_unescaped, found))


def computers_guess_in(message):
    """Who guessed what, if this is the post of a computer's guess."""
    found = re.match(rf"[{RIGHT}{WRONG}{ALREADY_FOUND}] \*\*({MARK} \w+)\*\*: (.*)", words_of(message))
    return found and found.groups()


def invites_typing(message):
    return "Type your" in message.content or "type in my DMs" in message.content


def deadline_of(message):
    """When the countdown on a post ends."""
    found = re.search(r"<t:(\d+):R>", message.content)
    return int(found[1]) if found else None
