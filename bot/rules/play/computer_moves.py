"""The moves that computers have yet to make. They are worked out from the game, so a restart loses none."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from msgspec import Struct

from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.round_state import Round, only_people
from bot.rules.model.state import Game, Timer
from bot.rules.model.views import Phase, is_computer
from bot.rules.play import deadlines, take_back, visibility

GUESSES_A_MESSAGE = 5
"""The computers of a group share these, since they would all name the same cards."""
PACE = 3
"""Seconds that a computer takes over a drawing, where the timer allows."""
LONGEST_GUESSING = 20
"""Seconds for all of a round's guesses, so that nobody waits long for ten."""
READING_THE_BOARD = 6
"""Seconds for which the table sees a board, before a computer's sketch pushes it up."""
AFTER_AN_UPLOAD = deadlines.TAKE_BACK
"""Seconds before a computer's first guess at an upload, since a guess ends the chance to take it back."""
FIRST_RETRY = 2
"""Seconds before a failed sketch is drawn again. Each further try waits four times as long."""


class Drawing(Struct, frozen=True):
    by: int
    round: int
    not_before: float
    deadline: float
    message: Message
    """In round 2, the new one."""


class Guessing(Struct, frozen=True):
    """What a receiver knows, besides the picture. It has no field for the message."""

    by: int
    round: int
    not_before: float
    deadline: float
    words: tuple[int, ...]
    """How many each message has."""
    tries: tuple[tuple[int, int], ...]
    """For each number of words that is still to be found, how many guesses the computers have left."""
    said: frozenset[str]
    """Everyone's guesses so far, casefolded."""
    pace: float
    noise: str | None
    """The key of the NOISE card."""

    def choose(self, ranked: Sequence[Sequence[str]], id: int) -> actions.Guess | actions.GiveUp:
        """`ranked` has the likeliest cards for each message. A message with none could not be looked for."""
        if not all(ranked):
            return actions.GiveUp(blind=True, by=self.by, round=self.round)
        for words, left in sorted(self.tries, key=lambda each: -each[1]):
            fitting = (cards for cards, count in zip(ranked, self.words, strict=True) if count == words)
            in_turn: Iterator[str] = chain.from_iterable(zip_longest(*fitting, fillvalue=""))
            fresh = (card for card in in_turn if card and card.casefold() not in self.said)
            if left > 0 and (card := next(fresh, None)):
                return actions.Guess(id, card, aim=words, by=self.by, round=self.round)
        return actions.GiveUp(by=self.by, round=self.round)


Pending = Drawing | Guessing


def pause_after(move: Pending, now: float) -> float:
    """The wait after a move. It is short enough for a computer to make all its guesses in time."""
    if isinstance(move, Drawing):
        return PACE
    brisk = LONGEST_GUESSING / (GUESSES_A_MESSAGE * len(move.words))
    return max(1, min(move.pace, brisk, (move.deadline - now) / (sum(left for _, left in move.tries) + 1)))


def pending(game: Game) -> Iterator[Pending]:
    """At most one move for each round, and none unless the timer is running."""
    timer = game.timer
    if timer is None or timer.deadline is None or not game.computers:
        return
    turned = timer.deadline - timer.left
    for round_ in game.live:
        awaited = [user for user in game.awaited(round_) if is_computer(user)]
        if awaited and game.phase is Phase.GUESSING:
            yield _guessing(game, round_, awaited, timer)
        elif awaited and not round_.pending:
            due = turned + min(PACE if game.traits.private_sketches else READING_THE_BOARD, timer.left / 2)
            if round_.arrivals:
                due = max(due, round_.arrivals[-1].at + FIRST_RETRY * 4 ** (len(round_.arrivals) - 1))
            yield Drawing(awaited[0], round_.key, due, timer.deadline, round_.messages[-1])


def _guessing(game: Game, round_: Round, computers: list[int], timer: Timer) -> Guessing:
    assert timer.deadline is not None
    not_before = timer.deadline - timer.left + min(game.traits.computer_pace, timer.left / 4)
    if only_people(game.awaited(round_)):
        # People guess first. If guesses are limited, computers wait longer before they use any.
        share = 1 / 2 if round_.guesses_left is None else 1 / 4
        not_before = max(not_before, timer.deadline - timer.length * share)
    if take_back.is_open(round_):
        not_before = max(not_before, timer.deadline - timer.length + min(AFTER_AN_UPLOAD, timer.length / 2))
    own = [guess for guess in round_.guesses if is_computer(guess.by)]
    words = visibility.word_counts(round_)
    missing = {count for count, finder in zip(words, round_.finders, strict=True) if finder is None}
    return Guessing(
        by=min(computers, key=lambda user: sum(guess.by == user for guess in own)),
        round=round_.key,
        not_before=not_before,
        deadline=timer.deadline,
        words=words,
        tries=tuple((n, GUESSES_A_MESSAGE * words.count(n) - round_.aims.count(n)) for n in sorted(missing)),
        said=frozenset(guess.text.casefold() for guess in round_.guesses),
        pace=game.traits.computer_pace,
        noise=round_.noise.key if round_.noise else None,
    )
