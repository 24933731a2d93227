"""A visit's first step: what became of the visitor's sketches."""

from collections.abc import Mapping

from bot.language import _, listed
from bot.rules.model.daily_views import Fate
from bot.rules.model.steps import Feedback
from cogs.ui.controls import Verb, button, in_row
from cogs.ui.daily.phrases import APPLAUSE, applauded, points_won, standing
from cogs.ui.daily.steps import Ways, go_on, withheld
from cogs.ui.post import MAX_FILES, MESSAGE, NOISE, RECEIVER, Panel, Post, picture
from cogs.ui.results.stories import drawn_by, found_it, missed_it, wrong_guesses
from cogs.ui.text import bold, lines, name, names, safe, sentences, small
from cogs.ui.verdicts import RIGHT


def fates(step: Feedback, visitor: int) -> list[Fate]:
    """As many as one message has room for. In each turn, the visitor's own sketch comes first."""
    turns = (sorted(tale.sketches, key=lambda fate: not _is_by(fate, visitor)) for tale in step.tales)
    return [fate for turn in turns for fate in turn][:MAX_FILES]


def feedback(step: Feedback, visitor: int, sketches: Mapping[int, bytes | None], ways: Ways) -> Post:
    """`sketches` has each round's picture as it was received. Only the first is large, to fit a phone."""
    shown = fates(step, visitor)
    if any(fate.found_by for fate in shown if _is_by(fate, visitor)):
        heading = "🎉 " + _("Your message got through!")
    else:
        heading = _("Here is what they made of your sketch")
    panels = [
        _panel(fate, visitor, sketches.get(fate.told.round.key), large=index == 0)
        for index, fate in enumerate(shown)
    ]
    others = [fate.told for fate in shown if not (_is_by(fate, visitor) or fate.told.taken_down)]
    reports = [
        button(
            Verb.VISIT_REPORT,
            step.progress.game,
            told.round.key,
            label=f"{_('Report')}: {told.messages[-1]}" if len(others) > 1 else None,
        )
        for told in others
    ]
    return Post(
        lines(standing(step.progress), f"### {heading}" if panels else None),
        panels,
        controls=[go_on(step.progress, _("Today's sketches")), *ways.to_page, *in_row(1, reports)],
    )


def _is_by(fate: Fate, visitor: int) -> bool:
    return fate.told.round.senders[0].id == visitor


def _panel(fate: Fate, visitor: int, sketch: bytes | None, *, large: bool) -> Panel:
    told, own = fate.told, _is_by(fate, visitor)
    found, missed = fate.found_by, fate.missed_by
    won = f"**{points_won(fate.points)}**" if own else None
    text = lines(
        _("You drew {messages}.", messages=listed(map(bold, told.messages))) if own else drawn_by(told),
        sentences(RIGHT, found_it(names(found), len(found)), won) if found else None,
        *("🟨 " + _("{name} got one of the two", name=name(who)) for who in fate.half_by),
        f"🙈 {missed_it(names(missed), len(missed))}" if missed else None,
        wrong_guesses([f"{safe(said.text)} ({safe(said.by.name)})" for said in told.wrong], told.more_wrong),
        f"{APPLAUSE} {applauded(fate.applause)}" if fate.applause else None,
        "✏️ " + _("{player} took it on, to add a second message.", player=name(fate.passed_to))
        if fate.passed_to
        else None,
        withheld(told),
        None if told.round.receivers or told.taken_down else _("Nobody has received it."),
        small(_("More visitors may still get it.")) if fate.open else None,
    )
    file = (
        picture(f"sketch-{told.round.key}", sketch, _("The sketch, as it is received.")) if sketch else None
    )
    colour = RECEIVER if found else NOISE if told.round.receivers else MESSAGE
    return Panel(None, text, colour, image=file) if large else Panel(None, text, colour, thumbnail=file)
