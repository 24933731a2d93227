"""Taking things out of a game for good: a sketch, a round's points, or a player with all that they made."""

from collections.abc import Collection

from bot.rules.model import actions
from bot.rules.model.events import News
from bot.rules.model.moderation_events import Redrawn, TakenDown, Voided
from bot.rules.model.names import called
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Cause, Outcome, Phase
from bot.rules.play import checks, presence, visibility
from bot.rules.play.move import Move
from bot.rules.play.record import record
from bot.rules.play.scoring import score_card


def take_down(move: Move, action: actions.TakeDown) -> None:
    game, target = move.game, move.game.find_round(action.round)
    if target and target.taken_down and target.illustrator in game.kicked:
        return  # the kick has done it
    watching = action.unsent_too and game.only_deals(action.by.id)
    if not (target and watching and is_being_drawn(game, target)):
        target = checks.check_sketch(game, action.round)
    keys = _mark_down(move, [target])
    # Round 1 is free again if only a report of its round 2 held it.
    freed = tuple(r.key for r in game.rounds_of(target.turn) if target.holders and r.key not in keys)
    move.tell(TakenDown(called(game, action.by), keys))
    if freed:
        move.tell(Redrawn(freed))
    _end_rounds(move, keys, Cause.TAKEN_DOWN)


def is_being_drawn(game: Game, round_: Round) -> bool:
    return game.phase is Phase.DRAWING and round_.outcome is None


def void(move: Move, action: actions.Void) -> None:
    """Its cards are dead, and so a round 2 that carries one of them is void too."""
    game, target = move.game, move.game.find_round(action.round)
    if target is None or not can_void(game, target):
        raise Refusal(Reason.NOTHING_TO_VOID)
    voided = [round_ for round_ in game.rounds_of(target.turn) if round_.number >= target.number]
    for round_ in voided:
        outcome = Outcome.MISSED if round_.outcome is Outcome.RECEIVED else round_.outcome
        nobody = (None,) * len(round_.finders)
        move.set_round(round_.key, void=True, cut_short=True, outcome=outcome, finders=nobody)
    keys, over = tuple(round_.key for round_ in voided), game.phase is Phase.OVER
    move.tell(
        Voided(
            called(game, action.by),
            visibility.round_view(game, target),
            keys,
            scores=score_card(move.game) if over else None,
            record=record(move.game) if over else None,
        )
    )
    _give_up_waiting(move, {target.turn})
    _end_rounds(move, keys, Cause.VOID)


def can_void(game: Game, round_: Round) -> bool:
    """Once the game is over, only its last turn or wave can be: there was no time for that before."""
    in_time = game.phase is not Phase.OVER or game.cycle_of(game.rounds_of(round_.turn)[-1]) == game.cycle
    return (round_.sent or round_.taken_down) and not round_.void and in_time


def has_taken_part(game: Game, user: int) -> bool:
    """Whether they have or had a seat, deal, or have sealed a guess or made a report as an onlooker."""
    onlooker = any(user in r.reporters or any(g.by.id == user for g in r.sealed) for r in game.rounds)
    return game.player(user) is not None or game.only_deals(user) or onlooker


def expel(move: Move, action: actions.Expel) -> None:
    kick(move, actions.Kick(action.player, by=move.game.dealer))


def kick(move: Move, action: actions.Kick) -> None:
    """Put someone out of the game and its rematch, with their sketches and their words."""
    user = action.player
    known = action.from_earlier_game or has_taken_part(move.game, user)
    require(known and user not in move.game.kicked, Reason.NO_SUCH_PLAYER)
    move.set(kicked=(*move.game.kicked, user))
    quoted = _unsay(move, user)
    down = _mark_down(move, [r for r in move.game.rounds if r.illustrator == user and r.sent])
    if quoted or down:
        move.tell(Redrawn(tuple(sorted({*quoted, *down}))))
    game = move.game
    turns = {game.round(key).turn for key in down}
    # Nothing of theirs is left by now, so whatever the next steps reveal or deal is free of it.
    dying = [round_.key for round_ in game.live if round_.turn in turns and not round_.found]
    for key in dying:
        move.set_round(key, cut_short=True)
    _give_up_waiting(move, turns)
    if game.phase is Phase.OVER or not game.at_table(user):
        _end_rounds(move, dying, Cause.TAKEN_DOWN)
    else:
        presence.remove(move, user, News.KICKED, first=lambda: _end_rounds(move, dying, Cause.TAKEN_DOWN))


def _unsay(move: Move, user: int) -> list[int]:
    """Delete all that a player typed, and their applause. Returns the rounds that held any of their words."""
    keys = []
    for round_ in move.game.rounds:
        move.set_round(round_.key, applause=tuple(clap for clap in round_.applause if clap.by != user))
        alone = round_.receivers == (user,)  # so every guess that was counted or left out is theirs
        kept = {
            "guesses": tuple(guess for guess in round_.guesses if guess.by != user),
            "side_guesses": tuple(guess for guess in round_.side_guesses if guess.by != user),
            "sides": tuple(side for side in round_.sides if side.by != user),
            "sealed": tuple(guess for guess in round_.sealed if guess.by.id != user),
            "talk": tuple(line for line in round_.talk if line.by.id != user),
            "counted": () if alone else round_.counted,
            "more_wrong": 0 if alone else round_.more_wrong,
        }
        if any(getattr(round_, field) != value for field, value in kept.items()):
            keys.append(move.set_round(round_.key, **kept).key)
    return keys


def _mark_down(move: Move, targets: Collection[Round]) -> tuple[int, ...]:
    """Returns the rounds whose sketches go: these, and any that are drawn on them."""
    keys, turns = {r.key for r in targets}, {r.turn for r in targets if r.number == 1}
    down = [
        round_.key
        for round_ in move.game.rounds
        if not round_.taken_down and (round_.key in keys or (round_.turn in turns and round_.contains_first))
    ]
    for key in down:
        move.set_round(key, taken_down=True, holders=())
    return tuple(down)


def _give_up_waiting(move: Move, turns: Collection[int]) -> None:
    """These turns get no round 2, if they are still waiting for one."""
    party = move.game.party
    if dead := tuple(turn for turn in party.waiting if turn in turns):
        waiting = tuple(turn for turn in party.waiting if turn not in dead)
        move.set_party(waiting=waiting, unshown=party.unshown + dead)


def _end_rounds(move: Move, keys: Collection[int], cause: Cause) -> None:
    """End those that are live with their cards dead. One that is already found keeps its points."""
    ending = [round_ for round_ in move.game.live if round_.key in keys and not round_.found]
    for round_ in ending:
        move.set_round(round_.key, sent=round_.sent and not round_.taken_down)
    for round_ in ending:
        if move.game.round(round_.key).outcome is None:  # ending one can end the whole stage
            move.mode.guessing_over(move, round_.key, cause)
