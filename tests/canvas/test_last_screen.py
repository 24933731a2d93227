"""What is kept of a game for its last screen, who gets it, and how pages follow a rematch."""

import asyncio
import gc
import json
from io import BytesIO
from unittest.mock import AsyncMock, patch

import pytest
from PIL import Image

from bot.rules.model import actions
from bot.rules.model.views import Person, Phase
from bot.store.finales import KEPT_SECONDS
from tests.canvas.site import tab


@pytest.fixture
async def party(site):
    party = await site.party(cards_to_win=1)
    await party.win()
    assert site.engine.tables.all() == []
    return party


async def stored(site):
    """How many last screens and sketches the database holds."""
    return (await site.db.read("SELECT (SELECT count(*) FROM finales), count(*) FROM sketches"))[0]


async def album(client, party, who):
    page = await client.page(party, who)
    await page.ask("browse")
    return next(message["turns"] for message in reversed(page.heard) if message["type"] == "turns")


@pytest.mark.parametrize("restarted", [False, True])
async def test_the_last_screen_lasts_its_stated_time_and_then_all_is_deleted(site, client, party, restarted):
    ada = party.people[0]
    await site.wait(KEPT_SECONDS - 5)
    if restarted:
        await site.restart(killed=True)
    scene = await client.scene(party, ada)
    assert (len(scene["scores"]["seats"]), scene["kept_minutes"] * 60) == (3, KEPT_SECONDS)
    assert scene["awards"]["sketch"]["messages"][0] in {r.messages[0].text for r in party.game.rounds}
    assert len(await album(client, party, ada)) == 3
    assert len(await client.pictures(party, ada, ["drawn", "received", "marks"])) == 9
    await site.wait(6)
    assert (await client.page(party, ada)).view["ending"]["how"] == "gameOver"
    assert (await stored(site), await client.pictures(party, ada)) == ((0, 0), set())


async def test_a_game_that_no_page_shows_is_not_in_memory(site, party):
    async with tab(site.url, party.token(party.people[0])):
        assert len(site.services.finales._shown) == 1
    await site.server.stop()
    gc.collect()
    assert len(site.services.finales._shown) == 0


async def test_without_the_canvas_nothing_is_kept(site):
    await site.engine.switch_canvas(on=False)
    await site.play(await site.lobby())
    assert await stored(site) == (0, 0)


async def test_whoever_left_was_kicked_or_never_played_gets_nothing(site, client):
    party = await site.party(5)
    await party.upload(*party.people)
    *_, left, kicked = party.people
    await party.act(actions.Leave(left.id))
    await party.deal(actions.Kick, kicked.id)
    await party.deal(actions.End)
    for who in (left, kicked, Person(5, "Eve", "eve")):
        assert (await client.page(party, who)).view["ending"]["how"] == "gameOver"
        assert (await client.pictures(party, who), await album(client, party, who)) == (set(), [])
        assert await client.play(party, who, "rematch")
    assert ("drawn", party.outgoing(kicked).key) not in await client.pictures(party, party.people[0])
    assert site.engine.tables.all() == []


@pytest.mark.parametrize("how", ["forgets", "forgot in the game", "is banned"])
async def test_nothing_stays_of_someone_who(site, client, how):
    party = await site.party(4)
    ada, bo, *_ = party.people
    await party.upload(*party.people)
    await party.solve(*party.people)
    if how == "forgot in the game":
        await site.engine.forget(bo.id)
    await party.deal(actions.End)
    await client.page(party, ada)
    if how == "forgets":
        assert json.loads(await site.engine.export(bo.id))["last_screens"][0]["sketches"] == 1
        await site.engine.forget(bo.id)
    elif how == "is banned":
        await site.engine.keep_out(party.game.guild, bo.id)
    scene = await client.scene(party, ada)
    assert sorted(seat["name"] for seat in scene["scores"]["seats"]) == ["Ada", "Cy", "Di"]
    assert (scene["shown"], scene["awards"], await stored(site)) == (0, None, (1, 0))
    assert str(bo.id) not in str(await site.db.read("SELECT * FROM finales"))


