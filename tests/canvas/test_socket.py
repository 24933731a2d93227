"""A party over its sockets: what stays secret, what is refused, and which picture goes."""

import json
from unittest.mock import patch

import pytest

from bot.engine.drawings import Drawn
from bot.engine.sketches import arrivals, time_up
from bot.engine.sketches.sheets import WHOLE_PARTY, SheetName
from bot.rules.model import actions
from bot.rules.model.marks import Stroke, Tool, from_json, to_json
from bot.rules.model.show_views import BeatKind
from bot.rules.model.views import Person, Phase
from bot.rules.modes import party_view
from bot.rules.play import deadlines
from bot.store import sketches
from tests.canvas.site import stroke, tab

# Secrets


async def test_each_stage_gives_a_player_only_their_own_messages_and_pictures(site, client):
    party = await site.party(4, "upside-down")
    ada, *others = party.people
    own, incoming = party.outgoing(ada), party.incoming(ada)
    await party.upload(ada, party.sender(ada))
    assert await client.pictures(party, ada) == {("drawn", own.key)}

    await party.upload(*(who for who in others if not party.outgoing(who).sent))
    await party.guess(party.receiver(ada), "a hint")
    both = {("drawn", own.key), ("received", own.key)}
    assert await client.pictures(party, ada) == both | {("received", incoming.key)}
    assert await client.pictures(party, ada, ["marks"]) == {("marks", own.key)}
    assert not await client.picture(party, ada, "animation", incoming.key)
    picture = await client.picture(party, ada, "received", incoming.key)
    assert picture != await sketches.drawn(site.db, party.game.id, incoming.key)
    assert (await client.scene(party, ada))["outgoing"]["guesses"] == []

    await party.deal(actions.Pause)
    assert await client.pictures(party, ada) == {("drawn", own.key)}
    await party.deal(actions.Resume)

    assert await client.play(party, ada, "giveup", round=incoming.key) is None
    assert await client.messages(party, ada) == {own.messages[0].text}
    assert (await client.scene(party, ada))["outgoing"]["guesses"][0]["text"] == "a hint"


async def test_a_page_hears_of_no_other_players_sheet_and_cannot_touch_it(site, client):
    party = await site.party()
    ada, bo = [await client.page(party, who) for who in party.people[:2]]
    await ada.draw(stroke(colour="#ABCDEF"), 1)
    theirs = ada.view["sheet"]["name"]
    for move, fields in (("draw", {"id": 2, "mark": stroke()}), ("undo", {"id": 1}), ("drawon", {})):
        assert "moved on" in await bo.ask(move, sheet=theirs, **fields)
    await bo.ask("send", sheet=theirs)
    own = party.outgoing(party.people[0])
    assert (own.sent, len(await site.marks(party.table, own.key))) == (False, 1)
    assert "ABCDEF" not in json.dumps(bo.heard)
    assert await client.messages(party, party.people[1]) == {party.outgoing(party.people[1]).messages[0].text}


async def test_the_show_keeps_pace_with_the_channel_and_leaves_out_a_missed_round_1(site, client):
    party = await site.party(4)
    ada, *others = party.people
    await party.upload(*party.people)
    await party.solve(*others)
    await party.deal(actions.Skip)
    shown = []
    for _ in others:
        await party.run_to(BeatKind.DRAWING)
        assert await client.messages(party, ada) == {round_.messages[0].text for round_ in shown}
        shown.append(party.game.round(party.game.party.beat.round))
        assert party.incoming(ada) not in shown
        for kind in ("drawn", "marks"):
            assert await client.pictures(party, ada, [kind]) == {(kind, round_.key) for round_ in shown}
        assert (await client.scene(party, ada))["scores"] is None
        await party.next_beat()
    await party.next_beat()
    scene = await client.scene(party, ada)
    assert (len(scene["scores"]["seats"]), scene["show"]["draws_second"]) == (4, True)
    await party.deal(actions.TakeDown, shown[0].key)
    assert shown[0].key not in {key for _, key in await client.pictures(party, ada)}


