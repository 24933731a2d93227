"""What each mode says in its own words. Shared posts get a mode's module from `wording_of`."""

from typing import Protocol

from bot.engine.sketches.sheets import Uploaded
from bot.language import Sentence
from bot.rules.model import events
from bot.rules.model.settings import GameMode, Timers
from bot.rules.model.views import Spelling, Watch
from cogs.ui.controls import Control
from cogs.ui.modes import party, tabletop
from cogs.ui.post import Post, Scene


class Wording(Protocol):
    CHOICE: Sentence
    """The mode as a choice of a command."""
    SETTING: Sentence
    """The mode as a line of the server's settings."""
    SWITCH: Sentence
    """The label of the lobby's button that switches to this mode."""
    TASK: Sentence
    """The first of the three lines that sum up the rules."""
    JOINED_LATE: Sentence
    WHO_IS_TOLD: Sentence
    """Who learns of it if a guess is counted."""
    COUNTED: Sentence
    BARREN: Sentence
    """Why the game ended, when no card was won for too long."""

    def in_lobby(self, length: str) -> str:
        """The mode in one line, with how long a game takes."""

    def likely_seconds(self, timers: Timers, computers: float) -> float:
        """How long a game to five cards takes. `computers` is their share of the seats."""

    def how_to_play(self) -> list[str]:
        """The paragraphs of the rules, up to the end of the game."""

    def tips(self, spelling: Spelling) -> list[str]: ...

    def canvas_link(self, event: events.HandDealt, scene: Scene) -> str | None: ...

    def sheets_left(self, event: events.HandDealt) -> int | None:
        """None if a hand does not mention the paper."""

    def seat_controls(self, scene: Scene, user: int) -> list[Control]:
        """The buttons for someone who joins a running game."""

    def after_hand(self, event: events.HandDealt, scene: Scene) -> list[Control]:
        """The buttons that stay on a hand once it is closed."""

    def uploaded(self, done: Uploaded) -> Post:
        """The answer to a sketch that is sent for good."""

    def sketch_shown(
        self, event: events.SketchShown, scene: Scene, sketch: bytes | None, *, closed: bool
    ) -> Post: ...

    def guesses_at(self, watch: Watch) -> str:
        """How a sketch is faring, for whoever knows its message."""


_WORDINGS: dict[GameMode, Wording] = {GameMode.TABLETOP: tabletop, GameMode.PARTY: party}


def wording_of(mode: GameMode) -> Wording:
    return _WORDINGS[mode]
