"""A troll who is the star of a party, and is kicked as it ends."""

import pytest

from bot.engine.sketches.sheets import WHOLE_PARTY, SheetName
from bot.rules.model import actions
from bot.rules.model.refusals import Refusal
from cogs.ui.controls import Verb
from tests.cogs.club import privately, text_of
from tests.cogs.pages import filled, page_of, with_canvas
from tests.cogs.strangers.troll import MAGENTA, MARKER, Trolled

pytestmark = with_canvas


async def party_with_a_star(discord, monkeypatch):
    """The troll draws on the canvas, makes a side guess, applauds, and is up for all three awards."""
    club = Trolled(discord, "party", "star", monkeypatch)
    troll, fan = club.troll, club.members[2]
    await club.begin(cards_to_win=9)
    club.drawn = [club.sent_by(troll).key]
    link = discord.bot.canvas_link(SheetName(club.game.id, WHOLE_PARTY), troll.id)
    async with page_of(club, link.partition("#")[2]) as page:
        assert await page.draw(filled(MAGENTA, 100, 100, 900, 900)) is None
        assert await page.on_sheet("send") is None
    await club.all_draw()
    last = next(m for m in club.members if m != troll and troll.id in club.sent_to(m).senders)
    for member in club.awaited:
        if member != last:
            await club.get_it(member)
    side = next(round_ for round_ in club.game.live if any(s.by == troll.id for s in round_.sides))
    await club.act(actions.SideGuess(1, MARKER, by=troll.id, round=side.key))
    await club.act(actions.SideGuess(2, side.messages[0].text, by=troll.id, round=side.key))
    await club.get_it(last)
    while club.game.party.wave == 1:
        await club.move(skipping=True)
    for each in club.members[2:]:
        await club.act(actions.Applaud(by=each.id, round=club.drawn[0]))
    await club.act(actions.Applaud(1, by=fan.id, round=side.key))
    await club.act(actions.Applaud(by=troll.id, round=side.key))
    return club


async def end(club):
    """Returns what leaks from the channel's awards and album, and from the last screens."""
    await club.collect()
    await club.act(actions.End(by=club.game.dealer))
    await club.discord.wait(20)
    club.outputs.clear()
    await club.collect()
    return club.leaks()


async def test_without_a_kick_the_star_wins_every_award(discord, monkeypatch):
    club = await party_with_a_star(discord, monkeypatch)
    assert await end(club) == {"sketch", "marks", "words"}
    assert text_of(club.post_saying("The awards")).count("**Bo**") == 3


@pytest.mark.parametrize("post", ["The awards", "The album"])
async def test_a_kick_during_an_upload_takes_the_troll_out_of_that_post_too(discord, monkeypatch, post):
    club, send = await party_with_a_star(discord, monkeypatch), discord.bot.presenter._send
    table = club.table

    async def kicking(place, to, built, nonce):
        if post in built.text and not table.game.kicked:
            await table.act(actions.Kick(club.troll.id, by=table.game.dealer))
        return await send(place, to, built, nonce)

    monkeypatch.setattr(discord.bot.presenter, "_send", kicking)
    if post == "The awards":  # the album is out by then, and is for Take down to delete
        monkeypatch.setattr(club, "messages", lambda: club.posts()[-2:])
    assert await end(club) == set()
    awards = text_of(club.post_saying("The awards"))
    assert ("**Bo**" in awards, "👏" in awards, club.said("The album")) == (False, False, 1)


async def test_a_troll_who_left_is_kept_out_of_a_rematch_that_is_already_open(discord, monkeypatch):
    club = await party_with_a_star(discord, monkeypatch)
    game = club.game
    await club.act(actions.Leave(by=club.troll.id))
    await club.act(actions.End(by=game.dealer))
    await club.press(club.dealer, Verb.REMATCH)
    await discord.bot.engine.afterwards.kick(game.id, actions.Kick(club.troll.id, by=game.dealer))
    assert privately(await club.press(club.troll, Verb.JOIN))
    assert club.game.player(club.troll.id) is None


async def test_a_void_that_is_refused_leaves_the_last_screen(discord, monkeypatch):
    club = await party_with_a_star(discord, monkeypatch)
    game = club.game
    await end(club)
    with pytest.raises(Refusal):  # it is not of the last wave
        await discord.bot.engine.afterwards.void(game.id, actions.Void(club.drawn[0], by=game.dealer))
    assert await discord.bot.engine.services.finales.games_of(club.troll.id)
