"""Players' figures: `/stats` and `/leaderboard`."""

from collections.abc import Mapping, Sequence

from bot.engine.daily.roster import Figures
from bot.language import _, ngettext, percent
from bot.rules.model.names import apart
from bot.rules.model.views import Person
from bot.store.results import Stats
from cogs.ui.daily import standings
from cogs.ui.post import GOLD, Panel, Post
from cogs.ui.practice_posts import best_run
from cogs.ui.text import lines, name, safe

LEADERS = 10


def stats(who: Person, row: Stats | None, daily: Figures | None, best: int) -> Post:
    panels = [*([_games(row)] if row else []), *([standings.figures_panel(daily)] if daily else [])]
    if best:
        panels.append(Panel(None, f"🤖 {best_run(best)}", GOLD))
    if not panels:
        return Post(
            _("{player} has not finished a game on this server. `/game new` opens one.", player=name(who))
        )
    return Post(_("{player} on this server", player=name(who)), panels)


def _games(row: Stats) -> Panel:
    counts = _counts(row)
    text = lines(
        # Translators: as in "2 wins in 5 games".
        "🏆 " + _("{wins} in {games}", wins=counts["wins"], games=counts["games"]),
        # Translators: as in "7 cards, 30 points in all".
        "🃏 " + _("{cards}, {points} in all", cards=counts["cards"], points=counts["points"]),
        "✏️ " + _("Sketches that got through: {share}", share=_share(row.sketches_received, row.sketches)),
        "🔎 " + _("Rounds with a right guess: {share}", share=_share(row.rounds_right, row.rounds_guessing)),
    )
    return Panel(None, text, GOLD)


def _counts(row: Stats) -> dict[str, str]:
    return {
        "wins": ngettext("{count} win", "{count} wins", row.wins),
        # Translators: it follows "in", as in "2 wins in 5 games".
        "games": ngettext("{count} game", "{count} games", row.games),
        "cards": ngettext("{count} card", "{count} cards", row.cards),
        "points": ngettext("{count} point", "{count} points", row.points),
    }


def _share(part: int, whole: int) -> str:
    if not whole:
        # Translators: in place of a figure such as "3 of 4 (75%)".
        return _("none yet")
    return _("{part} of {whole} ({percent})", part=part, whole=whole, percent=_rate(part, whole))


def _rate(part: int, whole: int) -> str:
    return percent(round(part / whole * 100) / 100) if whole else "–"


def places_shown(table: Sequence[Stats], asker: int) -> dict[int, Stats]:
    return {place: row for place, row in enumerate(table, 1) if place <= LEADERS or row.user == asker}


def leaderboard(places: Mapping[int, Stats], names: Mapping[int, Person], daily: Panel | None = None) -> Post:
    heading, panels = "## 🏆 " + _("Leaderboard"), [daily] if daily else []
    if daily and not places:
        return Post(heading, panels)
    if not places:
        return Post(
            _(
                "No game on this server counts yet. That takes sketches by three people, "
                "and play to three cards. `/game new` opens one."
            )
        )
    rows = (_leader(place, row, _called(row.user, names)) for place, row in places.items())
    return Post(lines(heading, *rows, "-# " + _("Players are ranked by wins, and then by points.")), panels)


def _called(user: int, names: Mapping[int, Person]) -> str:
    """Without a name, a mention that does not ping is the next best: some clients can resolve it."""
    who = names.get(user)
    if who is None:
        return f"<@{user}>"
    has_namesake = apart(who, names.values()).tag
    return f"{name(who)} ({safe(who.username)})" if has_namesake else name(who)


def _leader(place: int, row: Stats, who: str) -> str:
    counts = _counts(row)
    # Translators: as in "Ann: 2 wins and 30 points in 5 games".
    totals = _(
        "{player}: {wins} and {points} in {games}",
        player=who,
        wins=counts["wins"],
        points=counts["points"],
        games=counts["games"],
    )
    # Translators: as in "7 cards · got through 75% · guessed right 50%".
    # It is their sketches that got through.
    rates = _(
        "{cards} · got through {sent} · guessed right {guessed}",
        cards=counts["cards"],
        sent=_rate(row.sketches_received, row.sketches),
        guessed=_rate(row.rounds_right, row.rounds_guessing),
    )
    return lines(f"`{place:>2}` {totals}", f"-# {rates}")
