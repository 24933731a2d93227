"""What a group says to each other in a huddle."""

from collections.abc import Sequence

from bot.language import _
from bot.rules.model import events
from bot.rules.model.views import Said
from cogs.ui.controls import Verb, button
from cogs.ui.post import MESSAGE, Panel, Post, Scene
from cogs.ui.text import lines, name, safe

PASSED_ON = "📨"


def talk_so_far(talk: Sequence[Said]) -> Panel:
    return Panel(
        _("The huddle so far"), lines(*(f"{name(said.by)}: {safe(said.text)}" for said in talk)), MESSAGE
    )


def talked(event: events.Talked, scene: Scene) -> Post:
    said, channel = event.said, f"<#{scene.place.channel}>"
    return Post(
        "💬 "
        + _("{player} in {channel}: {text}", player=name(said.by), channel=channel, text=safe(said.text))
    )


def passed_on(game: str, round_: int, talk: Sequence[Said]) -> Post:
    content = _("Your group has it by DM. **My cards** shows the talk to anyone whose DMs are closed.")
    return Post(
        content,
        [talk_so_far(talk)],
        controls=[button(Verb.TALK, game, round_), button(Verb.HAND, game, round_)],
    )
