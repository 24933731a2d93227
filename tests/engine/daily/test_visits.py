import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.rules.daily.days import DAY, HOUR
from bot.rules.model import actions
from bot.rules.model.cards import NoiseKind
from bot.rules.model.daily import Square
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.settings import Settings
from bot.rules.model.steps import Done, Drawing, Feedback, Puzzle, Reveal
from bot.store import servers
from tests.engine.bench import GUILD, PEOPLE, QUIET
from tests.engine.daily.server import Server, artists, hand, people

ANN, BEN, CY, DI, ED = PEOPLE


async def refused(work, reason):
    with pytest.raises(Refusal) as refusal:
        await work
    assert refusal.value.reason is reason


async def test_a_first_visit_to_an_empty_server_has_three_doodles_and_a_drawing(server):
    seen = await server.visit(ANN)
    assert [who.computer for who in artists(seen)] == [True] * 3
    assert seen[-1].summary.squares == (Square.FOUND,) * 3
    assert (seen[-1].season_points, seen[-1].next_visit) == (30, server.daily.ends)
    assert await server.visitor(ANN).own_sketch()
    assert not server.bench.engine.tables.all()


async def test_a_missed_sketch_is_drawn_on_told_and_then_deleted(server):
    await server.visit(CY, until=Puzzle)
    await server.visit(ANN)
    seen = await server.visit(BEN, finding=False)
    assert artists(seen)[0] == ANN
    assert next(step for step in seen if isinstance(step, Drawing)).dealt.hand.round.number == 2
    assert BEN in artists(await server.visit(CY))
    await server.next_day()
    (tale,) = server.posts[0].tales
    assert [fate.found_by for fate in tale.sketches] == [(), (CY,)]
    assert [said.text for said in tale.sketches[0].told.wrong] == ["zork of Ben"]
    for who, sketches in ((ANN, 2), (BEN, 2)):
        feedback = (await server.visit(who))[0]
        assert isinstance(feedback, Feedback)
        assert len(feedback.tales[0].sketches) == sketches
    assert await server.bench.db.read("SELECT count(*) FROM daily_sketches WHERE told") == [(0,)]


async def test_forgetting_takes_a_sketch_from_whoever_is_guessing_it(server):
    await server.visit(ANN)
    key = (await server.visit(BEN, until=Puzzle))[-1].round.key
    assert await server.visitor(BEN).sketch(key, noisy=True)
    await server.bench.engine.forget(ANN.id)
    assert not await server.visitor(BEN).sketch(key, noisy=True)
    assert ANN not in artists(await server.visit(BEN))
    assert await server.bench.db.read("SELECT artist FROM daily_sketches") == [(BEN.id,)]


async def test_forgetting_leaves_no_name_in_a_visit_that_is_half_done(server):
    await server.visit(ANN)
    await server.visit(BEN, until=Puzzle)
    await server.bench.engine.forget(ANN.id)
    assert '"Ann"' not in repr(await server.bench.db.read("SELECT * FROM games"))
    await server.visit(ANN)
    assert people(await server.visit(BEN)) == [ANN]


async def test_a_member_visits_two_servers_at_once_and_one_changes_its_language(server):
    other = await Server(server.bench, GUILD + 1).open()
    await server.bench.db.write(servers.save_settings(GUILD, Settings(language="de")))
    await server.visit(ANN)
    await server.bench.db.write(servers.save_settings(GUILD, Settings(language="fr")))
    assert people(await other.visit(BEN, until=Drawing)) == []
    seen = await server.visit(BEN)
    assert [step.spelling.languages for step in seen if isinstance(step, Puzzle)] == [
        ("de",),
        ("fr",),
        ("fr",),
    ]
    assert [(await each.visit(BEN))[-1].season_points for each in (server, other)] == [30, 30]


async def test_a_visit_posts_nothing_and_leaves_its_channel_free(server):
    before = len(server.bench.screen.posts)
    await server.visit(ANN, until=Drawing)
    assert server.bench.engine.tables.in_channel(server.daily.channel) is None
    await server.visit(ANN)
    assert len(server.bench.screen.posts) == before


async def test_one_visit_a_day(server):
    await server.visit(ANN)
    assert [type(step) for step in await server.visit(ANN)] == [Done]
    await server.next_day()
    assert (await server.visit(ANN))[-1].summary.streak == 2


async def test_two_presses_at_once_open_one_visit_and_take_one_step(server):
    await asyncio.gather(server.visitor(ANN).begin(), server.visitor(ANN).begin())
    progress = (await server.visit(ANN, until=Reveal))[-1].progress
    await asyncio.gather(*(server.visitor(ANN).go_on(progress.game, progress.after) for _ in range(2)))
    assert [len(table.game.rounds) for table in server.bench.engine.tables.all()] == [2]


async def test_a_visit_can_be_left_for_hours_and_outlives_a_restart(server):
    left = (await server.visit(ANN, until=Puzzle))[-1]
    await server.bench.wait(10 * HOUR)
    await server.bench.restart(killed=True)
    assert (await server.visit(ANN))[0] == left


