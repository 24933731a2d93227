"""What a finished game adds to each player's statistics."""

from msgspec import Struct

from bot.rules.model.settings import MIN_PLAYERS
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, is_computer
from bot.rules.play.scoring import score_card

RANKED_CARDS = 3


class Result(Struct, frozen=True):
    """The facts of one player's game."""

    user: int
    won: bool
    cards: int
    sender_points: int
    sketches: int
    sketches_received: int
    rounds_guessing: int
    rounds_right: int
    ranked: bool = True
    """Whether it counts toward the leaderboard."""


def is_ranked(game: Game) -> bool:
    """Whether a game counts toward the leaderboard.

    Somebody must hold the cards, so setting a long game and ending it early gains nothing.
    """
    artists = {r.illustrator for r in game.rounds if r.sent and not (r.cut_short or r.taken_down or r.void)}
    people = sum(user is not None and not is_computer(user) for user in artists)
    reached = max((seat.cards for seat in score_card(game).seats), default=0)
    return people >= MIN_PLAYERS and min(reached, game.settings.cards_to_win) >= RANKED_CARDS


def results(game: Game) -> list[Result]:
    scores = score_card(game)
    sent = [round_ for round_ in game.rounds if round_.sent and not round_.cut_short]
    ranked = is_ranked(game)
    return [
        Result(
            user=user,
            won=seat.person in scores.crowned,
            cards=seat.cards,
            sender_points=seat.sender_points,
            sketches=sum(r.illustrator == user for r in sent),
            sketches_received=sum(r.illustrator == user and r.outcome is Outcome.RECEIVED for r in sent),
            rounds_guessing=sum(user in r.receivers for r in sent),
            rounds_right=sum(user in r.finders for r in sent),
            ranked=ranked,
        )
        for seat in scores.seats
        if (user := seat.person.id) not in game.forgotten and not seat.person.computer
    ]
