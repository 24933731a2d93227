"""What the canvas may ask of the engine. A token stands for one player drawing in one round,
or for their seat at a party.
"""

from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from bot.engine.sketches.party_protocol import Move, PartyState
from bot.language import WordedError
from bot.rules.model.cards import Noise


class DeadLink(Exception):
    """The token never was good, or its round is over."""


class NotNow(WordedError):
    """The link is alive, but the request cannot be taken yet."""


class PageState(Struct, frozen=True):
    """Everything that the drawing page shows."""

    messages: tuple[str, ...]
    """One in round 1. In round 2 the first message, then the new one."""
    noise: Noise | None
    receiver_card: str
    receivers: tuple[str, ...]
    seconds_left: float | None
    """None in practice, which has no timer."""
    running: bool
    """False while the timer stands still: not turned yet, paused, or the bot is cut off from Discord."""
    paused: bool
    has_first_sketch: bool
    back_url: str
    sketch: str = ""
    """At a party, where the link outlives the sending: what names the sketch that is sent, if one is."""
    arriving: bool = False
    """A picture is being taken in, which the page must not outdo by itself."""
    can_swap: bool = False
    edition: int = 0
    """Rises when a swap empties the sheet. What was drawn on an earlier one is void."""


class Draft(Struct, frozen=True):
    strokes: bytes
    """The page's own record of the work, which the engine does not read."""
    picture: bytes | None
    """The player's ink as a PNG, which is sent if the timer ends. None for an empty sheet."""
    replaces: str = ""
    """The `PageState.sketch` that the player chose to draw on after."""


class How(StrEnum):
    """How a link's round ended for its player."""

    SENT = "sent"
    TAKEN_DOWN = "takenDown"
    UNSENT = "unsent"
    CUT_SHORT = "cutShort"
    PENCIL_LOST = "pencilLost"
    PRACTICE_OVER = "practiceOver"
    GAME_OVER = "gameOver"
    """The album is out, and the bot has kept nothing of the round."""


class Ending(Struct, frozen=True):
    how: How
    back_url: str | None = None


class Pages(Protocol):
    """Every method raises `DeadLink`: `ending` and `sent` only for a token that never was good."""

    async def look(self, token: str) -> PageState: ...

    async def first_sketch(self, token: str) -> bytes | None: ...

    async def first_lines(self, token: str) -> bytes | None:
        """A PNG whose opacity says what of the first sketch stays on top of the new ink."""

    async def strokes(self, token: str) -> bytes | None:
        """The strokes of the last saved draft."""

    async def save(self, token: str, draft: Draft) -> None:
        """Keep the draft, also during a pause. Raises `NotNow` if the disk refuses."""

    async def over_draft(self, token: str, picture: bytes | None) -> bytes | None:
        """The saved draft's picture with this one laid over it. Raises `UnusableSketch`.

        None if a party's sketch is sent and no whole picture has been saved since.
        """

    async def ending(self, token: str) -> Ending:
        """Raises `NotNow` while the link is alive."""

    async def sent(self, token: str) -> bytes | None:
        """The player's own sketch without its noise, if it went and they may still see it."""

    async def send(self, token: str, picture: bytes) -> bytes | None:
        """Send the sketch, which kills the link unless at a party. In practice, returns it as received.

        Raises `NotNow` or `UnusableSketch`, and then the link stays alive.
        """

    # With a party's link

    def check_party(self, token: str) -> None:
        """Only that the link is genuine, which is quickly told."""

    async def party(self, token: str) -> PartyState: ...

    async def party_picture(self, token: str, key: int, *, noisy: bool) -> bytes | None:
        """None unless the player may see that round's sketch now."""

    async def play(self, token: str, move: Move) -> bool:
        """Whether it was a guess that left nothing to find. Raises `NotNow`."""
