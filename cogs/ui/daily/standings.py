"""The daily's tables and a member's figures, in words."""

from collections.abc import Callable, Sequence

from bot.art.pictures import labels
from bot.engine.daily.roster import Figures, SeasonTable
from bot.language import _, month, ngettext
from bot.rules.model.daily_views import Ranked, with_places
from bot.rules.model.names import apart
from bot.rules.model.views import Person
from cogs.ui.daily.phrases import this_month
from cogs.ui.post import GOLD, Panel
from cogs.ui.text import lines, name


def in_words(season: int, leaders: Sequence[Ranked], streaks: Sequence[Ranked]) -> str:
    return _tables(season, with_places(leaders), streaks)


def season_panel(table: SeasonTable, asker: Person, own: Figures | None) -> Panel:
    """Whoever asked is listed under the leaders, if they have points and are not among them."""
    leaders = with_places(table.leaders)
    if own and own.points and all(each.who.id != asker.id for each in table.leaders):
        asker = apart(asker, (each.who for each in table.leaders))
        leaders.append((own.place, Ranked(asker, own.points)))
    return Panel(_("The daily"), _tables(table.season, leaders, table.streaks), GOLD)


def figures_panel(figures: Figures) -> Panel:
    streak = ngettext("{count} day in a row", "{count} days in a row", figures.streak)
    # Translators: their longest run of days with a visit. {days} is as in "5 days".
    best = _("Longest streak: {days}", days=_days(figures.best_streak))
    text = lines(
        f"🔥 {streak}" if figures.streak else None,
        f"⭐ {best}" if figures.best_streak > figures.streak else None,
        this_month(figures.points, figures.place) if figures.points else None,
        "👋 " + ngettext("{count} visit in all", "{count} visits in all", figures.visits),
    )
    return Panel(_("The daily"), text, GOLD)


def _days(count: int) -> str:
    return ngettext("{count} day", "{count} days", count)


def _tables(season: int, leaders: Sequence[tuple[int, Ranked]], streaks: Sequence[Ranked]) -> str:
    return lines(
        _table(f"🏆 **{month(season)}**", leaders, labels.points),
        _table(f"🔥 **{labels.days_in_a_row()}**", with_places(streaks), _days),
    )


def _table(title: str, rows: Sequence[tuple[int, Ranked]], figure: Callable[[int], str]) -> str | None:
    ranked = [f"`{place:>2}` {name(each.who)} · {figure(each.figure)}" for place, each in rows]
    return lines(title, *ranked) if ranked else None
