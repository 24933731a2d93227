"""Buttons and menus. None has a callback: all that a press means is in its custom id."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from bot.engine.presenter import Place, channel_url
from bot.language import Sentence, _, deferred

Control = ui.Button[Any] | ui.Select[Any]


class Verb(StrEnum):
    """Old posts carry these values, so none is ever renamed."""

    JOIN = "join"
    LEAVE = "leave"
    LEAVE_SURE = "leave-sure"
    START = "start"
    RESUME = "resume"
    END = "end"
    REMATCH = "rematch"
    RULES = "rules"
    HAND = "hand"
    PENCIL = "pencil"
    TALK = "talk"
    UPLOAD = "upload"
    TAKE_BACK = "take-back"
    PICTURE_COPY = "picture-copy"
    PICK_PICTURE = "pick-picture"
    PICK_TALK = "pick-talk"
    GUESS = "guess"
    GIVE_UP = "give-up"
    COUNT = "count"
    COUNT_TYPED = "count-typed"
    COUNT_SPOKEN = "count-spoken"
    TAKE_DOWN = "take-down"
    TAKE_DOWN_SURE = "take-down-sure"
    PRACTICE = "practice"
    ADD_DECK = "add-deck"
    READ_DECK = "read-deck"
    READ_COLUMN = "read-column"
    FORGET = "forget"
    REMOVE_RESULTS = "remove-results"
    MODE = "mode"
    SWAP = "swap"
    NEXT = "next"
    COUNT_FOR = "count-for"
    TAKE_DOWN_MENU = "take-down-menu"
    TAKE_DOWN_PICK = "take-down-pick"
    REPORT = "report"
    """Its round is 0 on a post with several sketches. The player then chooses among those of that post."""
    REPORT_PICK = "report-pick"
    REPORT_SURE = "report-sure"
    LOOK = "look"
    LET_THROUGH = "let-through"
    UPHOLD = "uphold"
    """A report's Take down, which asks no more."""
    KICK = "kick"
    VOID = "void"
    VOID_PICK = "void-pick"
    ALBUM_DOWN = "album-down"
    NEW = "new"
    ADD_COMPUTER = "add-computer"
    REMOVE_COMPUTER = "remove-computer"
    FILL_SEATS = "fill-seats"
    LANGUAGE = "language"
    PLAY = "play"
    """It shows the presser's current step of the daily, and so names no game."""
    OPEN_DAILY = "open-daily"
    VISIT_ON = "visit-on"
    """Its round is how many rounds the visitor had played."""
    VISIT_BACK = "visit-back"
    VISIT_GUESS = "visit-guess"
    VISIT_GIVE_UP = "visit-give-up"
    VISIT_APPLAUD = "visit-applaud"
    VISIT_REPORT = "visit-report"
    VISIT_REPORT_SURE = "visit-report-sure"
    VISIT_SWAP = "visit-swap"
    VISIT_UPLOAD = "visit-upload"
    SHARE = "share"
    """Its round is the number of the visit's day."""
    DAY_REPORT = "day-report"
    DAY_REPORT_PICK = "day-report-pick"
    DAY_REPORT_SURE = "day-report-sure"
    DAY_TAKE_DOWN = "day-take-down"
    DAY_TAKE_DOWN_PICK = "day-take-down-pick"
    DAILY_REVIEW = "daily-review"
    """It and the next three have a sketch's id for a game, and for a round its server's, which a DM lacks."""
    DAILY_LET_THROUGH = "daily-let-through"
    DAILY_UPHOLD = "daily-uphold"
    DAILY_KICK = "daily-kick"
    STEER = "steer"
    APPLAUD = "applaud"
    APPLAUD_PICK = "applaud-pick"
    SIDE = "side"
    SIDE_GUESS = "side-guess"
    SCREEN = "screen"


class Press(NamedTuple):
    verb: Verb
    game: str = ""
    round: int = 0
    detail: str = ""

    @property
    def custom_id(self) -> str:
        return f"{self.verb}:{self.game}:{self.round}:{self.detail}"

    @classmethod
    def parse(cls, custom_id: str) -> "Press":
        """Raises `ValueError`."""
        verb, game, round_, detail = custom_id.split(":", 3)
        return cls(Verb(verb), game, int(round_), detail)


class _Look(NamedTuple):
    label: Sentence | str
    style: ButtonStyle = ButtonStyle.secondary


