"""Reporting a sketch, and letting it through."""

from bot.rules.model import actions
from bot.rules.model.events import CHANNEL
from bot.rules.model.moderation_events import Redrawn, Reported
from bot.rules.model.names import called
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import Round
from bot.rules.model.settings import MIN_PLAYERS
from bot.rules.model.state import Game
from bot.rules.model.views import Phase, Withheld
from bot.rules.play import checks, lifecycle, visibility, withholding
from bot.rules.play.move import Mode, Move

MOST_OVERRULED = 2
MOST_ARTISTS_HELD = 3
"""How many players' sketches one person can hold back at a time, so that nobody can empty a show."""


def report(move: Move, action: actions.Report) -> None:
    game, user = move.game, action.by
    require(user not in game.kicked, Reason.KICKED)
    round_ = checks.check_sketch(game, action.round)
    require(has_seen(game, move.mode, user, round_), Reason.NOT_SHOWN_TO_YOU)
    if user in round_.reporters:
        return
    holds = _can_hold(game, user, round_)
    move.set_round(
        round_.key, reporters=(*round_.reporters, user), holders=round_.holders + ((user,) if holds else ())
    )
    _redraw_changed(move, game, user)
    if holds and not round_.holders:
        first, *second = game.rounds_of(round_.turn)
        # At the smallest table nobody else could receive round 2, so there the dealer waits for the picture.
        if not second and lifecycle.players_here(game) > MIN_PLAYERS and game.traits.private_sketches:
            move.set_round(round_.key, reviewer=game.dealer.id)
        move.tell(
            Reported(
                called(game, action.who),
                visibility.round_view(game, round_),
                game.person(first.senders[0]) if round_.contains_first else None,
            )
        )


def let_through(move: Move, action: actions.LetThrough) -> None:
    game, round_ = move.game, checks.check_sketch(move.game, action.round)
    require(round_.holders, Reason.NOT_HELD)
    require(action.moderator or not drew(game, action.by.id, round_), Reason.OWN_SKETCH)
    move.set(overruled=game.overruled + round_.holders)
    move.set_round(round_.key, holders=(), let_through=True)
    for each in move.game.rounds:
        if each.holders:
            move.set_round(each.key, holders=tuple(u for u in each.holders if _is_trusted(move.game, u)))
    _redraw_changed(move, game)


def drew(game: Game, user: int, round_: Round) -> bool:
    """Whether they drew any of what the round's sketch shows."""
    under = game.rounds_of(round_.turn)[0].senders if round_.contains_first else ()
    return user == round_.illustrator or user in under


def has_seen(game: Game, mode: Mode, user: int, round_: Round) -> bool:
    """Whether a sketch has come far enough for this person to have been shown it."""
    if not game.traits.private_sketches or game.only_deals(user) or round_.found:
        return True
    if game.is_being_shown(round_) or round_.turn not in mode.secret_turns(game):
        return True
    arrived = round_.outcome is not None or game.phase is Phase.GUESSING
    return arrived and user in round_.senders + round_.receivers


def check_looking(game: Game, user: int, key: int) -> None:
    """A receiver may ask to see a held sketch while they guess it, so that a report spoils no round."""
    round_ = checks.check_receiver(game, user, key)
    if round_.hidden or withholding.withheld(game, round_, user) is Withheld.BY_VIEWER:
        raise Refusal(Reason.HIDDEN_FROM_YOU)


def _is_trusted(game: Game, user: int) -> bool:
    return game.overruled.count(user) < MOST_OVERRULED


def _can_hold(game: Game, user: int, round_: Round) -> bool:
    artists = {round_.illustrator, *(each.illustrator for each in game.rounds if user in each.holders)}
    return not round_.let_through and _is_trusted(game, user) and len(artists) <= MOST_ARTISTS_HELD


def _redraw_changed(move: Move, before: Game, reporter: int = CHANNEL) -> None:
    """Tell of the sketches that are newly held or free, or else of those hidden from the reporter alone."""

    def standing(game: Game, round_: Round, viewer: int) -> object:
        return bool(round_.holders), withholding.withheld(game, round_, viewer)

    for viewer in (CHANNEL, reporter):
        pairs = zip(before.rounds, move.game.rounds, strict=True)
        keys = [
            new.key for old, new in pairs if standing(before, old, viewer) != standing(move.game, new, viewer)
        ]
        if keys:
            move.tell(Redrawn(tuple(keys), only_for=viewer or None))
            return
