"""What a room may see of a game on a big screen, which is what its channel may see."""

from msgspec import Struct

from bot.rules.model.events import CHANNEL
from bot.rules.model.round_state import Round
from bot.rules.model.show_views import BeatKind
from bot.rules.model.state import Game
from bot.rules.model.views import Attempt, Phase, RoundView, ScoreCard
from bot.rules.modes import party_show_view
from bot.rules.play import visibility, withholding
from bot.rules.play.scoring import score_card

LATEST_GUESSES = 8


class OpenRound(Struct, frozen=True):
    """A round that is played in front of the whole table."""

    round: RoundView
    sketch: int = 0
    """The id of its picture while that may be seen, and otherwise 0."""
    withheld: bool = False
    glimpsed: bool = False
    words: tuple[int, ...] = ()
    guesses: tuple[Attempt, ...] = ()
    """Oldest first. Nothing tells a close one from any other wrong one."""
    found: int = 0
    guesses_left: int | None = None


def open_round(game: Game) -> OpenRound | None:
    if game.traits.private_sketches or not game.live:
        return None
    (round_,) = game.live
    if game.phase is not Phase.GUESSING:
        return OpenRound(visibility.round_view(game, round_))
    return OpenRound(
        visibility.round_view(game, round_),
        sketch=round_.sketch if _is_on_view(game, round_) else 0,
        withheld=not withholding.may_show(game, round_.key),
        glimpsed=round_.hidden,
        words=visibility.word_counts(round_),
        guesses=visibility.attempts(game, round_.guesses)[-LATEST_GUESSES:],
        found=sum(round_.named),
        guesses_left=round_.guesses_left,
    )


def last_revealed(game: Game) -> Round | None:
    """In a game without shows, the last round of the latest turn that is over."""
    if game.traits.private_sketches:
        return None
    secret = {round_.turn for round_ in game.live}
    return next((round_ for round_ in reversed(game.rounds) if round_.turn not in secret), None)


def scores(game: Game) -> ScoreCard | None:
    """None while they would spoil a party's show."""
    spoil = game.traits.private_sketches and game.phase is Phase.SHOW
    return None if spoil and game.party.beat.kind is not BeatKind.SCORES else score_card(game)


def may_see(game: Game, key: int, *, noisy: bool) -> bool:
    """Whether the room may have a round's sketch, as received or as drawn."""
    if noisy and any(round_.key == key and _is_on_view(game, round_) for round_ in game.live):
        return True
    return party_show_view.may_see(game, CHANNEL, key, noisy=noisy)


def _is_on_view(game: Game, round_: Round) -> bool:
    """A glimpse is shown only while its timer runs, so that a late post or a pause makes it no longer."""
    if game.traits.private_sketches or game.phase is not Phase.GUESSING or game.halt or round_.hidden:
        return False
    assert game.timer is not None
    early = round_.noise and round_.noise.glimpse and game.timer.deadline is None
    return not early and withholding.may_show(game, round_.key)
