"""The big screen and the dealer's desk, as pages without a browser."""

from contextlib import AsyncExitStack

import pytest
from msgspec.structs import replace

from bot.canvas.sockets import SCREENS_A_LINK
from bot.engine.pages.protocol import Closed
from bot.engine.sketches.sheets import DESK
from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.settings import GameMode
from bot.rules.model.views import Outcome, Phase
from tests.canvas.party import Party, people
from tests.canvas.site import stroke, tab
from tests.engine.bench import PEOPLE, QUIET


async def seen(site, token):
    async with tab(site.url, token) as page:
        return page.view


async def classroom(site, mode=GameMode.PARTY):
    table = await site.lobby(replace(QUIET, mode=mode, dealer_plays=False), people(5))
    await site.act(table, actions.Start(by=table.game.dealer))
    return Party(site, table), site.screen_token(table, kind=DESK)


def on_desk(view, key):
    return next(sheet for sheet in view["desk"] if sheet["key"] == key)


async def test_the_lobby_shows_who_joins(site):
    table = await site.lobby(replace(QUIET, language="de"), PEOPLE[:1])
    async with tab(site.url, site.screen_token(table)) as screen:
        await site.act(table, actions.Join(PEOPLE[1]))
        room = (await screen.until(lambda view: len(view["room"]["players"]) == 2))["room"]
    assert ([player["name"] for player in room["players"]], room["language"]) == (["Ann", "Ben"], "de")


async def test_a_crowd_on_one_link_does_not_put_the_projector_out(site):
    table = await site.lobby()
    token = site.screen_token(table)
    async with AsyncExitStack() as stack:
        projector, *_ = [await stack.enter_async_context(tab(site.url, token)) for _ in range(SCREENS_A_LINK)]
        await projector.ask("ping")
        late = await stack.enter_async_context(tab(site.url, token, greeted=False))
        assert await late.closed_with() == Closed.TOO_MANY_PAGES
        await site.move(table)
        await projector.until(lambda view: view["scene"]["phase"] == "drawing")


async def test_tabletop_guesses_come_through_the_gate_and_none_looks_close(site):
    table = await site.table(Phase.GUESSING)
    table.game = replace(table.game, rounds=(replace(table.game.live[0], messages=(Message("horse"),)),))
    for text in ("toast", "house", "see https://example.com"):
        await site.act(table, site.guess(table, text))
    assert table.game.live[0].guesses[1].close
    far, close = (await seen(site, site.screen_token(table)))["room"]["round"]["guesses"]
    assert (far["text"], close) == ("toast", {**far, "text": "house"})


async def test_a_glimpse_leaves_the_screen_when_it_leaves_the_channel_and_in_a_pause(site):
    table = await site.drawing("glimpse")
    await site.move(table)
    token, key = site.screen_token(table), table.game.live[0].key

    async def is_shown():
        named = (await seen(site, token))["room"]["round"]["sketch"]
        assert bool(named) == bool(await site.pages.picture(token, "received", key))
        return bool(named)

    assert await is_shown()
    await site.act(table, actions.Pause(by=table.game.dealer))
    assert not await is_shown()
    await site.act(table, actions.Resume(by=table.game.dealer))
    await site.wait(11)
    assert not await is_shown()


@pytest.mark.parametrize("how", ["report", "kick", "take down"])
async def test_what_is_withheld_leaves_the_screen_and_the_desk_at_once(site, how):
    party, token = await classroom(site)
    await party.upload(*party.people)
    await party.solve(*party.people)
    round_, tokens = party.game.round(party.game.party.beat.round), (site.screen_token(party.table), token)
    receiver, dealer = party.game.person(round_.receivers[0]), party.game.dealer
    action = {
        "report": actions.Report(receiver, by=receiver.id, round=round_.key),
        "kick": actions.Kick(round_.illustrator, by=dealer),
        "take down": actions.TakeDown(round_.key, by=dealer),
    }[how]
    async with tab(site.url, tokens[0]) as screen, tab(site.url, token) as desk:
        assert all([await site.pages.picture(each, "received", round_.key) for each in tokens])
        await party.act(action)
        await screen.until(lambda view: not view["scene"]["show"]["turn"]["rounds"][0]["sketch"])
        await desk.until(lambda view: not on_desk(view, round_.key)["sketch"])
    assert not any([await site.pages.picture(each, "received", round_.key) for each in tokens])


