"""The lines that the posts of a round have in common, in every mode."""

from collections.abc import Sequence

from bot.language import _, deferred, ngettext
from bot.language.cards import noise_card, receiver_label
from bot.rules.model.cards import Noise
from bot.rules.model.views import Presence, RoundView, Seat
from cogs.ui.text import countdown, name, names, safe

MOST_ARE_DONE = deferred("Most are done, so the timer is short.")


def title(round_: RoundView) -> str:
    if round_.wave:
        return _("Wave {wave} · Round {round}", wave=round_.wave, round=round_.number)
    return _("Turn {turn} · Round {round}", turn=round_.turn, round=round_.number)


def noise_line(noise: Noise | None) -> str:
    if noise is None:
        return "🟠 " + _("NOISE: none.")
    card = noise_card(noise)
    return "🟠 " + _("NOISE: **{card}**. {text}", card=card.name, text=card.text)


def receiver_line(round_: RoundView) -> str:
    card = receiver_label(round_.receiver_card)
    if round_.receivers:
        return "🟢 " + _("RECEIVER: **{card}** → {players}", card=card, players=names(round_.receivers))
    # Translators: {card} is a place at the table, such as "On your left".
    return "🟢 " + _("RECEIVER: **{card}**, counted from whoever takes the pencil.", card=card)


def time_left(deadline: float | None) -> str:
    if not deadline:
        return "⏳ " + _("The timer is in the channel.")
    # Translators: Discord fills in {countdown}, as in "in 5 minutes".
    return "⏳ " + _("Time is up {countdown}.", countdown=countdown(deadline))


def seat_name(seat: Seat, *, plain: bool = False) -> str:
    called = safe(seat.person.name) if plain else name(seat.person)
    if seat.presence is Presence.AWAY:
        return _("{player} (away)", player=called)
    if seat.presence is Presence.LEFT:
        # Translators: they have left the game.
        return _("{player} (left)", player=called)
    return called


def lengths(words: Sequence[int]) -> str:
    """Say how many words each message has, unless its language is written without spaces."""
    if not all(words):
        return ""
    if len(words) == 1:
        return ngettext("It is **{count} word**.", "It is **{count} words**.", words[0])
    if words[0] == words[1]:
        return ngettext("Each is **{count} word**.", "Each is **{count} words**.", words[0])
    first, second = (ngettext("{count} word", "{count} words", count) for count in words)
    # Translators: the lengths of the two messages, each as in "2 words".
    return _("The first is **{first}**, the new one **{second}**.", first=first, second=second)


def rationed(guesses: int) -> str:
    return ngettext(
        "Press **Guess**: you have **{count} guess** in all.",
        "Press **Guess**: you have **{count} guesses** in all.",
        guesses,
    )
