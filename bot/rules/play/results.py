"""What a finished game adds to each player's statistics."""

from msgspec import Struct

from bot.rules.model.settings import MIN_PLAYERS
from bot.rules.model.state import Game, only_people
from bot.rules.model.views import Outcome
from bot.rules.play.scoring import score_card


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
    """Whether enough people played for it to count toward the leaderboard."""


def results(game: Game) -> list[Result]:
    scores = score_card(game)
    sent = [round_ for round_ in game.rounds if round_.sent and not round_.cut_short]
    people = {user for round_ in sent for user in only_people(round_.senders + round_.receivers)}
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
            ranked=not game.computers or len(people) >= MIN_PLAYERS,
        )
        for seat in scores.seats
        if (user := seat.person.id) not in game.forgotten and not seat.person.computer
    ]
