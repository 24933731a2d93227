"""Scores are never stored: they are worked out from the rounds."""

from bot.rules.model.points import SENDER_POINTS
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, Phase, Presence, ScoreCard, Seat


def seat_of(game: Game, user: int) -> Seat:
    player = game.players[game.seat(user)]
    won = [round_ for round_ in game.rounds if round_.outcome is Outcome.RECEIVED]
    return Seat(
        person=player.person,
        presence=player.presence,
        cards=sum(len(round_.messages) for round_ in won if user in round_.receivers),
        sender_points=sum(SENDER_POINTS[round_.number] for round_ in won if user in round_.senders),
        guessed=tuple(
            message.text
            for round_ in won
            for message, finder in zip(round_.messages, round_.finders, strict=True)
            if finder == user
        ),
    )


def score_card(game: Game) -> ScoreCard:
    seats = tuple(seat_of(game, player.person.id) for player in game.players)
    final = game.phase is Phase.OVER
    contenders = [seat for seat in seats if final and seat.presence is not Presence.LEFT]
    best = max((seat.total for seat in contenders), default=0)
    winners = tuple(seat.person for seat in contenders if seat.total == best)
    return ScoreCard(seats, game.cycle, game.settings.cards_to_win, final, winners, game.traits.in_waves)


def barren_turns(game: Game) -> int:
    """How many turns or waves in a row have won no card."""
    won = (game.cycle_of(round_) for round_ in game.rounds if round_.outcome is Outcome.RECEIVED)
    return game.cycle - max(won, default=0)
