"""Packs' names are stored in settings, and a server may have had a deck before a pack took its name."""

import pytest

from bot.decks.packs import built_in_packs
from bot.rules.model.cards import Message
from bot.rules.model.settings import Settings
from bot.store import decks
from cogs.commands.options import packs_named
from tests.engine.bench import GUILD, running

RELEASED = (
    "actions animals clothes food hobbies home nature people places sayings scenes science signals sports "
    "tales travel"
)
OWN = tuple(Message(f"word {number}") for number in range(20))


def test_the_released_packs_keep_their_names():
    assert set(RELEASED.split()) <= built_in_packs().keys()


@pytest.mark.parametrize("name", ["absurd", "ideas"])
async def test_a_servers_deck_comes_before_a_newer_pack_of_its_name(name, tmp_path):
    async with running(tmp_path / "vislang.db") as bench:
        await decks.save(bench.db, GUILD, name, OWN, decks.Judging("en"))
        packs, named = bench.engine.packs, Settings(packs=(name,))
        own = {card.text for card in OWN}
        assert {card.text for pack in await packs.chosen(GUILD, named) for card in pack} == own
        assert own.isdisjoint(card.text for pack in await packs.chosen(GUILD, Settings()) for card in pack)
        assert await packs.cards(GUILD + 1, name) == built_in_packs()[name]


@pytest.mark.parametrize(("typed", "dealt"), [("all, ideas", True), ("all, ours", False), ("all", False)])
def test_beside_all_packs_such_a_deck_is_dealt_only_when_it_is_named(typed, dealt):
    assert ("ideas" in packs_named(typed, ["ideas", "ours"])) is dealt
