"""What a step of a visit changes in the pool and in the season's table, in the same transaction."""

from collections.abc import Iterator

from bot.rules.daily import steps
from bot.rules.model.points import SENDER_POINTS
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.store import servers, sketches
from bot.store.daily import members, pool
from bot.store.database import Statement


def of_visit(before: Game, game: Game, now: float) -> Iterator[Statement]:
    earlier = {round_.key: round_ for round_ in before.rounds}
    if game.rounds and not before.rounds:  # Only going on from the feedback shows that it has arrived.
        read = (each for turn in game.visit.feedback for each in turn)
        yield from (pool.note_read(each.round.origin, game.opener, each.news) for each in read)
    for round_ in game.rounds:
        was = earlier.get(round_.key)
        if was is None:
            yield from _begun(game, round_, now)
        elif round_.outcome and not was.outcome:
            yield from _guessed(game, round_) if round_.receivers else _drawn(game, round_, now)
    for key in set(game.visit.applauded) - set(before.visit.applauded):
        yield from pool.applaud(game.round(key).origin, game.opener)
    for key in _in_feedback(before) - _in_feedback(game):
        yield sketches.delete(game.id, key)
    if game.phase is Phase.OVER and before.phase is not Phase.OVER:
        yield members.save_summary(game.guild, game.opener, steps.summary(game))
        yield pool.delete_finished(game.guild, game.opener)
        yield from servers.note_seen(game.guild, (each.messages[-1].text for each in game.rounds), now)


def _begun(game: Game, round_: Round, now: float) -> Iterator[Statement]:
    if round_.origin:
        yield pool.begin_reception(round_.origin, game.opener, now)
        yield pool.lend(round_.origin, game.id, round_.key)
    elif first := _drawn_on(game, round_):
        yield pool.take(first, game.opener)


def _guessed(game: Game, round_: Round) -> Iterator[Statement]:
    if cards := steps.cards_won(round_):
        yield members.score(game.guild, game.opener, game.visit.season, cards=cards)
    if not round_.origin:
        return
    if round_.cut_short and game.phase is not Phase.OVER:  # It was taken away, and they are told its message.
        yield pool.note_seen(round_.origin, game.opener)
        yield pool.drop_reception(round_.origin, game.opener)
        return
    if round_.cut_short and not round_.guesses:  # They left without a try, so another takes their place.
        yield pool.drop_reception(round_.origin, game.opener)
        return
    yield from pool.end_reception(round_)
    if cards:
        points = SENDER_POINTS[round_.number]
        yield members.score(game.guild, round_.senders[0], game.visit.season, sender_points=points)


def _drawn(game: Game, round_: Round, now: float) -> Iterator[Statement]:
    first = _drawn_on(game, round_)
    if round_.sent:
        yield from pool.add(game.guild, game.id, round_, first, now)
    elif first:
        yield pool.take(first, None)


def _drawn_on(game: Game, round_: Round) -> str | None:
    """The pool's id of the sketch under the visitor's own round 2."""
    first = game.rounds_of(round_.turn)[0]
    return first.origin if first.key != round_.key else None


def _in_feedback(game: Game) -> set[int]:
    return {each.round.key for turn in game.visit.feedback for each in turn}