async def test_only_whoever_draws_a_round_2_gets_its_first_sketch(site, client):
    party = await site.party(4)
    ada, *others = party.people
    await party.upload(*party.people)
    await party.solve(*others)
    await party.deal(actions.Skip)
    await party.deal(actions.Skip)
    key = party.outgoing(ada).key
    assert await client.pictures(party, ada, ["first"]) == {("first", key)}
    assert await client.picture(party, ada, "lines", key)
    assert await client.pictures(party, party.receiver(ada), ["first"]) == set()
    assert not await client.picture(party, party.receiver(ada), "lines", key)


async def test_a_sketch_drawn_with_eyes_closed_is_withheld_while_it_can_be_changed(site, client):
    party = await site.party(noise="eyes-closed")
    ada, bo, cy = party.people
    page = await client.page(party, ada)
    await page.draw()
    await page.on_sheet("send")
    await party.upload(bo)
    assert (page.view["scene"]["outgoing"]["hidden"], await client.pictures(party, ada)) == (True, set())
    assert await client.pictures(party, bo) == {("drawn", party.outgoing(bo).key)}
    await party.upload(cy)
    assert ("drawn", party.outgoing(ada).key) in await client.pictures(party, ada)


@pytest.mark.parametrize("how", ["left", "kicked", "forgotten"])
async def test_an_open_page_loses_all_with_its_seat(site, client, how):
    party = await site.party(4)
    bo = party.people[1]
    page = await client.page(party, bo)
    sheet = page.view["sheet"]["name"]
    await party.upload(bo)
    ways = {
        "left": actions.Leave(bo.id),
        "kicked": actions.Kick(bo.id, by=party.game.dealer),
        "forgotten": actions.Forget(bo.id),
    }
    await party.act(ways[how])
    view = await page.until(lambda view: view["ending"])
    assert (view["ending"]["how"], view["scene"], view["sheet"]) == ("noSeat", None, None)
    assert await client.pictures(party, bo) == set()
    assert await page.ask("draw", sheet=sheet, id=1, mark=stroke())
    assert await page.ask("rejoin")
    await party.deal(actions.End)
    assert (await client.page(party, bo)).view["scene"] is None


async def test_an_open_page_gets_its_seat_back_when_its_player_joins_again(site, client):
    party = await site.party(4)
    bo = party.people[1]
    page = await client.page(party, bo)
    await party.act(actions.Leave(bo.id))
    await page.until(lambda view: view["ending"])
    await party.act(actions.Join(bo))
    assert (await page.until(lambda view: view["scene"]))["ending"] is None


async def test_a_party_link_opens_only_a_seat_at_a_party(site):
    party, tabletop = await site.party(), await site.table(Phase.DRAWING)
    for token in (
        party.token(Person(99, "Onlooker", "onlooker")),
        site.links.token(SheetName(tabletop.game.id, WHOLE_PARTY), tabletop.game.dealer.id),
    ):
        async with tab(site.url, token) as page:
            assert (page.view["ending"]["how"], page.view["scene"]) == ("noSeat", None)


# Moves


async def test_what_was_meant_for_an_earlier_wave_changes_nothing(site, client):
    party = await site.party()
    ada = party.people[0]
    sheet = (await client.page(party, ada)).view["sheet"]["name"]
    own, incoming = party.outgoing(ada).key, party.incoming(ada).key
    await party.upload(*party.people)
    await party.solve(*party.people)
    await party.deal(actions.Skip)
    await client.page(party, ada)
    await site.settle()
    before = party.game
    assert await client.play(party, ada, "draw", sheet=sheet, id=1, mark=stroke())
    await client.play(party, ada, "send", sheet=sheet)
    assert await client.play(party, ada, "swap", round=own)
    assert party.game is before

    await party.upload(*party.people)
    before, answer = party.game, party.incoming(ada).messages[0].text
    assert await client.play(party, ada, "guess", round=incoming, id=1, text=answer)
    assert await client.play(party, ada, "giveup", round=incoming)
    assert await client.play(party, ada, "count", round=own, message=0)
    assert await client.play(party, ada, "endshow", wave=1)
    assert party.game is before


