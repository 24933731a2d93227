"""The post with which a daily opens, and how the daily works."""

from bot.language import _
from bot.rules.model import events
from cogs.ui.controls import Verb, button
from cogs.ui.post import Post
from cogs.ui.text import countdown, lines, small


def in_three_lines() -> str:
    return lines(
        "🔎 " + _("Once a day, at any hour, guess three sketches through their noise."),
        "✏️ " + _("Then draw one for whoever comes next. It is private, and takes about four minutes."),
        "🔥 " + _("Come back tomorrow to see what they made of it, and to keep your streak."),
    )


def opened(event: events.DailyOpened) -> Post:
    title = _("The daily is open")
    # Translators: Discord fills in {countdown}, as in "in 5 hours".
    when = _(
        "Each day's best sketches are posted here, next {countdown}.", countdown=countdown(event.next_post)
    )
    return Post(lines(f"## {title}", in_three_lines(), small(when)), controls=[button(Verb.PLAY)])
