"""Scores are never stored: they are worked out from the rounds."""

from collections import Counter, defaultdict

from bot.rules.model.points import SENDER_POINTS
from bot.rules.model.state import Game
from bot.rules.model.views import Outcome, Phase, Presence, ScoreCard, Seat


def seat_of(game: Game, user: int) -> Seat:
    return _seats(game)[game.seat(user)]


def _seats(game: Game) -> tuple[Seat, ...]:
    cards, points = Counter[int](), Counter[int]()
    guessed = defaultdict[int | None, tuple[str, ...]](tuple)
    for round_ in game.rounds:
        if round_.outcome is Outcome.RECEIVED:
            for receiver in round_.receivers:
                cards[receiver] += len(round_.messages)
            for sender in round_.senders:
                points[sender] += SENDER_POINTS[round_.number]
            for message, finder in zip(round_.messages, round_.finders, strict=True):
                guessed[finder] += (message.text,)
    return tuple(
        Seat(player.person, player.presence, cards[user], points[user], guessed[user])
        for user, player in zip(game.seated, game.players, strict=True)
    )


def score_card(game: Game) -> ScoreCard:
    seats = _seats(game)
    final = game.phase is Phase.OVER
    contenders = [seat for seat in seats if final and seat.presence is not Presence.LEFT]
    best = max((seat.total for seat in contenders), default=0)
    winners = tuple(seat.person for seat in contenders if seat.total == best)
    return ScoreCard(seats, game.cycle, game.settings.cards_to_win, final, winners, game.traits.in_waves)


def barren_turns(game: Game) -> int:
    """How many turns or waves in a row have won no card."""
    won = (game.cycle_of(round_) for round_ in game.rounds if round_.outcome is Outcome.RECEIVED)
    return game.cycle - max(won, default=0)
