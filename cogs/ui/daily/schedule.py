"""What a manager is told of the daily's channel and hour."""

from bot.language import _, deferred
from bot.language.time_zones import city
from bot.rules.model.daily import Daily
from cogs.ui.post import GOLD, Panel, Post
from cogs.ui.refusals import Objection
from cogs.ui.text import bold, countdown, lines, small

CLOSED = deferred("The daily is closed. Streaks and points are kept for when it opens again.")
NEEDS_A_CHANNEL = deferred(
    "The daily needs a text channel, since a thread is archived when it goes quiet. "
    "Choose one with `/settings daily`."
)


def saved(daily: Daily, *, open_to_all: bool) -> Post:
    warning = _(
        "Only members who can write in {channel} can play, and not everyone can.",
        channel=f"<#{daily.channel}>",
    )
    return Post(lines(_schedule(daily), None if open_to_all else f"⚠️ {warning}", small(_how_to_change())))


def in_overview(daily: Daily | None) -> Panel:
    if daily and daily.open:
        text = lines(_schedule(daily), _how_to_change())
    else:
        text = _("A game for the whole server, at any hour. Open it with `/settings daily`.")
    return Panel(_("The daily"), text, GOLD)


def no_such_zone(typed: str) -> Objection:
    return Objection(
        deferred(
            "I cannot tell the time zone from {name}. Type your country or a large city near you, "
            "and pick it from the list.",
            name=bold(typed[:40]),
        )
    )


def _schedule(daily: Daily) -> str:
    return lines(
        _(
            "The daily is open in {channel}. Each day ends with a post at {time} ({zone}).",
            channel=f"<#{daily.channel}>",
            time=f"{daily.hour:02}:00",
            zone=city(daily.zone),
        ),
        # Translators: Discord fills in {date}, and {countdown} as in "in 5 hours".
        _(
            "The next comes on {date}, {countdown}, if anyone has played by then.",
            date=f"<t:{int(daily.ends)}:f>",
            countdown=countdown(daily.ends),
        ),
    )


def _how_to_change() -> str:
    return _(
        "`/settings daily` changes the channel, hour or time zone, and `/settings close-daily` closes it."
    )
