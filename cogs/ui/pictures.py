"""What is said about a player's own picture: taking it back, and taking it out of the channel."""

from bot.language import _
from cogs.ui.controls import Control, Verb, button


def take_back_button(game: str, round_: int) -> Control:
    # Translators: a button with which an illustrator withdraws the picture that they have just uploaded.
    return button(Verb.TAKE_BACK, game, round_, label=_("Wrong picture? Take it back"), quiet=True)
