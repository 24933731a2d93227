"""The end of a visit, and the line that shares it."""

from bot.art.pictures import labels
from bot.engine.presenter import Place, channel_url
from bot.language import _
from bot.rules.model.daily import Summary
from bot.rules.model.steps import Done
from bot.rules.model.views import Person
from cogs.ui.controls import Verb, button, link
from cogs.ui.daily.phrases import points_won, squares, streak, this_month
from cogs.ui.daily.schedule import CLOSED
from cogs.ui.daily.steps import Ways
from cogs.ui.post import GOLD, Panel, Post, picture
from cogs.ui.text import countdown, lines, name, sentences


def done(step: Done, received: bytes | None, ways: Ways, *, now: float, closed: bool) -> Post:
    summary, due = step.summary, step.next_visit <= now
    result = lines(
        f"### {labels.daily(summary.day)} {squares(summary.squares)}",
        " · ".join(
            [streak(summary.streak), *([f"**{points_won(summary.points)}**"] if summary.points else [])]
        ),
        this_month(step.season_points, step.place) if step.season_points else None,
        None if summary.sketch else "⏳ " + _("You sent no sketch in time."),
    )
    panels = [Panel(None, _what_next(step, due=due, closed=closed), GOLD)]
    if received:
        caption = _("Your sketch, as the next visitor gets it.")
        panels.insert(0, Panel(None, caption, GOLD, picture("sketch", received, caption)))
    if closed:
        return Post(result, panels)
    first = button(Verb.PLAY) if due else button(Verb.SHARE, round_=summary.day)
    return Post(result, panels, controls=[first, *ways.to_page])


def _what_next(step: Done, *, due: bool, closed: bool) -> str:
    if closed:
        return str(CLOSED)
    if due:
        return "🌅 " + _("A new day has begun, and your next visit is ready.")
    # Translators: Discord fills in {countdown}, as in "in 5 hours".
    when = _("Your next visit opens {countdown}.", countdown=countdown(step.next_visit))
    why = _("Come back to see who found your sketch.") if step.summary.sketch else None
    return f"🌅 {sentences(when, why)}"


def shared(who: Person, summary: Summary) -> Post:
    parts = [name(who), labels.daily(summary.day), squares(summary.squares), f"🔥 {summary.streak}"]
    return Post(" · ".join(parts), controls=[button(Verb.PLAY)])


def sent(place: Place) -> Post:
    """The answer to a sketch that came as a message."""
    here = f"<#{place.channel}>"
    return Post(
        "✅ " + _("Sent! `/daily` in {channel} shows it through its noise, and how you did.", channel=here),
        controls=[link(label=_("The daily"), url=channel_url(place.guild, place.channel))],
    )
