"""The requests for reports, voids and albums, held to Discord's caps and schema as in test_requests.py."""

import asyncio
from dataclasses import replace

from cogs.ui.controls import Verb
from tests.wire import scenes
from tests.wire.reading import Moment, presses
from tests.wire.stored import query
from tests.wire.tour import REVIEW_VERBS, Tour


async def test_every_control_of_a_report_fits(wire, process):
    bot = await process()
    await scenes.start(bot)
    club = await scenes.club(wire, cards_to_win=3)
    tour, dealer, guest = Tour(wire, club.channel), club.users[0], wire.add_user("Guest")

    async def open_report():
        return await dealer.dm.post(lambda post: Verb.UPHOLD in presses(post))

    sketch, receiver, _ = await scenes.guessing(club)
    await tour.press(guest, await tour.press(guest, sketch.post, Verb.REPORT), Verb.REPORT_SURE)
    await wire.wait_for(lambda: Verb.LOOK in presses(sketch.post.current))
    await tour.press(receiver, sketch.post.current, Verb.LOOK)
    report = await open_report()
    await tour.press(dealer, report, Verb.LET_THROUGH)
    await wire.wait_for(lambda: not presses(report))

    await scenes.reach(club, Moment.DRAWING)  # round 2, so that the reveal has two sketches to choose from
    second = await scenes.reach(club, Moment.GUESSING)
    club.habits = replace(club.habits, finding=1)
    await club.play(under_way=True, until=lambda step: step.moment is Moment.ROUND_ENDED)
    # The bot closes this post only once it has stored the reveal, which Report reads.
    await wire.wait_for(lambda: Verb.GUESS not in presses(second.post.current))
    onlooker = wire.add_user("Onlooker")
    picker = await tour.press(onlooker, club.ledger.steps[-1].post, Verb.REPORT)
    await tour.press(onlooker, await tour.press(onlooker, picker, Verb.REPORT_PICK), Verb.REPORT_SURE)

    await club.play(under_way=True)
    album = await club.channel.post(lambda post: "album.md" in post.content)
    while query(bot.database, "SELECT 1 FROM games"):  # noqa: ASYNC110
        await asyncio.sleep(0.05)  # The game is cleared a moment after its last post.
    question = await tour.press(dealer, album, Verb.TAKE_DOWN)
    await tour.press(dealer, await tour.press(dealer, question, Verb.VOID_PICK), Verb.VOID)
    await club.channel.post(lambda post: "corrects the game's result" in post.content)
    await tour.press(dealer, await tour.press(dealer, album, Verb.TAKE_DOWN), Verb.ALBUM_DOWN)
    await wire.wait_for(lambda: album.deleted)
    await tour.press(guest, await tour.press(guest, sketch.post.current, Verb.REPORT), Verb.REPORT_SURE)
    report = await open_report()
    for verb in (Verb.UPHOLD, Verb.KICK):
        await tour.press(dealer, report, verb)
    assert tour.verbs >= REVIEW_VERBS
    assert wire.violations == []
