"""The feedback score card in words: whole, or as one line."""

from itertools import groupby

from bot.language import _, listed, ngettext
from bot.rules.model.points import CARD_POINTS
from bot.rules.model.views import Presence, ScoreCard, Seat
from cogs.ui.post import GOLD, Panel, picture
from cogs.ui.rounds import seat_name
from cogs.ui.text import lines, safe, sentences

NAMED_IN_A_LINE = 6


def score_line(card: ScoreCard) -> str:
    """The leaders, and how near the end is. A tie is never split: one too large to name is counted."""
    playing = [seat for seat in card.seats if seat.presence is not Presence.LEFT]
    scorers = sorted((seat for seat in playing if seat.total), key=lambda seat: -seat.total)
    if not scorers:
        return "📊 " + _("Feedback score card: no points yet.")
    scores: list[str] = []
    for total, group in groupby(scorers, key=lambda seat: seat.total):
        tied = list(group)
        if len(scores) + len(tied) > NAMED_IN_A_LINE:
            if len(tied) > 1:
                scores.append(
                    ngettext(
                        "{count} player on **{points}**",
                        "{count} players on **{points}**",
                        len(tied),
                        points=total,
                    )
                )
            break
        # Translators: an item of the score card's line.
        scores += [_("{player} **{points}**", player=safe(seat.person.name), points=total) for seat in tied]
    most = max(seat.cards for seat in playing)
    if most > card.cards_to_win:
        # Translators: the most cards that anyone holds.
        lead = _("Most cards: {cards}.", cards=most)
    else:
        # Translators: the most cards that anyone holds, and how many end the game.
        lead = _("Most cards: {cards} of {goal}.", cards=most, goal=card.cards_to_win)
    return "📊 " + sentences(
        _("Feedback score card: {scores}.", scores=listed(scores, "unit")),
        lead,
        _("See `/scoreboard` for everyone.") if len(scorers) > NAMED_IN_A_LINE else None,
    )


def score_card(card: ScoreCard, image: bytes | None) -> Panel:
    goal = ngettext("The game ends at {count} card.", "The game ends at {count} cards.", card.cards_to_win)
    return Panel(
        _("Final score card") if card.final else _("Feedback score card"),
        lines(*score_rows(card), None if card.final else goal),
        GOLD,
        picture("score-card", image, _("The score card, as the text says.")) if image else None,
    )


def score_rows(card: ScoreCard, *, guessed: bool = True) -> list[str]:
    """Best first. Players with the same score share a row, which keeps a large table's card short."""
    rows: dict[str, list[str]] = {}
    for seat in sorted(card.seats, key=lambda seat: (seat.presence is Presence.LEFT, -seat.total)):
        trophy = "🏆 " if seat.person in card.crowned else ""
        score = _score(seat, final=card.final)
        if guessed and seat.guessed:
            # Translators: after a score, the messages that the player named.
            score += " · " + _("guessed {messages}", messages=listed(map(safe, seat.guessed), "unit"))
        rows.setdefault(score, []).append(trophy + seat_name(seat, plain=not seat.total))
    return [f"{listed(players, 'unit')}: {score}" for score, players in rows.items()]


def _score(seat: Seat, *, final: bool) -> str:
    if not seat.total:
        return _("no points")
    if not (seat.cards or final):
        # Translators: the points that a player has scored as a sender.
        return _("**{points}** for sending", points=seat.total)
    values = {"total": seat.total, "each": CARD_POINTS, "sending": seat.sender_points}
    if seat.sender_points or final:
        return ngettext(
            "**{total}** = {count} card × {each} + {sending} for sending",
            "**{total}** = {count} cards × {each} + {sending} for sending",
            seat.cards,
            **values,
        )
    return ngettext(
        "**{total}** = {count} card × {each}",
        "**{total}** = {count} cards × {each}",
        seat.cards,
        **values,
    )