_LOOKS = {
    Verb.JOIN: _Look(label=deferred("Join"), style=ButtonStyle.success),
    Verb.LEAVE: _Look(label=deferred("Leave")),
    Verb.LEAVE_SURE: _Look(label=deferred("Leave the game"), style=ButtonStyle.danger),
    Verb.START: _Look(label=deferred("Start"), style=ButtonStyle.primary),
    Verb.RESUME: _Look(label=deferred("Resume"), style=ButtonStyle.primary),
    Verb.END: _Look(label=deferred("End the game"), style=ButtonStyle.danger),
    Verb.REMATCH: _Look(label=deferred("Rematch"), style=ButtonStyle.success),
    Verb.RULES: _Look(label=deferred("How to play")),
    # Translators: a button that shows a player's hand.
    Verb.HAND: _Look(label=deferred("My cards"), style=ButtonStyle.primary),
    # Translators: a button with which one of a group offers to draw.
    Verb.PENCIL: _Look(label=deferred("Take the pencil"), style=ButtonStyle.success),
    # Translators: a button that sends a line to the rest of the huddle.
    Verb.TALK: _Look(label=deferred("Talk")),
    Verb.UPLOAD: _Look(label=deferred("Upload"), style=ButtonStyle.primary),
    Verb.GUESS: _Look(label=deferred("Guess"), style=ButtonStyle.primary),
    Verb.GIVE_UP: _Look(label=deferred("Give up")),
    # Translators: a button with which a sender accepts a guess as right.
    Verb.COUNT: _Look(label=deferred("Count a guess")),
    # Translators: a button that deletes a sketch.
    Verb.TAKE_DOWN: _Look(label=deferred("Take down")),
    # Translators: a button that reports a sketch as offensive.
    Verb.REPORT: _Look(label=deferred("Report")),
    Verb.REPORT_SURE: _Look(label=deferred("Report"), style=ButtonStyle.danger),
    # Translators: a button that shows a receiver a sketch that someone else has reported.
    Verb.LOOK: _Look(label=deferred("Look anyway")),
    # Translators: a button that overrules a report.
    Verb.LET_THROUGH: _Look(label=deferred("Let through"), style=ButtonStyle.success),
    Verb.UPHOLD: _Look(label=deferred("Take down"), style=ButtonStyle.danger),
    # Translators: a button that removes a player from the game.
    Verb.KICK: _Look(label=deferred("Kick"), style=ButtonStyle.danger),
    # Translators: a button that annuls a round.
    Verb.VOID: _Look(label=deferred("Void")),
    Verb.ALBUM_DOWN: _Look(label=deferred("Take it down"), style=ButtonStyle.danger),
    Verb.TAKE_DOWN_SURE: _Look(label=deferred("Take it down"), style=ButtonStyle.danger),
    # Translators: a button that deals new practice cards.
    Verb.PRACTICE: _Look(label=deferred("Another hand"), style=ButtonStyle.primary),
    Verb.TAKE_DOWN_MENU: _Look(label=deferred("Take down")),
    # Translators: a button that trades a message for another.
    Verb.SWAP: _Look(label=deferred("Swap message")),
    # Translators: the dealer's button that deals the next cards without waiting.
    Verb.NEXT: _Look(label=deferred("Deal now")),
    Verb.REMOVE_RESULTS: _Look(label=deferred("Remove the results"), style=ButtonStyle.danger),
    # Translators: a button with which a player who is done guesses at other sketches, for no points.
    Verb.SIDE: _Look(label=deferred("Side guess"), style=ButtonStyle.primary),
    Verb.SIDE_GUESS: _Look(label=deferred("Guess"), style=ButtonStyle.primary),
    # Translators: a button that gives a link for a projector or a stream.
    Verb.SCREEN: _Look(label=deferred("Big screen")),
    Verb.FORGET: _Look(label=deferred("Forget me"), style=ButtonStyle.danger),
    Verb.ADD_COMPUTER: _Look(label=deferred("Add a computer")),
    Verb.REMOVE_COMPUTER: _Look(label=deferred("Remove a computer")),
    # Translators: a button that opens today's visit of the daily.
    Verb.PLAY: _Look(label=deferred("Play"), style=ButtonStyle.success),
    Verb.OPEN_DAILY: _Look(label=deferred("Open the daily")),
    Verb.VISIT_BACK: _Look(label=deferred("Back")),
    Verb.VISIT_GUESS: _Look(label=deferred("Guess"), style=ButtonStyle.primary),
    Verb.VISIT_GIVE_UP: _Look(label=deferred("Give up")),
    Verb.VISIT_APPLAUD: _Look(label=deferred("Applaud")),
    Verb.VISIT_REPORT: _Look(label=deferred("Report")),
    Verb.VISIT_REPORT_SURE: _Look(label=deferred("Report"), style=ButtonStyle.danger),
    Verb.DAY_REPORT: _Look(label=deferred("Report")),
    Verb.DAY_REPORT_SURE: _Look(label=deferred("Report"), style=ButtonStyle.danger),
    Verb.DAY_TAKE_DOWN: _Look(label=deferred("Take down")),
    Verb.DAILY_LET_THROUGH: _Look(label=deferred("Let through"), style=ButtonStyle.success),
    Verb.DAILY_UPHOLD: _Look(label=deferred("Take down"), style=ButtonStyle.danger),
    Verb.DAILY_KICK: _Look(label=deferred("Kick"), style=ButtonStyle.danger),
    Verb.VISIT_SWAP: _Look(label=deferred("Swap message")),
    Verb.VISIT_UPLOAD: _Look(label=deferred("Upload"), style=ButtonStyle.primary),
    # Translators: a button that posts a visitor's result in the channel.
    Verb.SHARE: _Look(label=deferred("Share"), style=ButtonStyle.success),
    Verb.FILL_SEATS: _Look(label=deferred("Start with computers"), style=ButtonStyle.success),
}