async def test_a_sketch_gets_five_guesses_a_message(server):
    await server.visit(ANN, until=Puzzle)
    for number, text in enumerate(("zork", "blip", "quux", "wobbit", "snark")):
        assert (await server.visitor(ANN).step()).guesses_left == 5 - number
        await server.visitor(ANN).player.guess(number, text)
    assert (await server.visitor(ANN).step()).progress.squares == (Square.MISSED,)
    await server.visit(BEN)
    await server.visit(CY, finding=False)
    assert (await server.visit(ANN, until=Puzzle))[-1].guesses_left == 10


async def test_the_clean_sketch_comes_only_with_the_message(server):
    key = (await server.visit(ANN, until=Puzzle))[-1].round.key
    assert await server.visitor(ANN).sketch(key, noisy=False) is None
    await server.visit(ANN, until=Reveal)
    assert await server.visitor(ANN).sketch(key, noisy=False)


async def test_sketches_with_fewest_receivers_come_first_and_then_the_oldest(server):
    for who in (ANN, BEN, CY):
        await server.visit(who)
        await server.bench.wait(60)
    assert people(await server.visit(DI)) == [CY, BEN, ANN]
    assert people(await server.visit(ED)) == [DI, CY, BEN]


async def test_among_sketches_without_a_receiver_the_oldest_comes_first(server):
    for who in (ANN, BEN):
        await server.visit(who, until=Drawing)
    for who in (BEN, ANN):
        await server.visit(who)
        await server.bench.wait(1)
    assert people(await server.visit(CY)) == [BEN, ANN]


async def test_a_sketch_has_three_receivers_even_if_more_come_at_once(server):
    await server.visit(ANN)
    await asyncio.gather(*(server.visitor(who).begin() for who in PEOPLE[1:]))
    assert [people([await server.visitor(who).step()]) for who in PEOPLE[1:]].count([ANN]) == 3


async def test_a_sketch_closes_after_three_days_and_its_artist_is_told(server):
    await server.visit(ANN)
    await server.bench.wait(3 * DAY)
    assert people(await server.visit(BEN, until=Puzzle)) == []
    await server.next_day()
    ((fate,),) = (tale.sketches for tale in (await server.visit(ANN))[0].tales)
    assert (fate.open, fate.told.round.receivers) == (False, ())
    assert not any(post.tales for post in server.posts)


async def test_each_receiver_is_a_round_of_its_own(server):
    for who in (CY, DI):
        await server.visit(who, until=Puzzle)
    await server.visit(ANN)
    await server.visit(BEN, finding=False)
    await server.visit(CY)
    await server.visit(DI, until=Drawing)
    points = [(await server.figures(who)).points for who in (ANN, BEN, CY, DI)]
    # Cy and Di find Ben's round 2, and Di finds Cy's round 1 too. Ann's own sketch was missed.
    assert points == [30, 2 * 25, 20 + 20 + 15, 20 + 20]


async def test_nobody_draws_a_round_2_that_no_recent_visitor_could_receive(server):
    await server.visit(ANN)
    assert hand(await server.visit(BEN, finding=False)).round.number == 1


async def test_a_missed_doodle_has_no_round_2(server):
    await server.visit(CY, until=Puzzle)
    assert hand(await server.visit(ANN, finding=False)).round.number == 1


async def test_a_first_sketch_gets_no_receiver_once_it_is_drawn_on_unless_nothing_comes_of_that(server):
    await server.visit(ED, until=Puzzle)
    await server.visit(ANN)
    cards = hand(await server.visit(BEN, finding=False, until=Drawing))
    assert len(cards.messages) == 2
    assert await server.visitor(BEN).sheet.first_sketch()
    assert people(await server.visit(CY, until=Puzzle)) == []
    await server.bench.wait(200)
    assert (await server.visitor(BEN).step()).summary.sketch is None
    assert people(await server.visit(DI, until=Puzzle)) == [ANN]


async def test_a_round_2_whose_first_sketch_is_forgotten_is_dealt_again(server):
    await server.visit(ED, until=Puzzle)
    await server.visit(ANN)
    await server.visit(BEN, finding=False, until=Drawing)
    await server.bench.engine.forget(ANN.id)
    seen = await server.visit(BEN)
    assert (hand(seen).round.number, bool(seen[-1].summary.sketch)) == (1, True)


async def test_the_timer_starts_at_deal_my_cards_and_sends_what_is_drawn(server):
    await server.visit(ANN, until=Drawing)
    table = server.table(ANN)
    assert server.bench.time_left(table) == 120
    await server.bench.draw(table)
    await server.bench.wait(131)
    assert people(await server.visit(BEN)) == [ANN]


