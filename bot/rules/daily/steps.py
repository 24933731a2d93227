"""What a visitor sees of their visit, and which pictures go with it."""

from bot.rules.daily import telling
from bot.rules.model.daily import Square, Summary
from bot.rules.model.points import CARD_POINTS
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.steps import Drawing, Feedback, Progress, Puzzle, Reveal
from bot.rules.model.views import Outcome, Phase
from bot.rules.modes import visit
from bot.rules.play import visibility
from bot.rules.play.withholding import withheld


def step(game: Game) -> Feedback | Puzzle | Reveal | Drawing:
    """For a visit that is not over."""
    state = game.visit
    progress = Progress(game.id, state.day, state.streak, _squares(game), len(game.rounds), state.first)
    if not game.rounds:
        return Feedback(progress, tuple(telling.tale(game, turn) for turn in state.feedback))
    last = game.rounds[-1]
    if game.phase is Phase.DRAWING:
        return Drawing(progress, visibility.hand_dealt(game, last, game.opener))
    if game.phase is Phase.GUESSING:
        return _puzzle(game, last, progress)
    # After a round 2 that lost its first sketch, that sketch is the one to tell of.
    last = game.rounds_of(last.turn)[0]
    return Reveal(
        progress,
        visibility.round_story(game, last, viewer=game.opener),
        points=CARD_POINTS * cards_won(last),
        can_applaud=visit.can_applaud(game, last),
        applauded=last.key in state.applauded,
        draws_next=not visit.guesses_next(game),
        seconds=game.timers.draw[0] + game.time_for_paper,
    )


def summary(game: Game) -> Summary:
    own = visit.drawn(game)
    points = CARD_POINTS * sum(map(cards_won, game.rounds))
    return Summary(
        game.visit.day, _squares(game), points, game.visit.streak, game.id if own and own.sent else None
    )


def cards_won(round_: Round) -> int:
    return len(round_.messages) if round_.outcome is Outcome.RECEIVED else 0


def may_see(game: Game, key: int, *, noisy: bool) -> bool:
    """Whether the visitor may have a round's sketch, as received or as drawn."""
    round_ = next((each for each in game.every_round if each.key == key), None)
    if round_ is None or withheld(game, round_, game.opener):
        return False
    return bool(round_.sent and (noisy or round_.outcome))


def _squares(game: Game) -> tuple[Square, ...]:
    return tuple(
        Square.FOUND if each.found else Square.HALF if any(each.finders) else Square.MISSED
        for each in visit.received(game)
        if each.outcome
    )


def _puzzle(game: Game, round_: Round, progress: Progress) -> Puzzle:
    assert round_.guesses_left is not None
    return Puzzle(
        progress,
        visibility.round_view(game, round_),
        words=visibility.word_counts(round_),
        found=round_.named,
        guesses=visibility.tried(round_.guesses),
        guesses_left=round_.guesses_left,
        spelling=visibility.spelling(round_.messages),
    )
