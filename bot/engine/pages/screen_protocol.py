"""What the bot sends to a big screen and to the dealer's desk, beyond what `protocol` describes.

Both use a player's socket and picture routes. A big screen only pings, and any other request is refused.
The desk is the private page of a dealer who only deals. It is also sent `Marks` for each sheet that is being
drawn on, and then that sheet's edits.
"""

from msgspec import Struct

from bot.engine.pages.party_protocol import ToldTurn
from bot.engine.pages.protocol import View
from bot.rules.model.cards import Noise
from bot.rules.model.views import Fit


class Badge(Struct, frozen=True):
    """A player who is here."""

    name: str
    awaited: bool
    done: bool
    """They play in this stage of a party, and are not awaited."""


class Call(Struct, frozen=True):
    """A guess that was made in front of the table."""

    by: str
    text: Fit
    right: bool


class OpenRound(Struct, frozen=True):
    key: int
    number: int
    artist: str
    """In a huddle, all the senders."""
    receivers: str
    """As a sentence names them."""
    group: tuple[str, ...]
    """Their names, if they are too many for that."""
    noise: Noise | None
    sketch: str
    """It names the `received` picture while that can be fetched, and is otherwise empty."""
    withheld: bool
    glimpsed: bool
    words: tuple[int, ...]
    guesses: tuple[Call, ...]
    found: int
    guesses_left: int | None


class Reveal(Struct, frozen=True):
    """A tabletop turn that has just ended. The screen tells it at its own pace."""

    turn: ToldTurn
    elapsed: float


class Cover(Struct, frozen=True):
    """A round that is over and has a sketch, in brief."""

    key: int
    messages: tuple[str, ...]
    got: bool
    wrong: Fit | None
    """The best wrong guess."""


class NoiseResult(Struct, frozen=True):
    noise: Noise
    alters_picture: bool
    sent: int
    through: int
    examples: tuple[Cover, ...]
    """A miss and a find, where there are both."""


class Room(Struct, frozen=True):
    language: str
    """The table's. A big screen that is in another loads itself again."""
    in_waves: bool = False
    seats: int = 0
    dealer: str = ""
    players: tuple[Badge, ...] = ()
    receiver_card: str = ""
    round: OpenRound | None = None
    reveal: Reveal | None = None
    rest: tuple[Cover, ...] = ()
    """In a show's REST beat."""
    noise: tuple[NoiseResult, ...] = ()
    """Once the game is over."""
    rematch_waits: bool = False
    """The rematch that `View.follow` leads to has not started."""


class DeskSheet(Struct, frozen=True):
    key: int
    artist: str
    messages: tuple[str, ...]
    sheet: str
    """The name that its `Marks` and edits have, while what is drawn on the canvas can still be sent."""
    under: int
    """The round whose `drawn` picture lies under those marks, or 0."""
    sketch: str
    """It names the `drawn` picture of what has been sent, and is empty if there is none to show."""
    reported: bool
    down: bool
    can_take_down: bool


class ScreenView(View, frozen=True, tag="view"):
    """Its scene's `wave` is a tabletop game's turn."""

    room: Room | None = None
    desk: tuple[DeskSheet, ...] | None = None