async def test_a_move_in_someone_elses_round_or_one_that_makes_no_sense_is_refused(site, client, caplog):
    party = await site.party()
    bo = party.people[1]
    await party.upload(*party.people)
    before, key, own = party.game, party.incoming(bo).key, party.outgoing(bo)
    assert await client.play(party, bo, "guess", round=own.key, id=1, text=own.messages[0].text)
    assert await client.play(party, bo, "count", round=key, message=0)
    assert "characters" in await client.play(party, bo, "guess", round=key, id=1, text="x" * 5000)
    assert await client.play(party, bo, "guess", round=2**53, id=1, text="kite")
    assert party.game is before

    await party.solve(bo)
    before = party.game
    for fields in ({"message": -1}, {"message": 1}, {"message": 0, "guess": "9" * 20}):
        assert await client.play(party, bo, "count", round=own.key, **fields)
    assert (party.game, caplog.records) == (before, [])


async def test_a_guess_that_is_sent_again_counts_once(site, client):
    party = await site.party(noise="three-guesses")
    ada = party.people[0]
    await party.upload(*party.people)
    for _ in range(2):
        assert await client.play(party, ada, "guess", round=party.incoming(ada).key, id=7, text="zzz") is None
    assert (await client.scene(party, ada))["incoming"]["guesses_left"] == 2


# Which picture goes


async def marks_sent(site, party, who):
    """How many marks their sketch has. None for an upload."""
    sql = "SELECT json_array_length(CAST(marks AS TEXT)) FROM sketches WHERE round = ?"
    ((count,),) = await site.db.read(sql, party.outgoing(who).key)
    return count


@pytest.mark.parametrize("ending", ["timer", "skip"])
@pytest.mark.parametrize(
    ("steps", "marks"),
    [
        ("draw draw", 2),
        ("draw send drawon", 1),
        ("draw send drawon draw", 2),
        ("draw send drawon draw upload", None),
        ("draw upload", None),
        ("draw upload drawon", None),
        ("draw upload draw", 2),
        ("draw send upload send", None),
        ("draw send clear", 1),
        ("upload draw clear", None),
    ],
)
async def test_what_the_sheet_shows_goes_unless_it_is_empty_or_an_upload_is_newer(
    site, client, steps, marks, ending
):
    party = await site.party()
    ada = party.people[0]
    page = await client.page(party, ada)
    for step in steps.split():
        if step == "upload":
            await party.upload(ada)
        elif step in ("draw", "clear"):
            assert await page.draw({"kind": "clear"} if step == "clear" else None) is None
        else:
            assert await page.on_sheet(step) is None
    await page.ask("ping")
    assert page.view["sheet"]["goes"] == (step in ("draw", "clear"))
    if ending == "skip":
        await time_up.skip(party.table, actions.Skip(by=party.game.dealer))
    else:
        await site.wait(deadlines.expiry(party.game) - site.clock.now())
    assert party.game.phase is Phase.GUESSING
    assert await marks_sent(site, party, ada) == marks


@pytest.mark.parametrize(("then", "marks"), [("send", 2), ("wait", 2), ("leave", 1)])
async def test_the_last_other_sketch_does_not_cut_off_a_player_who_draws_on(site, client, then, marks):
    party = await site.party(4)
    ada, *others = party.people
    page = await client.page(party, ada)
    await page.draw()
    await page.on_sheet("send")
    assert not page.view["sheet"]["awaited"]
    await page.on_sheet("drawon")
    await party.upload(*others)
    assert (await client.scene(party, ada))["awaited"] == ["Ada"]
    assert await page.draw() is None
    if then == "wait":
        await site.wait(deadlines.expiry(party.game) - site.clock.now())
    else:
        await (page.on_sheet("send") if then == "send" else party.act(actions.Leave(ada.id)))
    assert party.game.phase is Phase.GUESSING
    assert await marks_sent(site, party, ada) == marks


