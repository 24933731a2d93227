"""The post that ends a day of the daily. It is one message, and so costs one request."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.art.pictures import labels
from bot.art.toolkit import drawable_text
from bot.language import _, listed, month, ngettext, number
from bot.rules.model.daily_events import DayPost
from bot.rules.model.daily_views import Fate, Ranked, Tale
from bot.rules.model.views import Person
from cogs.ui.controls import Verb, button, in_row
from cogs.ui.daily import standings
from cogs.ui.daily.phrases import applauded, next_post
from cogs.ui.post import GOLD, MAX_ALT_TEXT, MESSAGE, RECEIVER, Panel, Post, picture
from cogs.ui.results.stories import described, found_it, missed_it, wrong_guesses
from cogs.ui.text import bold, lines, names, paragraphs, safe, sentences, short, small

TURNS = "turn"
"""A picture is named with this and the numbers of its turns, by which Take down finds it."""
_LONGEST_NAME = 20
_LONGEST_PHRASE = 40


class Page(NamedTuple):
    tales: Sequence[Tale]
    picture: bytes | None


def day_post(event: DayPost, pages: Sequence[Page], champions: bytes | None, tables: bytes | None) -> Post:
    """Where a picture is missing, its panel says in words what it would have shown."""
    panels = [
        *([_champions(event, champions)] if event.champions else []),
        *map(_page, pages),
        _closing(event, tables),
    ]
    pictured = any(page.picture for page in pages)
    moderation = in_row(1, [button(Verb.DAY_REPORT), button(Verb.DAY_TAKE_DOWN)]) if pictured else []
    return Post(
        lines(f"## 🌅 {labels.daily(event.day)}", _news(event), small(next_post(event.next_post))),
        panels,
        controls=[button(Verb.PLAY), *moderation],
    )


def _news(event: DayPost) -> str:
    shown = len(event.tales)
    if event.more_turns and shown:
        # Translators: the day's post has room for only the best of the turns that are over.
        return _("The most applauded turns: {shown} of {turns}", shown=shown, turns=shown + event.more_turns)
    if shown:
        return _("What was drawn, and what came through the noise.")
    return _("No sketch to reveal today. Each is shown here once its guessing is over.")


def _champions(event: DayPost, image: bytes | None) -> Panel:
    winners = labels.wins([bold(each.who.name) for each in event.champions])
    title = month(event.past_season)
    text = f"👑 {title} · {winners} · {labels.points(event.champions[0].figure)}"
    if image is None:
        return Panel(None, lines(text, standings.in_words(event.past_season, event.finalists, ())), GOLD)
    return Panel(None, text, GOLD, picture("champions", image, _table_described(title, event.finalists)))


# The turns


def _page(page: Page) -> Panel:
    fates = [fate for tale in page.tales for fate in tale.sketches]
    if page.picture is None:
        return Panel(None, paragraphs(*map(_in_words, fates)), MESSAGE)
    alt = " ".join(short(_described(fate), MAX_ALT_TEXT // len(fates) - 1) for fate in fates)
    file = picture("-".join([TURNS, *(str(tale.story.turn) for tale in page.tales)]), page.picture, alt)
    return Panel(None, lines(*map(_caption, page.tales)), MESSAGE, file)


def _caption(tale: Tale) -> str:
    """It also has the best of the guesses that the picture's fonts cannot draw."""
    told = [fate.told for fate in tale.sketches]
    undrawn = [said.text for each in told for said in each.wrong if not drawable_text.phrase(said.text)]
    parts = (
        " + ".join(bold(short(message, _LONGEST_PHRASE)) for message in told[-1].messages),
        " → ".join(_called(each.round.senders[0]) for each in told),
        wrong_guesses([safe(short(text, _LONGEST_PHRASE)) for text in undrawn[:2]], 0),
    )
    return " · ".join(filter(None, parts))


def _in_words(fate: Fate) -> str:
    told = fate.told
    drew = _(
        "{artist} drew {messages}.",
        artist=names(told.round.senders),
        messages=listed(map(bold, told.messages)),
    )
    return lines(
        sentences(drew, _outcome(fate, names)),
        wrong_guesses([safe(short(said.text, _LONGEST_PHRASE)) for said in told.wrong[:3]], 0),
    )


def _described(fate: Fate) -> str:
    told = fate.told
    return sentences(
        described(told, _LONGEST_PHRASE),
        f"({labels.noise_name(told.round.noise)})" if told.round.noise else None,
        _outcome(fate, lambda people: listed(who.name for who in people)),
    )


def _outcome(fate: Fate, called: Callable[[Sequence[Person]], str]) -> str:
    who = fate.found_by or fate.told.round.receivers
    outcome = (found_it if fate.found_by else missed_it)(called(who), len(who))
    return sentences(outcome, applauded(fate.applause) if fate.applause else None)


# The visitors, and what comes next


def _closing(event: DayPost, image: bytes | None) -> Panel:
    if event.waiting:
        call = ngettext(
            "**{count} sketch** is waiting for a receiver. Press **Play** to guess and draw.",
            "**{count} sketches** are waiting for a receiver. Press **Play** to guess and draw.",
            event.waiting,
        )
    else:
        call = _("A new day has begun. Press **Play** to guess and draw.")
    tables = None if image else standings.in_words(event.season, event.leaders, event.streaks)
    text = paragraphs(*filter(None, (_visitors(event), tables, f"✉️ {call}")))
    return Panel(
        None, text, RECEIVER, picture("standings", image, _tables_described(event)) if image else None
    )


def _visitors(event: DayPost) -> str | None:
    if not event.visits:
        return None
    called = [*map(_called, event.visitors)]
    if others := event.visits - len(called):
        called.append(ngettext("{count} other", "{count} others", others))
    return "👋 " + ngettext("{players} visited.", "{players} visited.", event.visits, players=listed(called))


def _tables_described(event: DayPost) -> str:
    tables = (month(event.season), event.leaders), (labels.days_in_a_row(), event.streaks)
    parts = (_table_described(title, rows) for title, rows in tables if rows)
    return " · ".join((labels.visitors(event.visits), *parts))


def _table_described(title: str, rows: Sequence[Ranked]) -> str:
    entries = (f"{each.who.name} ({number(each.figure)})" for each in rows)
    return f"{title}: {listed(entries, 'unit')}"


def _called(who: Person) -> str:
    return safe(short(who.name, _LONGEST_NAME))
