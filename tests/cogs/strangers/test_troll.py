"""A troll in seeded random games. After a kick, a ban or a report, nothing of theirs is in any output."""

import os

import pytest

from bot.rules.model import actions
from bot.rules.play import removals, second_look
from tests.cogs.pages import with_canvas
from tests.cogs.strangers.troll import Trolled

pytestmark = with_canvas

SEEDS = int(os.environ.get("TROLL_SEEDS", "1"))
STEPS_AFTER = 6


async def leaks_after(discord, monkeypatch, mode, how, seed, late):
    club = Trolled(discord, mode, seed, monkeypatch)
    club.one_sketch = how == "report"
    await club.start(mode=mode, cards_to_win=9)
    while not club.witness():
        await club.move()
    await club.collect()
    assert "sketch" in club.leaks()  # so the check can see one
    if club.chance.random() < 0.5 if late is None else late:
        # The channel takes nothing until the troll's work is revealed, so those posts wait in the outbox.
        club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=None)
        while not club.is_revealed():
            await club.move(skipping=True)
    else:
        for _ in range(club.chance.randrange(6)):
            await club.move()
    await club.collect()
    await club.strike(how)
    club.outputs.clear()
    club.env.backend.faults.clear()
    await discord.wait(20)
    for _ in range(STEPS_AFTER):
        await club.collect()
        await club.move()
    await club.act(actions.End(by=club.game.dealer))
    await club.collect()
    assert club.album()
    standing = (
        f for m in club.messages() for f in m.attachments if f.description and "SPOILER_rep" not in f.filename
    )
    club.outputs += map(club.file, standing)  # also the posts from before
    return club.leaks()


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("how", "late"), [("kick", False), ("ban", True), ("report", None)])
@pytest.mark.parametrize("mode", ["tabletop", "party"])
async def test_nothing_of_the_trolls_is_shown_afterwards(discord, monkeypatch, mode, how, late, seed):
    leaks = await leaks_after(discord, monkeypatch, mode, how, f"{how}{seed}", late)
    assert leaks <= ({"words"} if how == "report" else set())  # a report is about a sketch


GUARDS = {
    "deleting their sketches": (removals, "_mark_down", lambda move, targets: (), "ban", {"sketch"}),
    "the second look at words": (second_look, "_is_unsaid", lambda game, item: False, "ban", {"words"}),
    "the second look at sketches": (
        second_look,
        "_story",
        lambda game, viewer, told: told,
        "report",
        {"sketch"},
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("guard", GUARDS)
async def test_the_troll_gets_through_without_a_guard(discord, monkeypatch, guard):
    module, name, stand_in, how, leaks = GUARDS[guard]
    monkeypatch.setattr(module, name, stand_in)
    assert leaks <= await leaks_after(discord, monkeypatch, "party", how, f"{how}0", late=True)
