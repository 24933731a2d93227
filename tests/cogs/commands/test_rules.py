"""`/rules` and How to play."""

from cogs.ui.controls import Verb
from tests.cogs.club import labels, privately, reply, text_of


async def test_the_rules_begin_with_the_three_ways_to_play_and_turn_to_each_in_one_message(club):
    asked = await club.slash(club.dealer, "rules")
    for words in ("highest total wins", "**Tabletop:**", "**Party:**", "**The daily:**"):
        assert words in privately(asked)
    post = reply(asked)
    for label, words in (
        ("Party rules", "comes in waves"),
        ("Rules of the daily", "keep your streak"),
        ("Tabletop rules", "Round 2, after a miss"),
    ):
        await club.dealer.click(post, label=label)
        assert words in text_of(post)
        assert label not in labels(post)


async def test_a_games_button_gives_its_own_rules(club):
    await club.start(cards_to_win=3)
    told = privately(await club.press(club.dealer, Verb.RULES))
    assert "Round 2, after a miss" in told
    assert "holds 3 cards" in told
