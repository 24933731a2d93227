"""The party's requests at its largest, held to Discord's caps and schema as in test_requests.py."""

from dataclasses import replace

from bot.rules.model.settings import MAX_PARTY
from cogs.ui.controls import Verb
from tests.wire import scenes
from tests.wire.party import Party
from tests.wire.players import Habits
from tests.wire.reading import RIGHT, Moment, pinged, presses
from tests.wire.stored import all_delivered
from tests.wire.tour import PARTY_VERBS, Tour

HURRIED = {
    "bot.rules.modes.party_plan:SCORE_SECONDS": 600,  # so that a show waits for the dealer
    "bot.rules.modes.party_plan:MOST_SECONDS": 652,
    "bot.rules.modes.party_plan:BASE_SECONDS": 624,
}


async def play_until(party, moment):
    return await scenes.play(party, lambda step: step.moment is moment)


async def test_every_post_and_control_of_a_party_of_forty_fits(wire, process):
    bot = await process(hurried=HURRIED | {"bot.pacer:RATE": 10_000, "warn after": 1})
    await scenes.start(bot)
    # The longest names that Discord allows, which escaping nearly doubles.
    dealer, *players = (wire.add_user(f"P{seat:02}".ljust(32, "_")) for seat in range(1 + MAX_PARTY))
    players[-1].dms_open = False
    options = {"mode": "tabletop", "dealer_plays": False, "cards_to_win": 2}
    habits = Habits(finding=0.5, wrong_guesses=(1, 1), patience=scenes.PATIENCE)
    party = Party(wire, wire.add_channel(), [dealer, *players], habits=habits, options=options)
    tour = Tour(wire, party.channel)
    await tour.command(dealer, "settings noise", card="On the clock", dealt=False)
    await tour.press(dealer, (await play_until(party, Moment.LOBBY)).post, Verb.MODE)

    drawing = await play_until(party, Moment.ALL_DRAW)
    hand = (await party.cards(players[0], drawing)).post
    await tour.press(players[0], hand, Verb.SWAP)
    await players[0].dm.wait_for(lambda: Verb.SWAP not in presses(hand.current))
    await tour.press(dealer, drawing.post, Verb.HAND)
    warning = await party.channel.post(lambda post: set(presses(post)) == {Verb.HAND})
    assert len(pinged(warning)) == MAX_PARTY

    await play_until(party, Moment.ALL_GUESS)
    slide = await play_until(party, Moment.SLIDE)
    await play_until(party, Moment.ROUND_ENDED)
    await tour.command(dealer, "scoreboard")
    gallery = await party.channel.post(lambda post: Verb.APPLAUD_PICK in presses(post))
    for post, verb in ((slide.post, Verb.APPLAUD), (gallery, Verb.APPLAUD_PICK), (slide.post, Verb.STEER)):
        await tour.press(dealer, post, verb)
    await tour.press(dealer, slide.post, Verb.NEXT)

    guessing = await play_until(party, Moment.ALL_GUESS)
    await tour.press(players[0], guessing.post, Verb.GUESS)
    for user in players[10:14]:
        for secret in await party.secrets(await party.cards(user, guessing)):
            await tour.command(user, "guess", text=secret)
    await tour.press(players[10], await tour.press(players[10], guessing.post, Verb.SIDE), Verb.SIDE_GUESS)
    watch = await tour.press(dealer, await tour.press(dealer, guessing.post, Verb.HAND), Verb.COUNT_FOR)
    assert Verb.COUNT_SPOKEN in presses(watch)
    menu = await tour.press(dealer, guessing.post, Verb.TAKE_DOWN_MENU)
    await tour.press_for(dealer, menu, Verb.TAKE_DOWN_PICK, Verb.TAKE_DOWN_SURE)

    party.habits = replace(habits, finding=1)
    ledger = await scenes.finish(party)
    assert len(ledger.record["seats"]) == MAX_PARTY
    assert tour.verbs >= PARTY_VERBS


async def test_the_posts_of_a_party_that_goes_wrong_fit(wire, bot):
    party = await scenes.club(wire, kind=Party, cards_to_win=5, patience=scenes.PATIENCE)
    tour, (dealer, *others), guest = Tour(wire, party.channel), party.users, wire.add_user("Guest")
    drawing = await play_until(party, Moment.ALL_DRAW)
    await tour.press(guest, drawing.post, Verb.JOIN)
    for user in others:
        hand = await party.cards(user, drawing)
        assert (await tour.press(user, hand.post, Verb.UPLOAD)).content.startswith(RIGHT)
    await tour.command(dealer, "game skip")

    guessing = await scenes.next_step(party)
    counted, leaver, *_ = party.called(guessing)[::-1]
    await tour.press(counted, guessing.post, Verb.GUESS)
    for user in others:
        watch = await tour.press(user, guessing.post, Verb.HAND)
        if Verb.GIVE_UP in presses(watch) and user not in (counted, leaver):
            await tour.press(user, await tour.press(user, watch, Verb.GIVE_UP), Verb.HAND)
    await tour.command(leaver, "game leave")
    for name in ("game pause", "game resume", "game skip"):
        await tour.command(dealer, name)

    slide = await party.channel.post(lambda post: Verb.NEXT in presses(post))
    menu = await tour.press(dealer, slide, Verb.TAKE_DOWN_MENU)
    question = await tour.press_for(dealer, menu, Verb.TAKE_DOWN_PICK, Verb.TAKE_DOWN_SURE)
    await tour.press(dealer, question, Verb.TAKE_DOWN_SURE)
    await tour.press(dealer, await tour.command(dealer, "game end"), Verb.END)
    await party.channel.post(lambda post: Verb.REMATCH in presses(post))


async def test_a_show_that_is_stepped_fast_and_cut_short_waits_for_the_channels_limit(wire, process):
    bot = await process(hurried=HURRIED)
    await scenes.start(bot)
    party = await scenes.club(wire, kind=Party, cards_to_win=5, patience=scenes.PATIENCE)
    party.habits = replace(party.habits, typing=0)
    tour, dealer = Tour(wire, party.channel), party.users[0]
    await play_until(party, Moment.ALL_GUESS)
    await all_delivered(bot.database)
    wire.settings.rate_limits, before = True, len(party.channel.posts)
    slide = await play_until(party, Moment.SLIDE)
    for step in "⏭⏭⏮⏮" * 3:
        await wire.press(dealer, slide.post, step).acknowledged()
    await tour.press(dealer, slide.post, Verb.NEXT)
    await play_until(party, Moment.ALL_DRAW)
    assert len(party.channel.posts) - before > 5
    assert not wire.stats.rate_limited
