"""The show, side guesses, applause and the awards, in Discord alone."""

from bot.rules.model.show_views import BeatKind
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import click, controls, deadline, labels, privately, reply, verbs


async def tap(member, message, label):
    button = next(control for control in controls(message) if label in getattr(control, "label", ""))
    return await member.click(message, custom_id=button.custom_id)


def as_it_is(guests, message):
    return guests.env.backend.get_message(guests.channel.id, message.id)


def on_stage(guests):
    return guests.game.round(guests.game.party.beat.round)


async def test_a_rounds_post_keeps_its_message_in_a_spoiler_until_the_show_comes_to_it(guests):
    await guests.go_to("show")
    post, message = guests.posts()[-1], on_stage(guests).messages[0].text
    assert f"||{message}||" in post.content
    assert [file.filename.split("-")[0] for file in post.attachments] == ["received"]
    while guests.game.party.beat.kind is not BeatKind.MESSAGE:
        assert "||" in guests.posts()[-1].content
        await guests.discord.wait(1)
    revealed = guests.posts()[-1]
    assert (revealed.id, "||" in revealed.content) == (post.id, False)
    assert f"**{message}**" in revealed.content
    assert [file.filename.split("-")[0] for file in revealed.attachments] == ["show"]


async def test_the_dealer_holds_and_steps_the_show_from_the_channel(guests):
    await guests.go_to("show")
    assert "Only the dealer" in privately(await tap(guests.members[1], guests.posts()[-1], "Hold"))
    await tap(guests.dealer, guests.posts()[-1], "Hold")
    posts = len(guests.posts())
    await guests.discord.wait(100)
    await guests.discord.restart(down_for=2)
    assert (len(guests.posts()), guests.game.party.at) == (posts, 0)
    assert deadline(guests.posts()[-1])
    await tap(guests.dealer, guests.posts()[-1], "⏭")
    assert "||" not in guests.posts()[-1].content
    await tap(guests.dealer, guests.posts()[-1], "⏭")
    assert [bool(deadline(post)) for post in guests.posts()[posts - 1 :]] == [False, True]
    await tap(guests.dealer, guests.posts()[-1], "Go on")
    assert not deadline(guests.posts()[-1])
    await guests.discord.wait(50)
    assert guests.game.phase is Phase.DRAWING


async def test_one_tap_applauds_and_the_button_counts_it(guests):
    await guests.go_to("show")
    artist = guests.member(on_stage(guests).senders[0])
    one, other, *_ = (member for member in guests.members if member is not artist)
    assert "your own" in privately(await tap(artist, guests.posts()[-1], "Applaud"))
    before = labels(guests.posts()[-1])
    for member in (one, other, one):
        await tap(member, guests.posts()[-1], "Applaud")
    assert labels(guests.posts()[-1]) == ["👏 Applaud · 2", *before[1:]]
    await guests.discord.wait(6)
    assert "||" not in guests.posts()[-1].content
    assert labels(guests.posts()[-1])[0] == "👏 Applaud · 2"


async def test_a_side_guess_made_in_discord_is_told_in_the_show_and_can_win_an_award(guests):
    await guests.go_to("guessing")
    ada = guests.dealer
    assert "your own sketch first" in privately(await guests.press(ada, Verb.SIDE))
    await guests.get_it(ada)
    nothing = reply(await guests.press(ada, Verb.SIDE))
    finder = next(m for m in guests.awaited if ada.id not in guests.sent_to(m).senders)
    won, posts = guests.sent_to(finder), len(guests.posts())
    await guests.get_it(finder)
    side = reply(await click(ada, nothing, Verb.SIDE))
    for text in ("qxz *potato*", won.messages[0].text):
        side = reply(await ada.submit_modal(await click(ada, side, Verb.SIDE_GUESS), {"text": text}))
    assert side.ephemeral
    assert "You got it!" in side.content
    assert (Verb.SIDE_GUESS in verbs(side), len(as_it_is(guests, side).attachments)) == (False, 1)
    await click(ada, side, Verb.APPLAUD)
    assert len(guests.posts()) == posts

    await guests.all_guess()
    await guests.next_wave()
    told = guests.post_saying("qxz \\*potato\\* (Ada)")
    assert "**Ada** also got it" in told.content
    await tap(finder, told, "potato")
    await click(ada, reply(await guests.slash(ada, "game end")), Verb.END)
    awards = guests.posts()[-2]
    assert f"**Best sketch:** **{won.messages[0].text}**" in awards.content
    assert "**Best wrong guess:** **Ada** took" in awards.content
    assert "**Sharpest eye:** **Ada**, with 2 messages" in awards.content
    assert guests.file(awards.attachments[0]).startswith(b"GIF")


async def test_the_turns_that_are_cut_short_are_applauded_from_their_gallery(guests):
    await guests.go_to("guessing")
    ada, bo = guests.members[:2]
    await guests.slash(bo, "guess", text="qxz")
    key, guess = guests.sent_to(bo).key, guests.sent_to(bo).guesses[0].id
    await guests.all_guess()
    await guests.press(ada, Verb.NEXT)
    gallery = guests.post_with(Verb.APPLAUD_PICK)
    for member, value in ((bo, key), (ada, f"{key}:{guess}")):
        assert "1 player applauded" in privately(
            await guests.choose(member, gallery, Verb.APPLAUD_PICK, value)
        )
    assert [clap.guess for clap in guests.game.round(key).applause] == [None, guess]