async def test_taking_the_album_down_leaves_only_the_scores(site, client, party):
    ada = party.people[0]
    assert (await client.scene(party, ada))["shown"] == 3
    site.screen.delete = AsyncMock()
    await site.engine.afterwards.take_down(party.game.id, actions.TakeDown(0, by=party.game.dealer))
    scene = await client.scene(party, ada)
    assert (scene["shown"], scene["awards"], len(scene["scores"]["seats"])) == (0, None, 3)
    assert (await stored(site), await client.pictures(party, ada)) == ((1, 0), set())


async def test_a_void_after_the_album_leaves_no_old_scores_on_a_page(site, client, party):
    void = actions.Void(party.outgoing(party.people[1]).key, by=party.game.dealer)
    await site.engine.afterwards.void(party.game.id, void)
    await site.settle()
    assert (await client.page(party, party.people[0])).view["ending"]["how"] == "gameOver"
    assert await stored(site) == (0, 0)


async def test_a_sketch_that_is_reported_on_the_last_screen_leaves_it(client, party):
    ada, bo, cy = party.people
    key = party.outgoing(bo).key
    assert await client.play(party, cy, "report", round=key) is None
    for kind in ("drawn", "received", "tile", "marks", "animation"):
        assert not await client.picture(party, ada, kind, key)
    assert [turn["rounds"][0]["withheld"] for turn in await album(client, party, ada)].count(True) == 1


async def test_a_tile_is_small_and_is_made_once_for_all_who_ask(site, client, party):
    key, pool = party.game.rounds[0].key, site.services.pools.sketches
    with patch.object(pool, "run", wraps=pool.run) as run:
        tiles = await asyncio.gather(*(client.picture(party, who, "tile", key) for who in party.people))
    assert (len(set(tiles)), run.call_count) == (1, 1)
    assert Image.open(BytesIO(tiles[0])).size == (342, 342)
    assert 2 * len(tiles[0]) < len(await client.picture(party, party.people[0], "drawn", key))


async def test_animations_are_gifs_and_are_rationed_by_link_and_for_all(client, party):
    ada, *others = party.people
    assert (await client.picture(party, others[0], "animation", party.outgoing(ada).key)).startswith(b"GIF")
    # A round that does not exist counts too, and keeps the test cheap.
    assert [(await client.get(party, ada, "animation", 999))[0] for _ in range(4)] == [204, 204, 204, 429]
    strangers = [Person(number, "", "") for number in range(1, 30)]
    assert 429 in [(await client.get(party, who, "animation", 999))[0] for who in strangers]
    assert await client.picture(party, others[0], "drawn", party.outgoing(ada).key)


@pytest.mark.parametrize("pressed", ["on a page", "in Discord"])
async def test_pages_follow_a_rematch_into_its_lobby_and_first_wave(site, client, party, pressed):
    ada, bo, _ = party.people
    game, pages = party.game, [await client.page(party, who) for who in party.people]
    if pressed == "on a page":
        assert [await client.play(party, who, "rematch") for who in (bo, ada)] == [None, None]
    else:
        await site.engine.lobbies.rematch(game.id, guild=game.guild, channel=game.channel, opener=bo.id)
    (table,) = site.engine.tables.all()
    tokens = [(await page.until(lambda view: view["follow"]))["follow"] for page in pages]
    assert tokens == [site.token(table, who.id) for who in party.people]
    async with tab(site.url, tokens[0]) as dealer, tab(site.url, tokens[2]) as other:
        assert sorted(other.view["scene"]["seated"]) == ["Ada", "Bo", "Cy"]
        assert await other.ask("start")
        assert table.game.phase is Phase.LOBBY
        assert await dealer.ask("start") is None
        await other.until(lambda view: view["sheet"])


async def test_whoever_left_the_rematch_is_not_taken_along_until_they_press_it(site, client, party):
    ada, bo, _ = party.people
    await client.play(party, ada, "rematch")
    await site.act(site.engine.tables.all()[0], actions.Leave(bo.id))
    assert (await client.page(party, bo)).view["follow"] is None
    await client.play(party, bo, "rematch")
    assert (await client.page(party, bo)).view["follow"]
