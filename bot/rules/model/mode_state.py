"""What a party, a visit and a practice each add to a game's state. It is stored with the game."""

from msgspec import Struct

from bot.rules.model.cards import Message, Noise
from bot.rules.model.round_state import Round
from bot.rules.model.show_views import BeatKind
from bot.rules.model.views import Person


class Beat(Struct, frozen=True, array_like=True, gc=False):
    """A step of a show."""

    kind: BeatKind
    seconds: float
    round: int = 0
    guesses: tuple[int, ...] = ()
    """The ids of the wrong guesses that it tells, in order."""


class Party(Struct, frozen=True, omit_defaults=True):
    """The state of a party, apart from its rounds. Turns are named by their numbers."""

    wave: int = 0
    waiting: tuple[int, ...] = ()
    """The turns whose round 1 was missed. They are secret until their round 2 is over."""
    unshown: tuple[int, ...] = ()
    """The turns that are over, and go into the next show."""
    slides: tuple[tuple[int, ...], ...] = ()
    """The turns of the latest show in order: each staged turn alone, and then the others in galleries."""
    told: int = 0
    """How many of the slides are fully told. The score card counts as one more."""
    beats: tuple[Beat, ...] = ()
    """Those of the show that is on. A show that was stored by version 11 or earlier has none."""
    at: int = 0
    held: bool = False
    on_post: tuple[int, int, bool, bool] | None = None
    """The show's latest live post: its number, its round, and whether it says due and held."""
    staged: tuple[int, ...] = ()
    """The artist of each sketch that a show has staged, so that others get their turn."""

    @property
    def beat(self) -> Beat:
        """The one that is on."""
        if self.beats:
            return self.beats[self.at]
        return Beat(BeatKind.SCORES if self.told > len(self.slides) else BeatKind.REST, 0)

    @property
    def untold(self) -> tuple[int, ...]:
        return tuple(turn for slide in self.slides[self.told :] for turn in slide)


class Reckoning(Struct, frozen=True):
    """A sketch of the daily's pool, with all its receivers in one round."""

    round: Round
    found_by: tuple[int, ...]
    applause: int
    open: bool
    """More receivers may come."""
    passed_to: int | None = None
    """Who draws its round 2."""
    news: int = 0
    """How much news of the sketch this includes. See `PoolSketch.news`."""


class Doodle(Struct, frozen=True):
    by: Person
    message: Message
    noise: Noise | None


class Visit(Struct, frozen=True, omit_defaults=True):
    """The state of a visit of the daily, apart from its rounds."""

    day: int = 0
    season: int = 0
    ends: float = 0.0
    """When its day ends."""
    streak: int = 0
    feedback: tuple[tuple[Reckoning, ...], ...] = ()
    """For each of the visitor's turns that has news, the sketches of it that they may see."""
    doodles: tuple[Doodle, ...] = ()
    """What stands in for people's sketches, if there are too few."""
    applauded: tuple[int, ...] = ()
    """The keys of the rounds."""
    moved: float = 0.0
    """When the visitor last took a step."""
    first: bool = False
    """They have never visited before."""
    guessed: tuple[Message, ...] = ()
    """The server's cards that other visitors' guesses name. The word gate lets those through."""


class Run(Struct, frozen=True, omit_defaults=True):
    """The state of a practice, apart from its rounds."""

    scored: bool = False
    """It has lives and a score."""
    chosen: bool = False
    """The player has chosen its one NOISE card."""
    best: int = 0
    """The player's best score before it."""