def fitted(text: str, limit: int) -> str:
    """Discord would refuse a whole post or modal for one long card or translation."""
    return text[:limit]


def button(
    verb: Verb,
    game: str = "",
    round_: int = 0,
    *,
    label: str | None = None,
    detail: str = "",
    quiet: bool = False,
    emoji: str | None = None,
    disabled: bool = False,
) -> Control:
    usual, style = _LOOKS.get(verb, _Look("", ButtonStyle.primary))
    return ui.Button(
        label=fitted(str(label or usual), 80),
        style=ButtonStyle.secondary if quiet else style,
        custom_id=Press(verb, game, round_, detail).custom_id,
        emoji=emoji,
        disabled=disabled,
    )


def link(*, label: str, url: str, emoji: str | None = None) -> Control:
    return ui.Button(label=label, url=url, emoji=emoji)


def back_to_game(place: Place) -> Control:
    return link(label=_("Back to the game"), url=channel_url(place.guild, place.channel))


def menu(press: Press, placeholder: str, options: Sequence[tuple[str, int | str]]) -> Control:
    return ui.Select(
        custom_id=press.custom_id,
        placeholder=fitted(placeholder, 150),
        options=[discord.SelectOption(label=label[:100], value=str(value)) for label, value in options[:25]],
    )


def menus(press: Press, placeholder: str, options: Sequence[tuple[str, int]]) -> list[Control]:
    """Spread the options over as many menus as they need, up to the five rows of a post."""
    starts = range(0, len(options), 25)[:5]
    return [menu(press._replace(detail=str(at)), placeholder, options[at:]) for at in starts]


def view(controls: Sequence[Control]) -> ui.View:
    """The view is stopped, so that discord.py keeps no record of it and every press goes to the router."""
    built = ui.View(timeout=None)
    for control in controls:
        built.add_item(control)
        control._update_view(None)  # It points back at the view, which would keep both in memory.
    built.stop()
    return built


def in_row(row: int, controls: Sequence[Control]) -> Sequence[Control]:
    for control in controls:
        control.row = row
    return controls


def buttons_of(message: discord.Message, verb: Verb) -> list[Control]:
    """Copies of a message's buttons, to keep through an edit."""
    return [
        item
        for item in ui.View.from_message(message).children
        if isinstance(item, ui.Button) and (item.custom_id or "").startswith(f"{verb}:")
    ]


def with_label_of(message: discord.Message, changed: Control) -> ui.View:
    """A message's controls as they are, except that one button takes its label from `changed`."""
    built = ui.View.from_message(message, timeout=None)
    for item in built.children:
        if (
            isinstance(item, ui.Button)
            and isinstance(changed, ui.Button)
            and item.custom_id == changed.custom_id
        ):
            item.label = changed.label
    built.stop()
    return built
