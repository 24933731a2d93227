import gc
import io

import discord

from tests.garbage import garbage


async def test_a_round_leaves_no_picture_or_button_to_the_collector(club):
    await club.reach("breather")
    with garbage() as kinds:
        await club.breathe()
        await club.draw()
        await club.win()
    assert kinds & {io.BytesIO, discord.ui.View} == set()


async def test_no_interaction_is_tied_to_its_response(club):
    """simcord has cycles of its own that hold interactions, so this looks at the link itself."""
    heard = []

    @club.discord.bot.listen()
    async def on_interaction(interaction):
        heard.append(interaction)

    await club.reach("breather")
    assert len({interaction.type for interaction in heard}) == 3
    for interaction in heard:
        assert all(held is not interaction for held in gc.get_referents(interaction.response))
