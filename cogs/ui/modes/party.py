"""The party's own wording. The posts that only a party has are in `cogs.ui.party` and `cogs.ui.show`."""

from bot.engine.sketches.sheets import Uploaded
from bot.language import _, deferred, listed
from bot.rules.model import events
from bot.rules.model.points import SENDER_POINTS
from bot.rules.model.settings import MAX_BARREN_WAVES, Timers
from bot.rules.model.views import Spelling, Watch
from cogs.ui import party, verdicts
from cogs.ui.controls import Control, Verb, back_to_game, button
from cogs.ui.post import Post, Scene
from cogs.ui.text import bold, lines, name, safe

CHOICE = deferred("Party: everyone draws at once, and nobody waits")
SETTING = deferred("Mode: party")
# Translators: a button. Up to 80 characters.
SWITCH = deferred("Switch to party")
TASK = deferred(
    "Everyone draws a secret **MESSAGE**, through a **NOISE**, for their **RECEIVER**. No letters or numbers."
)
JOINED_LATE = deferred("You have a seat from the next wave on. Your cards come by DM, or under **My cards**.")
WHO_IS_TOLD = deferred("The table is told in the show.")
COUNTED = deferred("Counted. The table is told in the show.")
BARREN = deferred("{waves} waves in a row won no card, so the game is over.", waves=MAX_BARREN_WAVES)

sketch_shown = party.sketch_dealt


def in_lobby(length: str) -> str:
    return _("**Party:** everyone draws at once. About {duration}.", duration=length)


def likely_seconds(timers: Timers, computers: float) -> float:
    """Five cards take about 4.5 waves with shows. A wave waits for its people, so computers save less."""
    return 4.5 * (0.85 * (timers.draw[1] + timers.guess[1]) + 35) * (1 - 0.4 * computers)


def how_to_play() -> list[str]:
    return [
        _("A party comes in waves. In each, you send one sketch and guess one."),
        _(
            "**Draw.** You get a secret **MESSAGE** and a **NOISE** that gets in the way. "
            "One **RECEIVER** card says where everyone's sketch goes. No letters or numbers."
        ),
        _(
            "**Guess.** Name the message of the sketch that you get, and you keep the card while its sender "
            "scores **{first}**. If you miss, you learn the message, and in the next wave add a new one "
            "to that sketch. If your receiver names **both**, they keep both cards "
            "and you score **{second}**.",
            first=SENDER_POINTS[1],
            second=SENDER_POINTS[2],
        ),
        _("**Show.** The channel sees the sketches, and what people made of them."),
    ]


def tips(spelling: Spelling) -> list[str]:
    return [
        _("Cards come by DM. **My cards** shows them too."),
        _("Never heard of your message? **Swap message** works once a game."),
        _("Done guessing? **My cards** shows the guesses at your own sketch, and lets you count a fair one."),
        _("Side guesses and applause score nothing. They shape the show, and decide the awards."),
    ]


def canvas_link(event: events.HandDealt, scene: Scene) -> str | None:
    return party.page_link(scene, event.to)


def sheets_left(event: events.HandDealt) -> int | None:
    return None


def seat_controls(scene: Scene, user: int) -> list[Control]:
    return party.page_buttons(scene, user)


def after_hand(event: events.HandDealt, scene: Scene) -> list[Control]:
    return party.ways_back(scene, event.to)


def uploaded(done: Uploaded) -> Post:
    return Post(
        "✅ " + _("Sent! Now guess the sketch that you get."),
        controls=[button(Verb.HAND, done.place.game), back_to_game(done.place)],
    )


def guesses_at(watch: Watch) -> str:
    """The latest guesses are listed, since the channel does not show them."""
    cards = watch.hand
    values = {"player": name(cards.round.receivers[0]), "messages": listed(map(bold, cards.messages))}
    if all(watch.found):
        standing = _("{player} found {messages}.", **values)
    elif watch.over:
        standing = _("{player} has stopped looking for {messages}.", **values)
    else:
        standing = _("{player} is looking for {messages}.", **values)
    tried = (f"{verdicts.RIGHT if g.right else verdicts.WRONG} {safe(g.text)}" for g in watch.guesses[-10:])
    return lines(
        _("No sketch has reached you this wave. Here is how yours is doing.")
        if watch.nothing_to_guess
        else None,
        standing,
        lines(*tried) or (None if watch.over else _("No guesses yet.")),
    )
