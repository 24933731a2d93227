"""What a server sees when it adds the bot."""

from bot.language import _
from cogs.ui.controls import Verb, button
from cogs.ui.daily.opening import way_in
from cogs.ui.post import Post
from cogs.ui.text import lines


def welcome(*, has_daily: bool) -> Post:
    return Post(
        lines(
            "✏️ " + _("**VisLang** is a drawing game: get a secret message through the noise."),
            _("A game takes three players. Where computer players are installed, one person is enough."),
            _("`/game new` opens a game in any channel."),
            _("In **the daily** everyone plays when they like."),
        ),
        controls=[
            # Translators: a button that opens a lobby.
            button(Verb.NEW, label=_("Start a game")),
            # Translators: a button that deals practice cards.
            button(Verb.PRACTICE, label=_("Practise"), quiet=True),
            button(Verb.RULES),
            way_in(is_open=has_daily),
        ],
    )
