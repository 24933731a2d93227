"""The rules, as players are told them."""

from bot.language import _, deferred, ngettext
from bot.language.cards import how_to_spell
from bot.rules.model.points import CARD_POINTS, SENDER_POINTS
from bot.rules.model.settings import MAX_PARTY, MAX_PLAYERS, MIN_PLAYERS, GameMode, Settings
from bot.rules.model.views import Spelling
from cogs.ui.controls import Verb, button
from cogs.ui.daily import opening
from cogs.ui.modes import wording_of
from cogs.ui.post import MESSAGE, Panel, Post
from cogs.ui.text import lines, paragraphs, small

DAILY = "daily"
_PAGES = {
    GameMode.TABLETOP: deferred("Tabletop rules"),
    GameMode.PARTY: deferred("Party rules"),
    DAILY: deferred("Rules of the daily"),
}


def ways_to_play() -> str:
    return lines(
        "🎲 "
        + _(
            "**Tabletop:** {fewest} to {most} players take turns. `/game new`",
            fewest=MIN_PLAYERS,
            most=MAX_PLAYERS,
        ),
        "🎉 " + _("**Party:** up to {most} draw at once. `/game new mode:party`", most=MAX_PARTY),
        "🌅 " + _("**The daily:** guess three sketches and draw one, at any hour. `/daily`"),
        small(_("Nobody around? Try `/practice`.")),
    )


def in_three_lines(settings: Settings) -> str:
    cards_to_win = settings.cards_to_win
    return lines(
        f"✏️ {wording_of(settings.mode).TASK}",
        "🔎 "
        + _(
            "If they guess it, you score {first} and they keep the card. If they miss, "
            "they add a second message and send both, for {second} or nothing.",
            first=SENDER_POINTS[1],
            second=SENDER_POINTS[2],
        ),
        "🏆 "
        + ngettext(
            "The game ends when someone holds {count} card. "
            "A card is worth {points}, and the highest total wins.",
            "The game ends when someone holds {count} cards. "
            "A card is worth {points}, and the highest total wins.",
            cards_to_win,
            points=CARD_POINTS,
        ),
    )


def explained(page: str, settings: Settings, spelling: Spelling) -> Post:
    """`page` is a table's mode, `DAILY`, or empty for the overview. A button leads to each other page."""
    if not page:
        text = paragraphs(in_three_lines(settings), ways_to_play())
    elif page == DAILY:
        text = opening.rules()
    else:
        wording = wording_of(GameMode(page))
        tips = lines(_("**Good to know**"), *(f"- {tip}" for tip in wording.tips(spelling)))
        text = paragraphs(*wording.how_to_play(), _the_end(settings.cards_to_win), tips)
    title = str(_PAGES[page]) if page else _("How to play VisLang")
    return Post(
        "" if page == DAILY else how_to_spell(spelling),
        [Panel(title, text, MESSAGE)],
        controls=[
            button(Verb.RULES, detail=other, label=str(label))
            for other, label in _PAGES.items()
            if other != page
        ],
    )


def _the_end(cards_to_win: int) -> str:
    return lines(
        _("**The end**"),
        ngettext(
            "The game ends when someone holds {count} card. Each card is worth **{points}**, "
            "on top of sender points, and the highest total wins.",
            "The game ends when someone holds {count} cards. Each card is worth **{points}**, "
            "on top of sender points, and the highest total wins.",
            cards_to_win,
            points=CARD_POINTS,
        ),
    )
