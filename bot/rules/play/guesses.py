"""Guessing, giving up, an onlooker's sealed guess, and counting a guess."""

from msgspec.structs import replace

from bot.rules.judge import Verdict, judge, judge_pair
from bot.rules.model import actions
from bot.rules.model.events import Counted, GuessEchoed, Judged, News, Notice
from bot.rules.model.names import called
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Guessed, Round, SealedGuess, Typed, only_people
from bot.rules.model.settings import FEW
from bot.rules.model.state import Game
from bot.rules.model.views import Cause, is_computer
from bot.rules.play import checks, deadlines
from bot.rules.play.move import Move
from bot.rules.play.word_gate import WordGate, folded

KEPT_GUESSES = 100
"""A round keeps only this many guesses, so that a flood cannot make a game grow without end."""


def guess(move: Move, action: actions.Guess) -> None:
    round_ = checks.check_receiver(move.game, action.by, action.round)
    require(not action.typed or round_.guesses_left is None, Reason.TYPING_OFF)
    require(all(earlier.id != action.id for earlier in round_.guesses), Reason.REPEATED)
    guessed, verdicts = rule_on(move, round_, action, round_.named)
    if round_.guesses_left is not None and Verdict.RIGHT not in verdicts and not is_computer(action.by):
        require(not _tried_before(round_, guessed.text), Reason.ALREADY_GUESSED)
    round_ = move.set_round(round_.key, guesses=(*_with_room(round_), guessed))
    if action.aim is not None:
        round_ = move.set_round(round_.key, aims=(*round_.aims, action.aim))
    for index, verdict in enumerate(verdicts):
        if verdict is Verdict.RIGHT:
            round_ = _credit(move, round_, index, action.by)
    already_found = guessed.right and Verdict.RIGHT not in verdicts
    answer = Judged(
        round_.key,
        verdicts,
        not round_.found,
        round_.guesses_left,
        already_found,
        move.game.traits.private_sketches,
    )
    move.tell(answer)
    if not answer.private and (is_computer(action.by) or _goes_unnoticed(move.game, action, answer)):
        move.tell(GuessEchoed(move.game.person(action.by), WordGate(move.game).masked(guessed.text), answer))
    if round_.found:
        move.mode.guessing_over(move, round_.key, Cause.FOUND)
    elif round_.guesses_left == 0:
        move.mode.guessing_over(move, round_.key, Cause.NO_GUESSES)


def _with_room(round_: Round) -> tuple[Guessed, ...]:
    """A full round forgets its oldest guess, but an applauded one only when it has no other."""
    if len(round_.guesses) < KEPT_GUESSES:
        return round_.guesses
    applauded = {clap.guess for clap in round_.applause}
    forgotten = min(round_.guesses, key=lambda each: each.id in applauded)
    return tuple(each for each in round_.guesses if each is not forgotten)


def _goes_unnoticed(game: Game, action: actions.Guess, answer: Judged) -> bool:
    """An unfit guess is answered in private, but the table must know of a find or of a guess used up."""
    matters = answer.more_to_find and (Verdict.RIGHT in answer.verdicts or answer.guesses_left)
    return bool(matters) and not action.typed and not WordGate(game).passed(action.text)


def withhold(move: Move, action: actions.Withhold) -> None:
    move.set(withheld=tuple(dict.fromkeys((*move.game.withheld, *map(folded, action.texts)))))


def seal(move: Move, action: actions.Seal) -> None:
    round_ = checks.check_onlooker(move.game, action.by, action.round)
    text = checks.tidy(action.text, actions.MAX_GUESS_LENGTH)
    right = all(verdict is Verdict.RIGHT for verdict in _verdicts(move.game, round_, text))
    sealed = SealedGuess(called(move.game, action.who), text, right)
    move.set_round(round_.key, sealed=(*round_.sealed, sealed))


def give_up(move: Move, action: actions.GiveUp) -> None:
    round_ = checks.check_receiver(move.game, action.by, action.round)
    if action.blind and not any(each.unseen for each in move.game.live):
        move.tell(Notice(News.BLIND, move.game.person(action.by)))
    unseen = round_.unseen or action.blind
    round_ = move.set_round(round_.key, gave_up=(*round_.gave_up, action.by), unseen=unseen)
    announced = is_computer(action.by) and not unseen and len(round_.receivers) <= FEW
    if not move.game.awaited(round_):
        move.mode.guessing_over(move, round_.key, Cause.GAVE_UP)
    elif announced and only_people(move.game.awaited(round_)):
        move.tell(Notice(News.GAVE_UP, move.game.person(action.by)))


def count(move: Move, action: actions.Count) -> None:
    game, round_ = move.game, checks.check_counting(move.game, action.by, action.round)
    counted = next((g for g in round_.guesses if g.id == action.guess), None)
    guesser = counted.by if counted else action.speaker
    open_messages = [index for index, finder in enumerate(round_.finders) if finder is None]
    require(action.message in open_messages and guesser in round_.receivers, Reason.NOTHING_TO_COUNT)
    assert guesser is not None
    require(counted or not is_computer(guesser), Reason.NOTHING_TO_COUNT)
    move.set_round(
        round_.key, guesses=tuple(replace(g, right=True) if g is counted else g for g in round_.guesses)
    )
    found = _credit(move, round_, action.message, guesser).found
    text = WordGate(game).masked(counted.text) if counted else None
    told = Counted(game.person(action.by), game.person(guesser), text, not found)
    if game.traits.private_sketches:  # the table has not seen the sketch yet, and is told in the show
        move.set_round(round_.key, counted=(*round_.counted, Typed(told.by, text or "")))
        told = replace(told, to=guesser)
    move.tell(told)
    if found:
        move.mode.guessing_over(move, round_.key, Cause.FOUND)


def _credit(move: Move, round_: Round, message: int, finder: int) -> Round:
    finders = (*round_.finders[:message], finder, *round_.finders[message + 1 :])
    return move.set_round(round_.key, finders=finders)


def _tried_before(round_: Round, text: str) -> bool:
    """Whether the judge takes it for an earlier guess: "a Cat!" after "cats"."""
    language = round_.messages[0].language
    return any(
        text == earlier.text or judge(text, [earlier.text], language=language) is Verdict.RIGHT
        for earlier in round_.guesses
    )


def rule_on(
    move: Move, round_: Round, action: actions.Guess | actions.SideGuess, found: tuple[bool, ...]
) -> tuple[Guessed, tuple[Verdict, ...]]:
    """The guess as it is kept, and a verdict for each message. One that is already `found` earns nothing."""
    require(deadlines.in_time(move), Reason.TOO_LATE)
    text = checks.tidy(action.text, actions.MAX_GUESS_LENGTH)
    judged = _verdicts(move.game, round_, text)
    verdicts = tuple(Verdict.WRONG if had else verdict for verdict, had in zip(judged, found, strict=True))
    return Guessed(action.id, action.by, text, Verdict.RIGHT in judged, Verdict.CLOSE in verdicts), verdicts


def _verdicts(game: Game, round_: Round, text: str) -> tuple[Verdict, ...]:
    card, *second = round_.messages
    if second:
        return judge_pair(text, card, second[0], others=game.cards)
    verdict = judge(
        text, card.answers, reject=card.reject, others=game.cards, language=card.language, exact=card.exact
    )
    return (verdict,)
