"""The ways into the daily: its first post, how it works, and what keeps someone out."""

from bot.language import _, deferred
from bot.rules.model.daily_events import DailyOpened
from bot.rules.model.points import CARD_POINTS, SENDER_POINTS
from bot.rules.model.refusals import Reason
from cogs.ui.controls import Control, Verb, button
from cogs.ui.daily.phrases import next_post
from cogs.ui.post import Post
from cogs.ui.refusals import SENTENCES, Objection
from cogs.ui.text import lines, paragraphs, small


def in_three_lines() -> str:
    return lines(
        "🔎 " + _("Once a day, at any hour, guess three sketches through their noise."),
        "✏️ " + _("Then draw one for whoever comes next. It is private, and takes about four minutes."),
        "🔥 " + _("Come back tomorrow to see what they made of it, and to keep your streak."),
    )


def opened(event: DailyOpened) -> Post:
    title = _("The daily is open")
    when = small(_("Each day's best sketches are posted here."), next_post(event.next_post))
    return Post(lines(f"## {title}", in_three_lines(), when), controls=[button(Verb.PLAY)])


def way_in(*, is_open: bool) -> Control:
    """For posts about something else. Once the server has a daily, an older Open button is Play as well."""
    return button(Verb.PLAY, label=_("Play the daily"), quiet=True) if is_open else button(Verb.OPEN_DAILY)


def not_open(*, manager: bool) -> Post:
    about = lines(f"**{_('The daily')}**", in_three_lines())
    if manager:
        return Post(about, controls=[button(Verb.OPEN_DAILY)])
    return Post(paragraphs(str(SENTENCES[Reason.NO_DAILY]), about))


def not_visiting() -> Post:
    return Post(_("You are not in a visit of the daily. **Play** opens it."), controls=[button(Verb.PLAY)])


def may_not_write(channel: int) -> Objection:
    return Objection(
        deferred(
            "That takes the right to write in {channel}, which you lack just now.", channel=f"<#{channel}>"
        )
    )


def rules() -> str:
    return paragraphs(
        in_three_lines(),
        _(
            "A card that you find is worth {points}. Each visitor who finds your sketch gives you {first}, "
            "or {second} if it carries two messages.",
            points=CARD_POINTS,
            first=SENDER_POINTS[1],
            second=SENDER_POINTS[2],
        ),
    )
