"""The requests for reports, voids and albums, held to Discord's caps and schema as in test_requests.py."""

from dataclasses import replace

from cogs.ui.controls import Verb
from tests.wire import scenes
from tests.wire.reading import Moment, presses
from tests.wire.standin.watch import until
from tests.wire.stored import all_delivered, stored_games
from tests.wire.tour import REVIEW_VERBS, Tour


async def test_every_control_of_a_report_fits(wire, bot):
    club = await scenes.club(wire, cards_to_win=3)
    tour, dealer, guest = Tour(wire, club.channel), club.users[0], wire.add_user("Guest")

    async def open_report(after=None):
        return await dealer.dm.post(lambda post: Verb.UPHOLD in presses(post), after=after)

    async def cleared():
        """Until a moment after its last post, the game itself answers these buttons."""
        await until(lambda: not stored_games(bot.database))

    sketch, receiver, _ = await scenes.guessing(club)
    await tour.press(guest, await tour.press(guest, sketch.post, Verb.REPORT), Verb.REPORT_SURE)
    await wire.wait_for(lambda: Verb.LOOK in presses(sketch.post.current))
    await tour.press(receiver, sketch.post.current, Verb.LOOK)
    report = await open_report()
    await tour.press(dealer, report, Verb.LET_THROUGH)
    await wire.wait_for(lambda: not presses(report))

    await scenes.reach(club, Moment.DRAWING)  # round 2, so that the reveal has two sketches to choose from
    await scenes.reach(club, Moment.GUESSING)
    club.habits = replace(club.habits, finding=1)
    reveal = await scenes.play(club, lambda step: step.moment is Moment.ROUND_ENDED)
    await all_delivered(bot.database)  # Report reads from the database which sketches a post shows.
    onlooker = wire.add_user("Onlooker")
    picker = await tour.press(onlooker, reveal.post, Verb.REPORT)
    await tour.press(onlooker, await tour.press(onlooker, picker, Verb.REPORT_PICK), Verb.REPORT_SURE)

    await scenes.play(club)
    album = await club.channel.post(lambda post: "album.md" in post.content)
    await cleared()
    question = await tour.press(dealer, album, Verb.TAKE_DOWN)
    await tour.press(dealer, await tour.press(dealer, question, Verb.VOID_PICK), Verb.VOID)
    await club.channel.post(lambda post: "corrects the game's result" in post.content)
    await cleared()
    await tour.press(dealer, await tour.press(dealer, album, Verb.TAKE_DOWN), Verb.ALBUM_DOWN)
    await wire.wait_for(lambda: album.deleted)
    question = await tour.press(guest, sketch.post.current, Verb.REPORT)
    await tour.press(guest, question, Verb.REPORT_SURE)
    report = await open_report(after=question)
    for verb in (Verb.UPHOLD, Verb.KICK):
        await tour.press(dealer, report, verb)
    assert tour.verbs >= REVIEW_VERBS
