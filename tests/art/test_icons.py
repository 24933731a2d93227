import pytest

from bot.art.card_faces import noise_icon
from bot.art.icons import drawings, icon, token
from bot.decks.noise import noise_cards
from bot.rules.cards import Noise, NoiseKind
from tests.art.table_views import people


def test_every_noise_card_has_an_illustration_of_its_own():
    assert set(noise_cards()) <= set(drawings())
    assert len({noise_icon(card, 32).tobytes() for card in noise_cards().values()}) == len(noise_cards())


@pytest.mark.parametrize("name", drawings())
def test_an_icon_fills_its_square(name):
    left, top, right, bottom = icon(name, 40).getbbox()
    assert max(right - left, bottom - top) >= 32


def test_a_card_that_has_left_the_deck_gets_the_plain_noise_icon():
    retired = Noise("retired", "Retired", NoiseKind.LINE, "No longer dealt.")
    assert noise_icon(retired, 32).getchannel("A") == icon("noise", 32).getchannel("A")


def test_pieces_differ_from_player_to_player():
    assert len({token(person, 30).tobytes() for person in people(20)}) == 20
