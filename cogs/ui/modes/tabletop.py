"""The tabletop game's own wording."""

from bot.engine.sketches.sheets import SheetName, Uploaded
from bot.language import _, deferred, listed
from bot.rules.model import events
from bot.rules.model.points import SENDER_POINTS
from bot.rules.model.settings import MAX_BARREN_TURNS, Timers
from bot.rules.model.views import Spelling, Watch
from cogs.ui import tabletop
from cogs.ui.controls import Control, Verb, back_to_game, button
from cogs.ui.pictures import take_back_button
from cogs.ui.post import Post, Scene
from cogs.ui.text import bold, lines

CHOICE = deferred("Tabletop: one draws at a time, and everyone watches")
SETTING = deferred("Mode: tabletop")
# Translators: a button. Up to 80 characters.
SWITCH = deferred("Switch to tabletop")
TASK = deferred(
    "Draw a secret **MESSAGE**, through a **NOISE**, for the **RECEIVER**. No letters or numbers."
)
JOINED_LATE = deferred(
    "You have a seat from the next turn on, and are pinged when it is your move. "
    "Your cards come by DM, or under **My cards**."
)
WHO_IS_TOLD = deferred("The table is told.")
COUNTED = deferred("Counted. The table has been told.")
BARREN = deferred("{turns} turns in a row won no card, so the game is over.", turns=MAX_BARREN_TURNS)

sketch_shown = tabletop.sketch_shown


def in_lobby(length: str) -> str:
    return _("**Tabletop:** one draws at a time. About {duration}.", duration=length)


def likely_seconds(timers: Timers, computers: float) -> float:
    """Five cards take about 13 turns of 1.4 rounds, each with a breather. Computers are quick."""
    return 13 * (1.4 * 0.6 * (timers.draw[0] + timers.guess[0]) + 8) * (1 - 0.8 * computers)


def how_to_play() -> list[str]:
    first = lines(
        _("**Round 1**"),
        _(
            "The sender gets three cards: a secret **MESSAGE**, a **NOISE** that gets in the way, and a "
            "**RECEIVER** card that names who guesses. "
            "They draw against the timer, with no letters or numbers."
        ),
        _(
            "If a receiver names the message, the sender scores **{points}** and "
            "every receiver keeps the card.",
            points=SENDER_POINTS[1],
        ),
    )
    second = lines(
        _("**Round 2, after a miss**"),
        _(
            "The receivers become the senders. They learn the message, get three new cards, and one of them "
            "draws a picture that carries **both** messages. If the new receivers name both, they keep both "
            "cards and each sender scores **{points}**. Otherwise both cards are dead, and the next sender "
            "is skipped.",
            points=SENDER_POINTS[2],
        ),
    )
    return [_("Get a drawing through the noise. You are pinged whenever it is your move."), first, second]


def tips(spelling: Spelling) -> list[str]:
    every = [
        _("Cards come by DM. **My cards** shows them too."),
        _("Only watching? **Guess** leaves one sealed guess, opened when the turn is over."),
        None
        if spelling.exact
        else _(
            "Spelling slips and plurals count. "
            "A sender can also **Count a guess** that was fair, or said aloud."
        ),
        _("`/game join` and `/game leave` work at any time, and `/practice` lets you try a hand alone."),
        _("Alone, or just two? **Add a computer** in the lobby."),
    ]
    return [tip for tip in every if tip]


def canvas_link(event: events.HandDealt, scene: Scene) -> str | None:
    return scene.canvas_link(SheetName(scene.place.game, event.hand.round.key), event.to)


def sheets_left(event: events.HandDealt) -> int:
    return event.sheets


def seat_controls(scene: Scene, user: int) -> list[Control]:
    """None, since a link is for one round."""
    return []


def after_hand(event: events.HandDealt, scene: Scene) -> list[Control]:
    count = [button(Verb.COUNT, scene.place.game, event.hand.round.key)] if event.counting else []
    return [*count, back_to_game(scene.place)]


def uploaded(done: Uploaded) -> Post:
    place = done.place
    undo = [take_back_button(place.game, done.round)] if done.can_take_back else []
    return Post(
        "✅ " + _("Sent! Watch the guesses in {channel}.", channel=f"<#{place.channel}>"),
        controls=[*undo, back_to_game(place)],
    )


def guesses_at(watch: Watch) -> str:
    """The guesses themselves are in the channel."""
    return _("The receivers are looking for {messages}.", messages=listed(map(bold, watch.hand.messages)))