async def test_a_long_outage_costs_no_drawing_time(server):
    await server.visit(ANN, until=Drawing)
    await server.bench.restart(down_for=HOUR)
    await server.bench.wait(2 * HOUR)
    await server.visitor(ANN).begin()
    assert server.bench.time_left(server.table(ANN)) == 120


async def test_one_swap_a_visit(server):
    before = hand(await server.visit(ANN, until=Drawing))
    swap = actions.Swap(by=ANN.id, round=before.round.key)
    await server.visitor(ANN).player.act(swap)
    assert hand([await server.visitor(ANN).step()]).messages != before.messages
    await refused(server.visitor(ANN).player.act(swap), Reason.NO_SWAP)


async def test_a_visitor_has_no_dealers_powers_and_counts_no_guess(server):
    await server.visit(ANN)
    key = (await server.visit(BEN, until=Puzzle))[-1].round.key
    player = server.visitor(BEN).player
    await refused(player.act(actions.TakeDown(key, by=BEN)), Reason.NOT_DEALER)
    await refused(player.act(actions.Count(0, speaker=BEN.id, by=BEN.id, round=key)), Reason.COUNTING_OFF)


async def test_the_cards_are_the_servers_and_none_is_on_the_clock(server):
    await server.visit(ANN, until=Puzzle)
    assert {card.kind for card in server.table(ANN).game.noise} == set(NoiseKind) - {NoiseKind.CLOCK}
    chosen = Settings(packs=("animals",), language="de", noise_off=QUIET.noise_off)
    await server.bench.db.write(servers.save_settings(GUILD, chosen))
    await server.visit(BEN, until=Drawing)
    animals = {card.text for card in await server.bench.engine.packs.cards(GUILD, "animals", "de")}
    for round_ in server.table(BEN).game.rounds:
        assert (round_.messages[0].text in animals, round_.noise) == (True, None)


async def test_a_server_whose_deck_is_gone_plays_the_built_in_packs(server):
    await server.bench.db.write(servers.save_settings(GUILD, Settings(packs=("deleted",))))
    assert (await server.visit(ANN))[-1].summary.sketch


async def test_feedback_tells_each_piece_of_news_once(server):
    await server.visit(ANN)
    reveal = (await server.visit(BEN, until=Reveal))[-1]
    await server.visitor(BEN).applaud(reveal.told.round.key)
    await server.visitor(BEN).applaud(reveal.told.round.key)
    await server.next_day()
    ((fate,),) = (tale.sketches for tale in (await server.visit(ANN, until=Feedback))[0].tales)
    assert (fate.found_by, fate.applause, fate.points) == ((BEN,), 1, 15)
    assert await server.visitor(ANN).sketch(fate.told.round.key, noisy=False)
    await server.visit(ANN, until=Puzzle)
    await server.next_day()
    assert isinstance((await server.visit(ANN, until=Puzzle))[0], Puzzle)


async def test_feedback_comes_again_if_the_visitor_never_went_on_from_it(server):
    await server.visit(ANN)
    await server.visit(BEN)
    await server.next_day()
    await server.visitor(ANN).begin()
    await server.next_day()
    assert (await server.visit(ANN))[0].tales[0].sketches[0].found_by == (BEN,)


@pytest.mark.parametrize(("has_visited", "first_artist"), [(False, CY), (True, BEN)])
async def test_a_newcomers_first_sketch_is_a_round_1_if_one_has_as_few_receivers(
    server, has_visited, first_artist
):
    if has_visited:
        await server.visit(DI, until=Puzzle)
        await server.next_day()
    await server.visit(CY, until=Puzzle)
    await server.visit(ANN)
    assert hand(await server.visit(BEN, finding=False, until=Drawing)).round.number == 2
    await server.visit(CY, until=Drawing)
    for who in (BEN, CY):
        await server.visit(who)
        await server.bench.wait(1)
    assert people(await server.visit(DI, until=Puzzle)) == [first_artist]


async def test_a_result_is_shared_once_however_often_share_is_pressed(server):
    await server.visit(ANN)
    post = AsyncMock(return_value=True)
    first, second = await asyncio.gather(
        *(server.visitor(ANN).share(post) for _ in "12"), return_exceptions=True
    )
    assert (first, second.reason, post.await_count) == (None, Reason.SHARED, 1)


async def test_a_result_that_a_kill_or_discord_kept_from_being_posted_can_still_be_shared(server):
    await server.visit(ANN)
    with pytest.raises(asyncio.CancelledError):
        await server.visitor(ANN).share(AsyncMock(side_effect=asyncio.CancelledError))
    await server.bench.restart(killed=True)
    await server.visitor(ANN).share(AsyncMock(return_value=False))
    await server.visitor(ANN).share(post := AsyncMock(return_value=True))
    assert post.await_args.args[0].day == 1


async def test_someone_who_has_had_their_data_deleted_gets_no_sketch_again(server):
    await server.visit(ANN)
    await server.visit(BEN)
    await server.bench.engine.forget(BEN.id)
    assert await server.figures(BEN) is None
    assert people(await server.visit(BEN)) == []
