"""The labels that several pictures share, and those that vary with a number or a name."""

from collections.abc import Sequence
from functools import reduce

from bot.language import _, cards, ngettext, pgettext
from bot.rules.model.cards import Noise, NoiseKind
from bot.rules.model.points import CARD_POINTS, SENDER_POINTS
from bot.rules.model.views import Outcome, RoundStory, RoundView

GAME = "VisLang"


def see_post() -> str:
    # Translators: stands in for a card or a guess that the picture's fonts cannot draw.
    return _("(see the post)")


def noise_name(noise: Noise | None) -> str:
    return cards.noise_card(noise).name if noise else _("No noise")


def noise_rule(noise: Noise | None) -> str:
    return cards.noise_card(noise).text if noise else _("The sketch arrives just as it is drawn.")


def noise_kind(kind: NoiseKind) -> str:
    match kind:
        case NoiseKind.LINE:
            # Translators: it changes the sketch on its way, as on a telephone line.
            return pgettext("kind of noise", "On the line")
        case NoiseKind.HAND:
            # Translators: it hampers the hand that draws.
            return pgettext("kind of noise", "On the hand")
        case NoiseKind.CLOCK:
            # Translators: it shortens the time for drawing or looking.
            return pgettext("kind of noise", "On the clock")
        case NoiseKind.MEANING:
            # Translators: it bends how the message may be shown.
            return pgettext("kind of noise", "On the meaning")


def what_noise_did() -> str:
    # Translators: the heading of the pages that compare sketches as they were drawn and received.
    return _("What the noise did")


def got_through(through: int, sent: int) -> str:
    # Translators: how many of the sketches with one NOISE card were guessed. Room for about 24 letters.
    return _("Got through: {through} of {sent}", through=through, sent=sent)


def away() -> str:
    return pgettext("player's state", "Away")


def has_left() -> str:
    return pgettext("player's state", "Has left")


def no_guesses() -> str:
    return _("No guesses")


def turn(number: int) -> str:
    return _("Turn {turn}", turn=str(number))


def round_(number: int) -> str:
    return _("Round {round}", round=str(number))


def wave(number: int) -> str:
    return _("Wave {wave}", wave=str(number))


def turn_or_wave(view: RoundView) -> str:
    return wave(view.wave) if view.wave else turn(view.turn)


def turn_and_round(view: RoundView) -> str:
    if view.wave:
        return _("Wave {wave} · Round {round}", wave=str(view.wave), round=str(view.number))
    return _("Turn {turn} · Round {round}", turn=str(view.turn), round=str(view.number))


def stake(round_number: int) -> str:
    count = SENDER_POINTS[round_number]
    if round_number == 1:
        # Translators: the sender's task, and its reward. "It" is the message.
        return ngettext("Get it through: {count} point", "Get it through: {count} points", count)
    return ngettext(
        "One picture, both messages: {count} point", "One picture, both messages: {count} points", count
    )


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def dealer(name: str) -> str:
    return _("{name} deals", name=name)


def goal(cards_to_win: int) -> str:
    return ngettext("The game ends at {count} card", "The game ends at {count} cards", cards_to_win)


def score_formula() -> str:
    return _("Cards × {points} + sender points = total", points=CARD_POINTS)


def out_of(count: int, goal: int) -> str:
    return f"{count}/{goal}" if count <= goal else str(count)


def score_terms(held: int, sender_points: int, total: int, *, spaced: bool) -> tuple[str, str, str]:
    space = " " if spaced else ""
    return f"{held}{space}×{space}{CARD_POINTS}", f"+{space}{sender_points}", f"={space}{total}"


def with_points(count: int, *, each: bool) -> str:
    if each:
        # Translators: a smaller line under "{names} win!".
        return ngettext("with {count} point each", "with {count} points each", count)
    # Translators: a smaller line under "{name} wins!".
    return ngettext("with {count} point", "with {count} points", count)


