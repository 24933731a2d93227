"""The rules, as players are told them."""

from bot.language import _, ngettext
from bot.language.cards import how_to_spell
from bot.rules.model.points import CARD_POINTS, SENDER_POINTS
from bot.rules.model.settings import Settings
from bot.rules.model.views import Spelling
from cogs.ui.daily import opening
from cogs.ui.modes import wording_of
from cogs.ui.post import GOLD, MESSAGE, Panel, Post
from cogs.ui.text import lines, paragraphs

_USUAL = Spelling()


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


def in_full(settings: Settings, spelling: Spelling = _USUAL) -> Post:
    wording = wording_of(settings.mode)
    tips = lines(_("**Good to know**"), *(f"- {tip}" for tip in wording.tips(spelling)))
    text = paragraphs(*wording.how_to_play(), _the_end(settings.cards_to_win), tips)
    daily = Panel(None, opening.rules(), GOLD)
    return Post(how_to_spell(spelling), [Panel(_("How to play VisLang"), text, MESSAGE), daily])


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
