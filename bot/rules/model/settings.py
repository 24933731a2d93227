"""What a table may choose, and the lengths of its timers. The defaults are the tabletop game."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from bot.rules.model.cards import Noise

MIN_PLAYERS = 3
MAX_PLAYERS = 20
MAX_PARTY = 40
MIN_MESSAGES = 20
MAX_CARDS_TO_WIN = 10
MAX_BARREN_TURNS = 10
MAX_BARREN_WAVES = 3

FEW = 3
"""The largest group whose giving up is announced. More would push the sketch off the screen."""

PAPER_SECONDS = 30
"""Extra drawing time where there is no canvas, for taking the photo and sending it."""


class GameMode(StrEnum):
    TABLETOP = "tabletop"
    PARTY = "party"
    VISIT = "visit"
    """One member's turn at a server's daily."""
    PRACTICE = "practice"


TABLE_MODES = (GameMode.TABLETOP, GameMode.PARTY)
"""The modes that a lobby offers."""


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    BY_POST = "by post"


class Mix(StrEnum):
    """Which difficulties are dealt."""

    EASY = "easy"
    STANDARD = "easy and medium"
    MEDIUM = "medium"
    HARD = "hard"
    ALL = "all"


class Timers(NamedTuple):
    """Seconds. The pairs are for round 1 and round 2, or at a party for a wave without and with one."""

    draw: tuple[int, int]
    guess: tuple[int, int]
    huddle: int
    idle: int
    """Until a lobby in which nothing happens closes."""
    pause: int
    """Until a pause ends the game."""


_HOUR = 3600
TIMERS = {
    Pace.QUICK: Timers((60, 90), (40, 60), 20, 15 * 60, _HOUR),
    Pace.NORMAL: Timers((120, 150), (60, 90), 45, 15 * 60, _HOUR),
    Pace.BY_POST: Timers(
        (36 * _HOUR, 36 * _HOUR), (36 * _HOUR, 36 * _HOUR), 12 * _HOUR, 72 * _HOUR, 72 * _HOUR
    ),
}
PARTY_TIMERS = TIMERS | {
    Pace.QUICK: TIMERS[Pace.QUICK]._replace(draw=(60, 80), guess=(30, 40)),
    Pace.NORMAL: TIMERS[Pace.NORMAL]._replace(draw=(90, 120), guess=(45, 60)),
}
VISIT_TIMERS = {Pace.NORMAL: TIMERS[Pace.NORMAL]._replace(pause=25 * _HOUR)}


class Settings(Struct, frozen=True):
    pace: Pace = Pace.NORMAL
    packs: tuple[str, ...] = ()
    """If this is empty, every built-in pack is used."""
    mix: Mix = Mix.STANDARD
    cards_to_win: int = 5
    minutes: int | None = None
    dealer_plays: bool = True
    noise_off: tuple[str, ...] = ()
    """The keys of the NOISE cards that are left out."""
    counting: bool = True
    """Whether a sender may count a guess that the bot did not take."""
    mode: GameMode = GameMode.TABLETOP
    language: str | None = None
    """The language of the table's posts. Until one is chosen they are in English."""
    card_language: str | None = None
    """The language of the built-in packs, if it differs from the table's."""

    @property
    def packs_language(self) -> str | None:
        return self.card_language or self.language

    def deals(self, noise: Noise) -> bool:
        """Whether these settings leave a NOISE card in the deck. The mode may leave out more."""
        return noise.key not in self.noise_off and not (noise.glimpse and self.pace is Pace.BY_POST)