def wins(names: Sequence[str]) -> str:
    if len(names) == 1:
        return _("{name} wins!", name=names[0])
    # Translators: two or three names.
    return _("{names} win!", names=listed(names))


def tie(count: int) -> str:
    return ngettext("{count} player shares the win!", "{count} players share the win!", count)


def outcome(told: RoundStory) -> str:
    if told.outcome is Outcome.RECEIVED:
        return pgettext("round's outcome", "Received! +{points}", points=SENDER_POINTS[told.round.number])
    if told.void:
        return pgettext("round's outcome", "Void")
    if told.cut_short:
        return pgettext("round's outcome", "Cut short")
    if told.outcome is Outcome.MISSED:
        return pgettext("round's outcome", "Missed")
    if told.taken_down:
        return pgettext("round's outcome", "Taken down")
    return pgettext("round's outcome", "Not sent")


def turn_result(result: Outcome, rounds: int) -> str:
    if result is Outcome.RECEIVED:
        return _("The message got through") if rounds == 1 else _("Both messages got through")
    return _("The card is dead") if rounds == 1 else _("Both cards are dead")


def to_be_continued() -> str:
    # Translators: over a round 1 that was missed. Its round 2 is the next picture.
    return _("To be continued…")


def sealed_guesses(shown: int, count: int) -> str:
    if shown == count:
        return _("Sealed guesses")
    # Translators: some of the onlookers' sealed guesses. Room for two lines of about 12 letters.
    return _("Sealed: {shown} of {count}", shown=shown, count=count)


def together(messages: Sequence[str]) -> str:
    return " + ".join(messages)


def for_(names: Sequence[str]) -> str:
    # Translators: the receivers of a sketch. It stands across from "Drawn by {names}".
    return _("For {names}", names=listed(names))


def for_many(count: int) -> str:
    return ngettext("For {count} receiver", "For {count} receivers", count)


def counted_by(name: str) -> str:
    # Translators: beside a guess that a sender accepted as right.
    return _("counted by {name}", name=name)


def dealt_to(names: Sequence[str]) -> str:
    return _("Dealt to {names}", names=listed(names))


def drawn_by(names: Sequence[str]) -> str:
    return _("Drawn by {names}", names=listed(names))


def found_by(names: Sequence[str]) -> str:
    return _("Found by {names}", names=listed(names))


def missed_by(names: Sequence[str]) -> str:
    return _("Missed by {names}", names=listed(names))


def daily(day: int) -> str:
    return _("Daily #{day}", day=str(day))


def visitors(count: int) -> str:
    return ngettext("{count} visitor", "{count} visitors", count)


def days_in_a_row() -> str:
    # Translators: heads the table of the daily's longest streaks.
    return _("Days in a row")


def more(count: int) -> str:
    # Translators: the receivers for whose names a card has no room.
    return ngettext("+{count} more", "+{count} more", count)


def first_of(guessed: Sequence[str], count: int) -> str:
    shown, rest = _series(guessed[:count]), len(guessed) - count
    if rest <= 0:
        return shown
    # Translators: some cards that a player guessed, and the number of those that do not fit.
    return ngettext("{cards} +{count} more", "{cards} +{count} more", rest, cards=shown)


def page(number: int, pages: int) -> str:
    return _("Page {page} of {pages}", page=number, pages=pages) if pages > 1 else ""


def listed(names: Sequence[str]) -> str:
    """Joins names with "&", because a picture has little room."""
    if len(names) < 2:
        return "".join(names)
    # Translators: ends a list of names, as in "Ana, Ben & Cy".
    return pgettext("list on a picture", "{others} & {last}", others=_series(names[:-1]), last=names[-1])


def _series(items: Sequence[str]) -> str:
    # Babel has no list without a conjunction in every language.
    return reduce(
        lambda others, item: pgettext("list on a picture", "{others}, {next}", others=others, next=item),
        items,
    )
