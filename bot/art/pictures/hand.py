"""The senders' hand: the only picture that shows a live message."""

from bot.art.pictures import labels
from bot.art.pictures.backdrop import HEADER, MARGIN, backdrop, shadow
from bot.art.pictures.card_faces import RADIUS, message_card, noise_card, receiver_card
from bot.art.toolkit.icons import icon
from bot.art.toolkit.lettering import fit_line
from bot.art.toolkit.surface import WIDTH, Box, Surface
from bot.art.toolkit.theme import GOLD, MESSAGE, NOISE
from bot.language import _, pgettext
from bot.rules.model.cards import Noise, Receiver
from bot.rules.model.views import Hand, Person

_HEIGHT = 700
_CARD_WIDTH, _CARD_HEIGHT = 334, 520
_GAP = (WIDTH - 2 * MARGIN - 3 * _CARD_WIDTH) // 2
_FIRST, _SECOND, _THIRD = (
    Box(MARGIN + place * (_CARD_WIDTH + _GAP), HEADER + 2, _CARD_WIDTH, _CARD_HEIGHT) for place in range(3)
)


def draw_hand(hand: Hand) -> bytes:
    view = hand.round
    surface = _begin(labels.turn_and_round(view), hand.messages, view.noise)
    # Translators: in place of the receivers' names, until it is known who draws.
    receivers = view.receivers or _("Counted from whoever takes the pencil.")
    receiver_card(surface, _THIRD, view.receiver_card, receivers)
    return _finish(surface, view.noise, labels.stake(view.number))


def draw_practice_hand(
    message: str, noise: Noise | None, computer: Person | None = None, score: int | None = None
) -> bytes:
    surface = _begin(pgettext("heading", "Practice"), (message,), noise)
    if computer:
        receiver_card(surface, _THIRD, Receiver.LEFT, (computer,))
    else:
        receiver_card(surface, _THIRD, None, _("See what gets through."))
    stake = _("No points at stake: just draw") if score is None else _("Score: {score}", score=score)
    return _finish(surface, noise, stake)


def draw_visit_hand(hand: Hand) -> bytes:
    view = hand.round
    surface = _begin(_("The daily"), hand.messages, view.noise)
    receiver_card(surface, _THIRD, view.receiver_card, _("Up to three visitors"))
    return _finish(surface, view.noise, labels.stake(view.number))


def _begin(aside: str, messages: tuple[str, ...], noise: Noise | None) -> Surface:
    surface = backdrop(_HEIGHT, _("Your hand"), aside)
    _messages(surface, _FIRST, messages)
    for box in (_SECOND, _THIRD):
        shadow(surface, box, RADIUS)
    noise_card(surface, _SECOND, noise, detailed=True)
    return surface


def _finish(surface: Surface, noise: Noise | None, stake: str) -> bytes:
    for box, colour in ((_FIRST, MESSAGE), (_SECOND, NOISE if noise else MESSAGE)):
        surface.place(icon("arrow-right", 62, colour), (box.right + _GAP // 2, box.y + 172))
    _footer(surface, stake)
    return surface.encode()


def _messages(surface: Surface, place: Box, messages: tuple[str, ...]) -> None:
    gap = 20
    height = (place.h + gap) // len(messages) - gap
    for number, message in enumerate(messages):
        box = Box(place.x, place.y + number * (height + gap), place.w, height)
        shadow(surface, box, RADIUS)
        message_card(surface, box, message)
        if number:
            surface.place(icon("plus", 62, MESSAGE), (box.x + 48, box.y - gap // 2))


def _footer(surface: Surface, text: str) -> None:
    line = fit_line(text, WIDTH - 200, 34, 24)
    written = surface.write(line, (WIDTH // 2 + 24, _HEIGHT - 42), GOLD, "centre")
    surface.place(icon("star", 34), (written.x - 30, written.cy - 1))
