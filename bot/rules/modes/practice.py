"""Practice: one person draws card after card, and a computer guesses if there is one.

With a computer and no chosen noise it is a run, which has lives and a score. The game outlasts a run, so that
one link serves for the next run too. Drawing has no timer, and the game ends when it is left alone.
"""

from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.model import actions
from bot.rules.model.cards import Difficulty, Receiver
from bot.rules.model.mode_state import Run
from bot.rules.model.practice import IDLE_SECONDS, LIVES, PracticeStep, Stage, Tally
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.settings import GameMode, Mix, Settings
from bot.rules.model.state import Game, Player
from bot.rules.model.views import Cause, Outcome, Person, Phase
from bot.rules.modes import alone
from bot.rules.play import dealing, lifecycle, timers
from bot.rules.play.move import Move

SETTINGS = Settings(mode=GameMode.PRACTICE, mix=Mix.ALL, cards_to_win=1, counting=False)
GUESSING_SECONDS = 45
"""How long a sketch waits for a model that is busy with real games."""


class Level(NamedTuple):
    from_score: int
    difficulty: Difficulty
    noisy: bool


LEVELS = (
    Level(0, Difficulty.EASY, noisy=False),
    Level(3, Difficulty.MEDIUM, noisy=False),
    Level(6, Difficulty.EASY, noisy=True),
    Level(9, Difficulty.MEDIUM, noisy=True),
    Level(12, Difficulty.HARD, noisy=True),
)
"""Noise costs a computer more than a harder card does, so it comes later."""
_GUESSED_AMONG: dict[Difficulty | None, Mix] = {Difficulty.EASY: Mix.EASY, Difficulty.MEDIUM: Mix.STANDARD}
"""The computer picks among the cards that are no harder than the one dealt."""
_WITHOUT_A_SCORE = Level(0, Difficulty.EASY, noisy=True)


def opened(who: Person, *, id: str, guild: int, channel: int, seed: int, canvas: bool) -> Game:
    """A practice that waits for `BeginRun`. In a DM its `guild` is 0."""
    return Game(
        id=id,
        guild=guild,
        channel=channel,
        seed=seed,
        settings=SETTINGS,
        canvas=canvas,
        dealer=who,
        opener=who.id,
        players=(Player(who),),
        messages=(),
        noise=(),
        phase=Phase.BETWEEN_TURNS,
    )


# Where a practice stands


def score(game: Game) -> int:
    return sum(round_.outcome is Outcome.RECEIVED for round_ in game.rounds) if game.run.scored else 0


def lives(game: Game) -> int:
    missed = sum(round_.outcome is Outcome.MISSED and not round_.cut_short for round_ in game.rounds)
    return LIVES - missed if game.run.scored else LIVES


def is_spent(game: Game) -> bool:
    """Whether the next card takes a `BeginRun`."""
    return not game.live and not (lives(game) and game.messages)


def under_way(game: Game) -> bool:
    """Whether starting afresh would cut a run short."""
    return game.run.scored and not is_spent(game)


def step(game: Game) -> PracticeStep:
    require(game.phase is not Phase.OVER, Reason.PRACTICE_OVER)
    round_ = game.rounds[-1]
    return PracticeStep(
        round=round_.key,
        stage=_stage(game, round_),
        message=round_.messages[0].text,
        noise=round_.noise,
        computer=next((who.name for who in game.computers), None),
        guesses=tuple(guess.text for guess in round_.guesses),
        tally=Tally(score(game), lives(game), game.run.best, is_spent(game)) if game.run.scored else None,
    )


def _stage(game: Game, round_: Round) -> Stage:
    if round_.outcome is None:
        return Stage.GUESSING if round_.sent else Stage.DRAWING
    if not game.computers:
        return Stage.SHOWN
    return Stage.THROUGH if round_.found else Stage.UNSEEN if round_.cut_short else Stage.MISSED


# The player's steps


def begin_run(move: Move, action: actions.BeginRun) -> None:
    """The turns count on, so that a button of an earlier run can never name a round of this one."""
    game = move.game
    require(action.by == game.opener, Reason.NOT_SEATED)
    turn = game.turn + 1
    move.set(
        channel=action.channel,
        settings=action.settings,
        players=(game.players[0], *([Player(action.computer)] if action.computer else [])),
        messages=action.messages,
        noise=action.noise,
        noise_pile=(),
        rounds=(),
        run=Run(bool(action.computer) and not action.chosen, action.chosen, action.best),
    )
    _deal(move, turn)


def next_card(move: Move, action: actions.NextCard) -> None:
    """It deals only after the round that it names, so a second press changes nothing."""
    game = move.game
    require(action.by == game.opener, Reason.NOT_SEATED)
    move.set(channel=action.channel)
    if action.round == game.rounds[-1].key and not game.live and not is_spent(game):
        _deal(move, game.turn + 1)
    elif game.phase is not Phase.GUESSING:
        deal(move)


def _deal(move: Move, turn: int) -> None:
    game, user = move.game, move.game.opener
    reached = [level for level in LEVELS if level.from_score <= score(game)]
    level = reached[-1] if game.run.scored else _WITHOUT_A_SCORE
    # When a difficulty runs out, the deck's order decides, which has the hardest cards on top.
    card = min(game.messages, key=lambda card: card.difficulty is not level.difficulty)
    dealing.take(move, card)
    receivers = tuple(who.id for who in game.computers) or (user,)
    noise = dealing.draw_noise(move, user, receivers) if level.noisy else None
    round_ = Round(
        turn, 1, (user,), (card,), noise, Receiver.LEFT, (None,), illustrator=user, receivers=receivers
    )
    settings = replace(game.settings, mix=_GUESSED_AMONG.get(card.difficulty, Mix.ALL))
    move.set(rounds=(*game.rounds, round_), settings=settings)
    lifecycle.hand_paper(move, user)
    timers.stop(move, Phase.DRAWING)
    deal(move)


# What the shared rules ask of a mode

cue, ending, hands, live_post, up_next = alone.cue, alone.ending, alone.hands, alone.live_post, alone.up_next
my_cards, recent_rounds, secret_turns = alone.my_cards, alone.recent_rounds, alone.secret_turns


def deal(move: Move) -> None:
    """The player asks for each card, so there is only waiting to do."""
    move.set(idle_until=move.now + IDLE_SECONDS)


def timer_length(game: Game) -> float:
    return GUESSING_SECONDS


def sketch_sent(move: Move, key: int) -> None:
    if move.game.computers:
        move.set(idle_until=None)
        timers.enter(move, Phase.GUESSING)
    else:
        guessing_over(move, key, Cause.TIME)


def guessing_over(move: Move, key: int, cause: Cause) -> None:
    """Only a computer that has made all its guesses takes a life."""
    lifecycle.close_round(move, key, cut_short=cause is Cause.TIME)
    timers.stop(move, Phase.SHOW)
    deal(move)


def move_on(move: Move, cause: Cause) -> None:
    guessing_over(move, move.game.live[0].key, cause)


def mend(move: Move) -> None:
    """Nobody else could step in, so a practice waits for its player."""