async def test_the_end_has_the_noise_and_leads_on_to_the_rematch(site):
    party = await site.party(3, "fog", cards_to_win=1)
    async with tab(site.url, site.screen_token(party.table)) as screen:
        await party.upload(*party.people)
        await party.solve(*party.people[1:])
        await party.guess(party.people[0], "toast")
        await party.deal(actions.Skip)
        await party.deal(actions.Skip)
        room = (await screen.until(lambda view: view.get("room") and view["room"]["noise"]))["room"]
        (fog,) = room["noise"]
        assert (fog["sent"], fog["through"]) == (3, 2)
        assert [(each["got"], each["wrong"]) for each in fog["examples"]] == [(False, "toast"), (True, None)]

        game = party.game
        await site.engine.lobbies.rematch(
            game.id, guild=game.guild, channel=game.channel, opener=game.dealer.id
        )
        view = await screen.until(lambda view: view["follow"])
        rematch = site.engine.tables.in_channel(game.channel)
        assert (view["follow"], view["room"]["rematch_waits"]) == (site.screen_token(rematch), True)
        await site.move(rematch)
        await screen.until(lambda view: not view["room"]["rematch_waits"])


async def test_the_desk_gets_what_was_drawn_and_then_one_message_a_stroke(site):
    party, token = await classroom(site)
    async with tab(site.url, party.token(party.people[0])) as artist:
        await artist.draw(id=1)
        async with tab(site.url, token) as desk:
            sheets = {each["sheet"]: each["marks"] for each in desk.heard if each["type"] == "marks"}
            assert (len(sheets), len(sheets[artist.view["sheet"]["name"]])) == (4, 1)
            desk.heard.clear()
            await artist.draw(stroke(1, 1, 9, 9), id=2)
            await artist.on_sheet("undo", id=1)
            await desk.ask("ping")
            assert [(each["type"], each["id"]) for each in desk.heard[:-1]] == [("draw", 2), ("undo", 1)]
            assert await desk.ask("undo", sheet=artist.view["sheet"]["name"], id=2)


@pytest.mark.parametrize("mode", [GameMode.PARTY, GameMode.TABLETOP])
async def test_a_sheet_that_is_taken_down_unsent_reaches_nobody(site, mode):
    party, token = await classroom(site, mode)
    round_ = party.game.live[0]
    await site.draw(party.table, round_)
    arrived = actions.SketchArrives(1, "file", by=round_.illustrator, round=round_.key)
    await party.act(arrived)
    async with tab(site.url, token) as desk:
        assert await desk.ask("takedown", round=round_.key) is None
        assert on_desk(desk.view, round_.key)["down"]
    assert not await site.marks(party.table, round_.key)
    with pytest.raises(Refusal):
        await party.act(actions.SketchReady(1, by=arrived.by, round=round_.key))
    await site.wait(200)
    ended = party.game.round(round_.key)
    assert (ended.sent, ended.outcome) == (False, Outcome.UNSENT)


async def test_a_dealer_who_plays_has_no_desk_and_cannot_stop_an_unsent_sheet(site):
    party = await site.party()
    assert (await seen(site, site.screen_token(party.table, kind=DESK)))["ending"]["how"] == "noSeat"
    with pytest.raises(Refusal) as refused:
        await party.deal(actions.TakeDown, party.game.live[1].key, True)
    assert refused.value.reason is Reason.NO_SUCH_SKETCH


async def test_the_desk_steers_the_show(site):
    party, token = await classroom(site)
    await party.upload(*party.people)
    await party.solve(*party.people)
    async with tab(site.url, token) as desk:
        for control in ("hold", "forth"):
            assert await desk.ask("steer", wave=1, control=control, at=0) is None
    assert (party.game.party.held, party.game.party.at) == (True, 1)


async def test_the_desk_goes_dark_when_its_dealer_gives_up_the_deal_and_takes_a_seat(site):
    party, token = await classroom(site)
    teacher, (first, second, *_) = party.game.dealer, party.people
    await party.upload(first)
    async with tab(site.url, token) as desk, tab(site.url, party.token(second)) as artist:
        await party.act(actions.Leave(teacher.id))
        await party.act(actions.Join(teacher))
        await desk.until(lambda view: view["ending"])
        desk.heard.clear()
        await artist.draw()
        assert await desk.ask("takedown", round=party.outgoing(first).key)
        assert [each["type"] for each in desk.heard] == ["done"]
    assert await site.pages.picture(token, "drawn", party.outgoing(first).key) is None
