"""Keeping a sketch of the daily's pool, or a member, out of a visit or out of a post that is on its way."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.rules.model import actions
from bot.rules.model.daily import HELD_IN_POOL
from bot.rules.model.mode_state import Reckoning
from bot.rules.model.moderation_events import Redrawn
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Cause, Phase
from bot.rules.modes import visit
from bot.rules.play.move import Move


def reportable(game: Game, user: int, key: int) -> Round:
    """Another person's sketch that the visitor has been shown. Raises `Refusal`."""
    require(game.phase is not Phase.OVER, Reason.VISIT_OVER)
    require(game.is_here(user), Reason.NOT_SEATED)
    for round_ in game.every_round:
        if round_.key == key and round_.origin and round_.illustrator != user and not round_.taken_down:
            return round_
    raise Refusal(Reason.NO_SUCH_SKETCH)


def report(move: Move, action: actions.Report) -> None:
    """It counts as giving up on a sketch that is being guessed, so that nobody reports one to skip it."""
    round_ = reportable(move.game, action.by, action.round)
    _change(move, [round_.origin], reporters=(action.by,))
    _end_live(move, [round_.origin], Cause.GAVE_UP)


def hold(move: Move, action: actions.Hold) -> None:
    _change(move, action.freed, holders=())
    _change(move, action.held, holders=HELD_IN_POOL)
    _end_live(move, action.held, Cause.TAKEN_DOWN)


def withdraw(move: Move, action: actions.Withdraw) -> None:
    game, member = move.game, action.member
    origins = {*action.origins, *_drawn_by(game, member)}
    _change(move, origins, taken_down=True)
    if member and game.is_edition:  # `second_look` takes them out of the post.
        move.set(forgotten=(*game.forgotten, member))
    move.set(guests=tuple(visit.unnamed(member) if who.id == member else who for who in game.guests))
    kept = (
        tuple(_without(each, member) for each in turn if not each.round.taken_down)
        for turn in move.game.visit.feedback
    )
    move.set_visit(feedback=tuple(turn for turn in kept if turn))
    if move.game.visit != game.visit:
        move.tell(Redrawn(()))
    _end_live(move, origins, Cause.TAKEN_DOWN)


def _drawn_by(game: Game, member: int | None) -> set[str]:
    """Their sketches, which may have left the pool by now, and the round 2s that are drawn on them."""
    rounds = [round_ for round_ in game.every_round if round_.origin]
    turns = {round_.turn for round_ in rounds if round_.illustrator == member and round_.number == 1}
    return {round_.origin for round_ in rounds if round_.illustrator == member or round_.turn in turns}


def _change(move: Move, origins: Collection[str], **changes: object) -> None:
    def changed(round_: Round) -> Round:
        return replace(round_, **changes) if round_.origin in origins else round_

    game = move.game
    if keys := tuple(round_.key for round_ in game.every_round if changed(round_) != round_):
        told = (tuple(replace(r, round=changed(r.round)) for r in turn) for turn in game.visit.feedback)
        move.set(rounds=tuple(map(changed, game.rounds)))
        move.set_visit(feedback=tuple(told))
        move.tell(Redrawn(keys))


def _end_live(move: Move, origins: Collection[str], cause: Cause) -> None:
    """A round 2 that is being drawn goes with its first sketch, and the visitor can deal again."""
    turns = {round_.turn for round_ in move.game.rounds if round_.origin in origins}
    for round_ in move.game.live:
        if round_.turn in turns:
            move.set(halt=None)
            visit.guessing_over(move, round_.key, cause if round_.receivers else Cause.TAKEN_DOWN)


def _without(sketch: Reckoning, member: int | None) -> Reckoning:
    round_, found_by = sketch.round, tuple(user for user in sketch.found_by if user != member)
    finder = found_by[0] if found_by else None
    round_ = replace(
        round_,
        receivers=tuple(user for user in round_.receivers if user != member),
        guesses=tuple(guess for guess in round_.guesses if guess.by != member),
        finders=tuple(finder if user == member else user for user in round_.finders),
    )
    passed_to = None if sketch.passed_to == member else sketch.passed_to
    return replace(sketch, round=round_, found_by=found_by, passed_to=passed_to)
