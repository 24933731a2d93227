"""Taking a sketch down: the question, and the answers."""

from bot.language import _, deferred
from bot.rules.model import events
from cogs.ui.controls import Verb, button
from cogs.ui.post import Post
from cogs.ui.text import name

TAKEN_DOWN = deferred("The sketch is down, and stays out of the reveal and the album.")
TOO_LATE_TO_TAKE_DOWN = deferred(
    "That game is over and I have deleted my copy. A moderator can delete its posts as usual."
)


def ask_to_take_down(game: str, round_: int) -> Post:
    return Post(
        _(
            "Take this sketch down? It is deleted for good, with any sketch that was drawn on top of it. "
            "If it is still being guessed, its cards are dead."
        ),
        controls=[button(Verb.TAKE_DOWN_SURE, game, round_)],
    )


def taken_down(event: events.TakenDown) -> Post:
    if event.taken_back:
        return Post("↩️ " + _("{player} took that picture back, and draws on.", player=name(event.by)))
    return Post("🚫 " + _("{player} took a sketch down.", player=name(event.by)))


def voided(event: events.Voided) -> Post:
    news = _(
        "{player} voided the round that {artist} drew, for letters or numbers. "
        "Its points are taken back, and its cards are dead.",
        player=name(event.by),
        artist=name(event.round.illustrator or event.round.senders[0]),
    )
    return Post(f"🔤 {news}")
