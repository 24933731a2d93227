"""Who may do what in a round. Each check refuses, or gives the round that the key names."""

from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.play.visibility import can_swap

MAX_SEALED = 20


def check_round(game: Game, key: int) -> Round:
    require(game.phase is not Phase.LOBBY, Reason.NOT_STARTED)
    if (round_ := game.find_round(key)) and round_.outcome is None:
        return round_
    raise Refusal(Reason.ROUND_OVER)


def check_sketch(game: Game, key: int) -> Round:
    """A round, live or not, whose sketch is sent and not taken down."""
    if (round_ := game.find_round(key)) and round_.sent and not round_.taken_down:
        return round_
    raise Refusal(Reason.NO_SUCH_SKETCH)


def check_drawing(game: Game, user: int, key: int) -> Round:
    """Refuses unless this player holds the pencil in this round. A pause is left to the caller."""
    round_ = check_round(game, key)
    require(user in game.here(round_.senders), Reason.NOT_ILLUSTRATOR)
    require(game.phase is not Phase.HUDDLE, Reason.STILL_HUDDLING)
    require(user == round_.illustrator, Reason.NOT_ILLUSTRATOR)
    require(game.phase is Phase.DRAWING, Reason.ALREADY_SENT)
    return round_


def check_swapping(game: Game, user: int, key: int) -> Round:
    round_ = check_drawing(game, user, key)
    require(not game.halt, Reason.PAUSED)
    require(can_swap(game, round_, user), Reason.NO_SWAP)
    return round_


def check_talking(game: Game, user: int, key: int) -> Round:
    round_ = check_round(game, key)
    require(may_talk(game, round_, user), Reason.NO_HUDDLE)
    return round_


def may_talk(game: Game, round_: Round, user: int) -> bool:
    group = game.here(round_.artists) if game.phase in (Phase.HUDDLE, Phase.DRAWING) else ()
    return user in group and len(group) > 1


def check_guessing(game: Game, key: int) -> Round:
    round_ = check_round(game, key)
    require(not game.halt, Reason.PAUSED)
    require(game.phase is Phase.GUESSING, Reason.NO_SKETCH_YET)
    return round_


def check_receiver(game: Game, user: int, key: int) -> Round:
    round_ = check_guessing(game, key)
    require(user in game.here(round_.receivers), Reason.NOT_RECEIVER)
    require(user not in round_.gave_up, Reason.GAVE_UP)
    require(user in round_.guessers, Reason.DONE_GUESSING)
    return round_


def check_onlooker(game: Game, user: int, key: int) -> Round:
    require(game.traits.sealed_guesses or not game.rounds, why_idle(game, user))
    round_ = check_guessing(game, key)
    require(
        user not in round_.senders and not game.dealt_from_outside(user, round_), Reason.KNOWS_THE_MESSAGE
    )
    require(user not in game.kicked, Reason.KICKED)
    require(all(sealed.by.id != user for sealed in round_.sealed), Reason.ALREADY_SEALED)
    require(len(round_.sealed) < MAX_SEALED, Reason.TOO_MANY_SEALED)
    return round_


def why_idle(game: Game, user: int) -> Reason:
    """Why someone has nothing to draw or guess, in a mode that has no onlookers."""
    if user in game.kicked:
        return Reason.KICKED
    if not game.is_here(user) and not game.only_deals(user):
        return Reason.NOT_PLAYING
    if game.halt:
        return Reason.PAUSED
    if game.phase is Phase.SHOW:
        return game.traits.during_show
    return Reason.ONLY_DEALING if game.only_deals(user) else Reason.NOTHING_TO_DO


def check_counting(game: Game, user: int, key: int) -> Round:
    round_ = check_guessing(game, key)
    require(game.settings.counting, Reason.COUNTING_OFF)
    require(game.sees_hand(user, round_), Reason.NOT_COUNTER)
    require(user not in game.must_act, Reason.GUESS_FIRST)
    return round_


def tidy(text: str, limit: int) -> str:
    """Put a player's text on one line. Refuses text that is empty or too long."""
    line = " ".join(text.split())
    require(0 < len(line) <= limit, Reason.BAD_TEXT)
    return line
