"""A finished game as `game.json`."""

import json

from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.play.scoring import score_card

RECORD_FORMAT = 1


def record(game: Game) -> str:
    scores = score_card(game)
    return json.dumps(
        {
            "format": RECORD_FORMAT,
            "mode": game.settings.mode,
            "dealer": str(game.opener),
            "seats": [str(seat.person.id) for seat in scores.seats],
            "names": {str(seat.person.id): seat.person.name for seat in scores.seats},
            "computers": [str(computer.id) for computer in game.computers],
            "turns": [
                {"rounds": [_round_record(game, round_) for round_ in game.rounds_of(turn)]}
                for turn in game.turns
            ],
            "scores": {
                str(seat.person.id): {
                    "cards": seat.cards,
                    "sender_points": seat.sender_points,
                    "total": seat.total,
                }
                for seat in scores.seats
            },
            "winners": [str(winner.id) for winner in scores.winners],
        },
        ensure_ascii=False,
        indent=1,
    )


def _round_record(game: Game, round_: Round) -> dict[str, object]:
    return {
        **({"wave": round_.wave} if game.traits.in_waves else {}),
        "senders": [str(user) for user in round_.senders],
        "illustrator": None if round_.illustrator is None else str(round_.illustrator),
        "receivers": [str(user) for user in round_.receivers],
        "receiver_card": round_.card.label,
        "messages": [message.text for message in round_.messages],
        "found_by": [None if user is None else str(user) for user in round_.finders],
        "noise": round_.noise.name if round_.noise else None,
        "outcome": round_.outcome,
        "cut_short": round_.cut_short,
        **({"void": True} if round_.void else {}),
    }
