"""Side guesses: whoever is done guessing is handed, one at a time, the sketches whose turn is already won.

No score, and nothing that a stage waits for, depends on anything here.
"""

from msgspec.structs import replace

from bot.rules.judge import Verdict
from bot.rules.model import actions
from bot.rules.model.events import Judged
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import Round, Side, only_people
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.play import checks, guesses, withholding
from bot.rules.play.move import Move

TRIES = 3
"""For each message. It keeps a game small, and sends a player on to the next sketch."""


def hand_out(move: Move) -> None:
    """Each person who is done and holds none gets the won sketch that has had the fewest side guessers."""
    if move.game.phase is not Phase.GUESSING:
        return
    seated, awaited = move.game.seated, move.game.must_act
    for user in only_people(move.game.here(seated)):
        if user not in awaited and held(move.game, user) is None and (open_ := _unhanded(move.game, user)):
            round_ = min(open_, key=lambda round_: len(round_.sides))
            move.set_round(round_.key, sides=(*round_.sides, Side(user, (False,) * len(round_.messages))))


def held(game: Game, user: int) -> tuple[Round, Side] | None:
    for round_ in game.live:
        for side in round_.sides:
            if side.by == user and not side.put_away and withholding.may_show(game, round_.key, user):
                return round_, side
    return None


def _unhanded(game: Game, user: int) -> list[Round]:
    """The won sketches that a player has yet to be handed."""
    return [
        round_
        for round_ in game.live
        if round_.found
        and all(side.by != user for side in round_.sides)
        and not _knows(game, round_, user)
        and withholding.may_show(game, round_.key, user)
    ]


def check_done(game: Game, user: int) -> None:
    require(game.phase is Phase.GUESSING and game.is_here(user), checks.why_idle(game, user))
    require(not game.halt, Reason.PAUSED)
    require(user not in game.must_act, Reason.GUESS_FIRST)


def check_open(game: Game, user: int, key: int) -> tuple[Round, Side]:
    """Refuses unless the player holds this sketch, and can still guess at it."""
    checks.check_guessing(game, key)
    check_done(game, user)
    holding = held(game, user)
    if holding is None or holding[0].key != key:
        raise Refusal(Reason.ROUND_OVER)
    round_, side = holding
    require(tries_left(round_, user) and not all(side.found), Reason.DONE_GUESSING)
    return holding


def tries_left(round_: Round, user: int) -> int:
    return TRIES * len(round_.messages) - sum(guess.by == user for guess in round_.side_guesses)


def guess(move: Move, action: actions.SideGuess) -> None:
    round_ = checks.check_guessing(move.game, action.round)
    require(all(each.id != action.id for each in round_.guesses + round_.side_guesses), Reason.REPEATED)
    round_, side = check_open(move.game, action.by, action.round)
    guessed, verdicts = guesses.rule_on(move, round_, action, side.found)
    found = tuple(had or v is Verdict.RIGHT for v, had in zip(verdicts, side.found, strict=True))
    round_ = move.set_round(
        round_.key,
        side_guesses=(*round_.side_guesses, guessed),
        sides=tuple(replace(each, found=found) if each is side else each for each in round_.sides),
    )
    again = guessed.right and Verdict.RIGHT not in verdicts
    move.tell(
        Judged(round_.key, verdicts, not all(found), tries_left(round_, action.by), again, private=True)
    )


def put_away(move: Move, action: actions.NextSide) -> None:
    round_ = checks.check_guessing(move.game, action.round)
    sides = (replace(side, put_away=True) if side.by == action.by else side for side in round_.sides)
    move.set_round(round_.key, sides=tuple(sides))
    hand_out(move)


def _knows(game: Game, round_: Round, user: int) -> bool:
    turn = game.rounds_of(round_.turn)
    return game.dealt_from_outside(user, turn[0]) or any(user in r.senders + r.receivers for r in turn)