# What a page is told


async def test_a_sketch_that_was_found_stays_found_when_it_is_taken_down(site, client):
    party = await site.party()
    ada = party.people[0]
    await party.upload(*party.people)
    await party.solve(ada)
    await party.deal(actions.TakeDown, party.incoming(ada).key)
    assert (await client.scene(party, ada))["incoming"]["standing"] == "found"
    assert party.incoming(ada).key not in {key for _, key in await client.pictures(party, ada)}


async def test_a_missed_sketch_is_not_promised_to_a_receiver_who_has_left(site, client):
    party = await site.party(4)
    ada = party.people[0]
    receiver = party.receiver(ada)
    await party.upload(*party.people)
    await party.deal(actions.Skip)
    assert (await client.scene(party, ada))["show"]["passed_to"] == receiver.name
    await party.act(actions.Leave(receiver.id))
    assert (await client.scene(party, ada))["show"]["passed_to"] is None


async def test_a_change_is_pushed_and_the_passing_of_time_is_not(site, client):
    party = await site.party()
    page = await client.page(party, party.people[0])
    view = page.view
    await site.wait(10)
    assert await page.ask("browse") is None  # which has the view built again
    assert page.view is view
    await party.upload(party.people[1])
    view = await page.until(lambda view: view["scene"]["awaited"] == ["Ada", "Cy"])
    assert 80 <= view["timer"]["seconds_left"] <= 81


async def test_neither_a_ping_nor_a_stroke_has_the_view_built_again(site, client):
    party = await site.party()
    page = await client.page(party, party.people[0])
    await page.draw()
    await site.settle()
    await page.ask("ping")
    with patch.object(party_view, "view", wraps=party_view.view) as built:
        assert [await page.ask("ping"), await page.draw()] == [None, None]
        assert built.call_count == 0
        await page.ask("browse")
        assert built.call_count == 1


async def test_forty_pages_from_one_address_all_hear_of_a_change(site, client):
    party = await site.party(40)
    pages = [await client.page(party, who) for who in party.people]
    await party.deal(actions.Pause)
    for page in pages:
        assert (await page.until(lambda view: view["scene"]["halt"]))["sheet"]["paused"]


async def test_the_marks_that_a_page_is_served_leave_out_what_was_erased(site, client):
    party = await site.party()
    ada, key = party.people[0], party.outgoing(party.people[0]).key
    rude, clean = (Stroke(Tool.LINE, "#000000", 12, (100, y, 900, y)) for y in (300, 700))
    rubbed = Stroke(Tool.ERASER, "#000000", 40, rude.points)
    arrived = actions.SketchArrives(1, by=ada.id, round=key)
    await arrivals.send(party.table, arrived, Drawn(to_json([rude, rubbed, clean])))
    assert from_json(await client.picture(party, ada, "marks", key)) == (clean,)


# In a burst


async def test_news_and_posts_wait_at_the_turnstile_but_a_first_view_and_an_answer_do_not(site):
    party = await site.party()
    ada, posts, held = party.people[0], len(site.screen.posts), []
    with patch.object(site.services.turnstile, "set_in_turn", held.append):
        async with tab(site.url, party.token(ada)) as page:
            assert await page.draw() is None
            await party.table.act(actions.Pause(by=party.game.dealer))
            with pytest.raises(TimeoutError):
                await page.socket.receive(timeout=0.1)
            assert len(site.screen.posts) == posts
            before = page.view
            await page.ask("ping")
            assert page.view != before
    for event in held:
        event.set()
    await site.settle()
    assert len(site.screen.posts) > posts
