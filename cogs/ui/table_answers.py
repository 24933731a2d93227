"""The private answers to someone who opens, joins, leaves, pauses or ends a game."""

import dataclasses

from bot.language import _, deferred
from bot.language.cards import how_to_spell
from bot.rules.model.settings import MIN_PLAYERS, Settings
from bot.rules.model.views import Person, Spelling
from cogs.ui import rules
from cogs.ui.controls import Verb, button
from cogs.ui.modes import wording_of
from cogs.ui.post import GOLD, Panel, Post, Scene, Words, as_post
from cogs.ui.text import lines, name

JOINED = deferred(
    "You have a seat. Your cards come by DM, and if your DMs are closed, **My cards** shows them here."
)
BACK = deferred("Welcome back. Your seat, cards and points are as you left them.")
LEFT = deferred("You have left the game. **Join** brings you back, with any cards and points that you had.")
OPENED = deferred("Your lobby is open. Press **Start** when the table is ready. Cards come by DM.")
OPENED_TO_DEAL = deferred(
    "Your lobby is open. You only deal: **My cards** shows you every hand. Press **Start** when ready."
)
REMATCH_OPENED = deferred("Everyone has their seat again. Press **Start** once those who are done have left.")
PRIVATE_THREAD = deferred("This is a private thread. If no lobby appears, @mention me here and try again.")
STARTED = deferred("The cards are being dealt.")
PAUSED = deferred("The game is paused, and keeps the time that was left. `/game resume` goes on.")
RESUMED = deferred("The game goes on.")
RESUMED_WITH_TOO_FEW = deferred(
    "No cards are dealt until {players} are playing. Anyone can press **Join**.", players=MIN_PLAYERS
)
SKIPPED = deferred("Skipped.")
SKIPPED_AND_SENT = deferred("The drawing time is over, and what was drawn so far is sent.")
ENDED = deferred("The game is ended.")
CLOSED = deferred("The lobby is closed.")
NOTHING_TO_LEAVE = deferred("That game is over, so there is nothing to leave.")
KEEP_THE_LANGUAGE = deferred("To start every game in one language, set `language` in `/settings defaults`.")
REPOSTED = deferred("The current post is at the bottom of the channel.")


def welcomed(who: Person, welcome: Words) -> Post:
    post = as_post(welcome)
    if not who.tag:
        return post
    renamed = _("Someone else has your name, so in this game you are {player}.", player=name(who))
    return dataclasses.replace(post, content=lines(post.content, renamed))


def with_seat_controls(welcome: Words, scene: Scene, user: int) -> Post:
    return dataclasses.replace(
        as_post(welcome), controls=wording_of(scene.place.mode).seat_controls(scene, user)
    )


def joined_late(settings: Settings, spelling: Spelling) -> Post:
    return Post(
        str(wording_of(settings.mode).JOINED_LATE),
        [Panel(_("How to play"), lines(rules.in_three_lines(settings), how_to_spell(spelling)), GOLD)],
    )


def ask_to_leave(game: str, *, deals: bool, plays: bool) -> Post:
    question = lines(
        _("Leave the game?"),
        _("This round needs you, and its cards may be lost.") if plays else None,
        _("The next person becomes the dealer, and stays so if you come back.") if deals else None,
    )
    return Post(question, controls=[button(Verb.LEAVE_SURE, game)])


def ask_to_close(game: str) -> Post:
    return Post(_("Close this lobby?"), controls=[button(Verb.END, game, label=_("Close the lobby"))])


def ask_to_end(game: str, round_: int, *, started_since: bool = False) -> Post:
    """The button names a round, so that it differs from the button that closes a lobby."""
    question = _(
        "End the game for everyone? It is scored as it stands, and the score card and album are posted."
    )
    return Post(
        lines(_("The game is under way now.") if started_since else None, question),
        controls=[button(Verb.END, game, round_)],
    )


def offer_newer_game(game: str, *, seated: bool) -> Post:
    if seated:
        question = _("That game is over, but you are in the one that is on here now. Leave that one?")
        return Post(question, controls=[button(Verb.LEAVE, game)])
    return Post(_("That game is over, but another is on here now."), controls=[button(Verb.JOIN, game)])
