"""What a server sees when it adds the bot."""

from bot.language import _
from bot.rules.model.settings import GameMode
from cogs.ui.controls import Verb, button
from cogs.ui.daily.opening import way_in
from cogs.ui.post import Post
from cogs.ui.rules import ways_to_play
from cogs.ui.text import paragraphs


def welcome(*, has_daily: bool) -> Post:
    pitch = _("**VisLang** is a drawing game: get a secret message through noise, like fog or ink blots.")
    return Post(
        paragraphs(f"✏️ {pitch}", ways_to_play()),
        controls=[
            # Translators: a button that opens a lobby.
            button(Verb.NEW, label=_("Start a game")),
            button(Verb.NEW, label=_("Start a party"), detail=GameMode.PARTY, quiet=True),
            way_in(is_open=has_daily),
            # Translators: a button that deals practice cards.
            button(Verb.PRACTICE, label=_("Try it alone"), quiet=True),
            button(Verb.RULES),
        ],
    )
