"""Applauding at a party. It can begin before the show, and that is how it chooses what the show stages."""

from bot.rules.model.actions import Applaud
from bot.rules.model.events import Applauded
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import Clap, Round
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.modes import party_show_view
from bot.rules.play import applause, withholding
from bot.rules.play.move import Move
from bot.rules.play.word_gate import WordGate


def applaud(move: Move, action: Applaud) -> None:
    """A repeat changes nothing, and gets the same answer."""
    game, user = move.game, action.by
    require(user not in game.kicked, Reason.KICKED)
    require(game.at_table(user), Reason.NOT_PLAYING)
    round_ = game.find_round(action.round)
    if round_ is None or not game.traits.awards:
        raise Refusal(Reason.NOTHING_TO_APPLAUD)
    guess, text = None, None
    if action.guess is None:
        require(user not in round_.senders, Reason.OWN_APPLAUSE)
        require(withholding.may_show(game, round_.key, user), Reason.NOTHING_TO_APPLAUD)
    else:
        guess = next((g for g in round_.guesses + round_.side_guesses if g.id == action.guess), None)
        text = guess and WordGate(game).passed(guess.text)
        if guess is None or text is None or guess.right or guess.by in game.kicked:
            raise Refusal(Reason.NOTHING_TO_APPLAUD)
        require(guess.by != user, Reason.OWN_APPLAUSE)
    require(_has_seen(game, round_, user, guess=guess is not None), Reason.NOTHING_TO_APPLAUD)
    if (clap := Clap(user, action.guess)) not in round_.applause:
        round_ = move.set_round(round_.key, applause=(*round_.applause, clap))
    move.tell(Applauded(len(applause.fans(round_, action.guess)), text or None))


def _has_seen(game: Game, round_: Round, user: int, *, guess: bool) -> bool:
    if round_.outcome is not None:
        return game.is_being_shown(round_) or round_.turn not in party_show_view.secret_turns(game)
    if game.phase is not Phase.GUESSING or user in game.must_act:
        return False
    if guess:
        return user in round_.senders
    return user in round_.receivers or any(side.by == user for side in round_.sides)
