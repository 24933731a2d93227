"""A game's last post: the winner, the final score card and the rematch."""

from dataclasses import replace
from itertools import accumulate

from bot.language import _, deferred, ngettext
from bot.rules.model import events
from bot.rules.model.events import Ending
from bot.rules.model.views import ScoreCard
from cogs.ui.controls import Verb, button
from cogs.ui.daily.opening import way_in
from cogs.ui.modes import wording_of
from cogs.ui.post import Panel, Post, Scene
from cogs.ui.results.scores import score_card, score_rows
from cogs.ui.text import few_names, lines, small

ROOM_FOR_SCORES = 320
"""The most characters for the scores. More would push the winner off a phone's screen."""

UNRANKED = deferred("Not for the leaderboard: that takes sketches by three people, and play to three cards.")

_ENDINGS = {
    Ending.ASKED: deferred("The game was ended, and is scored as it stands."),
    Ending.NO_MESSAGES: deferred("The MESSAGE deck has run out, so the game is over."),
    Ending.NO_DOODLES: deferred(
        "The computers have drawn all that they can of this deck, so the game is over."
    ),
    Ending.TIME_LIMIT: deferred("The time limit has passed, so the game is over."),
    Ending.IDLE: deferred("The pause went on too long, so the game is over."),
    Ending.DESERTED: deferred("Everyone has left, so the game is over."),
}


def game_ended(event: events.GameEnded, scene: Scene, scores: bytes | None) -> Post:
    card = event.scores
    if event.ending is Ending.CARDS:
        most = max(seat.cards for seat in card.seats)
        holders = [seat.person for seat in card.seats if seat.cards == most]
        cards = ngettext("{count} card", "{count} cards", most)
        # Translators: the forms go by how many players there are. {cards} is as in "5 cards".
        why = ngettext(
            "{players} reached {cards}, which ends the game.",
            "{players} reached {cards}, which ends the game.",
            len(holders),
            players=few_names(holders),
            cards=cards,
        )
    elif event.ending is Ending.BARREN:
        why = str(wording_of(scene.place.mode).BARREN)
    else:
        why = str(_ENDINGS[event.ending])
    rematch = button(Verb.REMATCH, scene.place.game)
    unranked = None if event.ranked else small(UNRANKED)
    return Post(
        lines(verdict(card), why, unranked),
        [final_card(card, scores)],
        controls=[rematch, way_in(is_open=scene.has_daily)],
    )


def final_card(card: ScoreCard, image: bytes | None) -> Panel:
    """This leaves out who guessed what, since the album just above has it."""
    rows = score_rows(card, guessed=False)
    fitting = sum(length <= ROOM_FOR_SCORES for length in accumulate(map(len, rows)))
    more = _("The album's `album.md` has every score.") if fitting < len(rows) else None
    return replace(score_card(card, image), text=lines(*rows[:fitting], more))


def verdict(card: ScoreCard) -> str | None:
    if not card.winners:
        return None
    best = max(seat.total for seat in card.seats if seat.person in card.winners)
    outscored = any(seat.total > best for seat in card.seats)
    winners = few_names(card.winners)
    if best and len(card.winners) == 1:
        headline = ngettext(
            "{player} wins with {count} point!", "{player} wins with {count} points!", best, player=winners
        )
    elif best:
        headline = ngettext(
            "{players} share the win with {count} point!",
            "{players} share the win with {count} points!",
            best,
            players=winners,
        )
    else:
        headline = _("Nobody who stayed scored.") if outscored else _("Nobody scored.")
    trophy = "🏆 " if card.crowned else ""
    return lines(f"## {trophy}{headline}", _("Whoever has left cannot win.") if outscored else None)
