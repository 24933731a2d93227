import pytest
from msgspec.structs import replace

from bot.art.pictures.score_card import draw_score_card
from bot.rules.model.views import Presence, ScoreCard, Seat
from tests.art.lettering_log import read
from tests.art.pictures.table_views import AWKWARD_NAMES, AWKWARD_WORDS, people, score_card

ANA, BEN, CHIDI = people(3)
SEATS = (
    Seat(ANA, Presence.HERE, 6, 0, ("kite", "whale")),
    Seat(BEN, Presence.HERE, 3, 40, ()),
    Seat(CHIDI, Presence.LEFT, 4, 55, ()),
)


def row(picture, name):
    return [text for text, box in picture.lines if box.cy == picture.where(name).cy]


def test_a_row_gives_cards_sender_points_total_and_guesses():
    picture = read(draw_score_card, ScoreCard(SEATS, 9, 5))
    assert row(picture, "Ana") == ["Ana", "6", "0", "60"]
    assert picture.where("Ana").y < picture.where("kite, whale").y < picture.where("Chidi").y


def test_the_best_total_leads_and_whoever_left_comes_last():
    picture = read(draw_score_card, ScoreCard(SEATS, 9, 5))
    assert picture.where("Ben").y < picture.where("Ana").y < picture.where("Chidi").y
    assert "Has left" in picture.texts


def test_the_final_card_spells_out_the_sum():
    picture = read(draw_score_card, ScoreCard(SEATS, 9, 5, final=True, winners=(BEN,)))
    assert row(picture, "Ben") == ["Ben", "3 × 10", "+ 40", "= 70"]
    assert "Ben wins! with 70 points" in picture.prose


@pytest.mark.parametrize(
    ("winners", "headline"),
    [(0, "No winner this time"), (2, "Dmitri & Ben win!"), (5, "5 players share the win!")],
)
def test_a_win_may_be_shared_or_nobodys(winners, headline):
    assert headline in read(draw_score_card, score_card(people(5), final=True, winners=winners)).texts


@pytest.mark.parametrize("final", [False, True])
def test_a_party_of_forty_is_all_on_a_card_that_is_not_too_tall(final):
    players = people(40, [f"Player {number}" for number in range(40)])
    rich = Seat(players[0], Presence.HERE, 6, 115, ())
    card = score_card(players, final=final, absent=True)
    picture = read(draw_score_card, replace(card, seats=(rich, *card.seats[1:]), in_waves=True))
    assert {"Wave 12", "6 × 10 + 115", "175", *(player.name for player in players)} <= set(picture.texts)
    assert picture.image.height < 1.4 * picture.image.width
    assert "WWWW" in read(draw_score_card, score_card(people(40, AWKWARD_NAMES), final=final)).prose


def test_guessed_cards_that_do_not_fit_are_counted():
    seat = Seat(ANA, Presence.HERE, 6, 0, ("a very long card indeed",) * 6)
    listing = next(text for text in read(draw_score_card, ScoreCard((seat,), 9, 5)).texts if "long" in text)
    assert listing.endswith(f"+{6 - listing.count('indeed')} more")


@pytest.mark.parametrize("final", [False, True])
@pytest.mark.parametrize("size", [3, 8, 9, 20])
def test_awkward_text_fits_and_no_number_is_shortened(size, final):
    players = people(size, AWKWARD_NAMES)
    card = score_card(players, final=final, winners=3, words=AWKWARD_WORDS, absent=True)
    rich = Seat(players[0], Presence.HERE, 12, 325, ())
    picture = read(draw_score_card, ScoreCard((rich, *card.seats[1:]), 40, 10, final, card.winners))
    texts = [text.replace(" ", "") for text in picture.texts]
    assert ({"12×10", "+325", "=445"} if final else {"12", "325", "445"}) <= set(texts)
