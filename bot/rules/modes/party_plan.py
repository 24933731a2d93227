"""Planning a party's show: which turns are staged, and how long each of their beats is."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.model.mode_state import Beat
from bot.rules.model.round_state import Round
from bot.rules.model.show_views import BeatKind
from bot.rules.model.state import Game
from bot.rules.play import applause, withholding

MOST_SECONDS = 56
"""The rules allow 60, and the first post may be slow to arrive."""
FEW_TURNS = 4
"""So few may take all of that, since it is a pity to leave one of them out."""
BASE_SECONDS, SECONDS_A_TURN = 28, 2
"""Any other show's length. Nobody plays meanwhile, so a longer one would cost the party its pace."""
SCORE_SECONDS = 4
REST_SECONDS, LONGEST_REST = 4, 6
"""The turns that are not staged get the longer time if the staged ones leave it over."""
GALLERY = 12
"""The most turns in one post of those that are not staged."""


class _Tempo(NamedTuple):
    """The seconds of a round's beats."""

    received: float
    each_guess: float
    drawing: float
    message: float
    guesses: int
    """How many wrong guesses are told at most."""


USUAL = _Tempo(2.5, 1.25, 3, 2.5, guesses=3)
SET_UP = _Tempo(2, 1.25, 2, 2, guesses=2)
"""For the round 1 of a turn with two rounds."""
STAR = _Tempo(2.5, 1.5, 4, 3.5, guesses=4)
"""For the last round of the turn with most applause."""


class Plan(NamedTuple):
    slides: tuple[tuple[int, ...], ...]
    beats: tuple[Beat, ...]


def plan(game: Game, turns: Sequence[int], *, with_scores: bool) -> Plan:
    """Stage the turns that fit, and save the best for last. The others follow in galleries.

    The most applauded turn is always staged. The other places go round the table, or else a few good
    artists would take them in every wave.
    """
    merit = {turn: _merit(game, turn) for turn in turns}
    ranked = sorted(turns, key=merit.__getitem__, reverse=True)
    star = ranked[0] if ranked and merit[ranked[0]].applause else None
    queue = sorted(ranked, key=lambda turn: (turn != star, -merit[turn].artists_wait))
    acts = {
        turn: _beats(game, turn, STAR if turn == star else USUAL) for turn in queue if merit[turn].has_sketch
    }
    closing = [Beat(BeatKind.SCORES, SCORE_SECONDS)]
    wanted = MOST_SECONDS if len(turns) <= FEW_TURNS else BASE_SECONDS + SECONDS_A_TURN * len(turns)
    room = min(wanted, MOST_SECONDS) - _length(closing)
    if len(acts) < len(turns) or sum(map(_length, acts.values())) > room:
        room -= REST_SECONDS
    staged: list[int] = []
    for turn, beats in acts.items():
        if _length(beats) <= room:
            room -= _length(beats)
            staged.append(turn)
    staged.sort(key=ranked.index, reverse=True)
    rest = galleries([turn for turn in ranked if turn not in staged])
    if rest:
        closing.insert(0, Beat(BeatKind.REST, min(LONGEST_REST, REST_SECONDS + room)))
    beats = [*(beat for turn in staged for beat in acts[turn]), *closing]
    if not with_scores:  # the beat before gets that time, as a last chance to applaud
        beats[-2:] = [replace(beat, seconds=beat.seconds + SCORE_SECONDS) for beat in beats[-2:-1]]
    return Plan((*((turn,) for turn in staged), *rest), tuple(beats))


def galleries(turns: Sequence[int]) -> list[tuple[int, ...]]:
    """The first turns go in the last gallery, which stays in view at the foot of the channel."""
    return [tuple(turns[at : at + GALLERY]) for at in range(0, len(turns), GALLERY)][::-1]


class _Merit(NamedTuple):
    has_sketch: bool
    applause: int
    artists_wait: int
    """It is higher for artists whom the shows so far have staged less often."""
    wrong_guesses: int


def _merit(game: Game, turn: int) -> _Merit:
    rounds = [round_ for round_ in game.rounds_of(turn) if withholding.may_show(game, round_.key)]
    claps = sum(len(round_.applause) for round_ in rounds if not round_.void)
    staged = min((game.party.staged.count(round_.senders[0]) for round_ in rounds), default=0)
    wrong = sum(len(applause.wrong_guesses(game, round_)[: USUAL.guesses]) for round_ in rounds)
    return _Merit(bool(rounds), claps, -staged, wrong)


def _beats(game: Game, turn: int, tempo: _Tempo) -> list[Beat]:
    *first, last = game.rounds_of(turn)
    return [*(beat for round_ in first for beat in _tell(game, round_, SET_UP)), *_tell(game, last, tempo)]


def _tell(game: Game, round_: Round, tempo: _Tempo) -> list[Beat]:
    key, message = round_.key, Beat(BeatKind.MESSAGE, tempo.message, round_.key)
    if not withholding.may_show(game, round_.key):
        return [message]
    # They are fixed here, since applause during the show would reorder them as they appear.
    guesses = tuple(guess.id for guess in applause.wrong_guesses(game, round_)[: tempo.guesses])[::-1]
    return [
        Beat(BeatKind.RECEIVED, tempo.received, key),
        *([Beat(BeatKind.GUESSES, tempo.each_guess * len(guesses), key, guesses)] if guesses else []),
        Beat(BeatKind.DRAWING, tempo.drawing, key),
        message,
    ]


def _length(beats: Sequence[Beat]) -> float:
    return sum(beat.seconds for beat in beats)
