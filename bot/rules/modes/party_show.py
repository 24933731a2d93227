"""A party's show: every turn that is over, a post at a time, and then the score card."""

from collections.abc import Sequence

from bot.rules.model.events import Slide, WaveEnded
from bot.rules.model.state import Game
from bot.rules.model.views import Story
from bot.rules.play import lifecycle, timers, visibility
from bot.rules.play.move import Move
from bot.rules.play.scoring import score_card

MOST_SLIDES = 7
GALLERY = 12
"""The most turns in one post, where there are too many for each to have its own."""
SLIDE_SECONDS = 7
ALL_SLIDES_SECONDS = 35
SCORE_SECONDS = 5
"""With the slides this makes 40 seconds. The limit is 45, and the first post may be slow to arrive."""


def begin(move: Move) -> None:
    slides = _plan([visibility.story(move.game, turn) for turn in move.game.party.unshown])
    move.set_party(slides=slides, told=0, unshown=())
    length = len(slides) * _pace(move.game) + SCORE_SECONDS
    serial = timers.begin_show(move, length)
    if move.game.halt:
        move.set_timer(cue=length)
    else:
        tell_next(move, starts=serial)


def tell_next(move: Move, starts: int = 0) -> None:
    party = move.game.party
    if party.told < len(party.slides):
        _tell_slide(move, starts)
        move.set_timer(cue=(len(party.slides) - party.told - 1) * _pace(move.game) + SCORE_SECONDS)
    elif lifecycle.ending(move):  # the final score card is about to follow
        finish(move)
    else:
        _tell_scores(move, starts)


def finish(move: Move) -> None:
    """If the show is cut short, what is left of it goes out at once."""
    party, ending = move.game.party, lifecycle.ending(move)
    rest = [turn for slide in party.slides[party.told :] for turn in slide]
    if ending:  # a time limit can pass during the show, and then no round 2 follows
        rest += party.waiting
        move.set_party(waiting=())
    if rest:
        out = party.slides[: party.told]
        move.set_party(slides=(*out, *_galleries(rest)), told=len(out))
    while move.game.party.told < len(move.game.party.slides):
        _tell_slide(move)
    if move.game.party.told == len(move.game.party.slides) and not ending:
        _tell_scores(move)
    lifecycle.deal_next(move)


def shown_turns(game: Game) -> list[int]:
    """The turns of the latest show that have been posted."""
    return [turn for slide in game.party.slides[: game.party.told] for turn in slide]


def _tell_slide(move: Move, starts: int = 0) -> None:
    party = move.game.party
    stories = tuple(visibility.story(move.game, turn) for turn in party.slides[party.told])
    move.set_party(told=party.told + 1)
    move.tell(
        Slide(party.wave, stories, len(shown_turns(move.game)), sum(map(len, party.slides)), starts=starts)
    )


def _tell_scores(move: Move, starts: int = 0) -> None:
    game = move.game
    missed = (game.rounds_of(turn)[0].receivers[0] for turn in game.party.waiting)
    second = game.here(tuple(sorted(missed, key=game.seat)))
    move.set_party(told=game.party.told + 1)
    move.tell(WaveEnded(score_card(game), visibility.people(game, second), starts=starts))


def _pace(game: Game) -> float:
    return min(SLIDE_SECONDS, ALL_SLIDES_SECONDS / max(1, len(game.party.slides)))


def _plan(stories: Sequence[Story]) -> tuple[tuple[int, ...], ...]:
    """Give as many turns as possible their own post, the best last. The rest go first, in galleries."""
    ranked = sorted(stories, key=_interest)
    blank = sum(not _interest(story)[0] for story in ranked)
    turns = [story.turn for story in ranked]
    rest = next(
        (n for n in range(blank, len(turns)) if len(_galleries(turns[:n])) + len(turns) - n <= MOST_SLIDES),
        len(turns),
    )
    return (*_galleries(turns[:rest][::-1]), *((turn,) for turn in turns[rest:]))


def _interest(story: Story) -> tuple[int, int]:
    """Rank a turn by its number of sketches, and then by its number of wrong guesses."""
    sketches = sum(told.was_drawn and not told.taken_down for told in story.rounds)
    return sketches, sum(len(told.wrong) for told in story.rounds)


def _galleries(turns: Sequence[int]) -> list[tuple[int, ...]]:
    """Spread the turns evenly over as few galleries as will hold them."""
    count = -(-len(turns) // GALLERY)
    return [tuple(turns[len(turns) * n // count : len(turns) * (n + 1) // count]) for n in range(count)]
