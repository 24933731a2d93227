"""Words that the bot must not repeat, from the command to the album."""

import pytest

from bot.art.pictures.reveal import draw_round
from bot.rules.model import actions
from cogs.ui.controls import Verb
from tests.cogs.club import click, labels, privately, reply, text_of
from tests.cogs.party.guests import Guests

AUTOMOD = 200000


def all_posted(club):
    """The words, alt texts and documents of all that the bot has posted in the channel."""
    files = [file for post in club.posts() for file in post.attachments]
    documents = (club.file(file).decode() for file in files if not file.description)
    return "\n".join([*map(text_of, club.posts()), *(file.description or "" for file in files), *documents])


def refuse_next(club, times=1):
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=400, code=AUTOMOD, times=times)


async def test_a_guess_is_answered_in_private_and_a_new_word_holds_in_the_running_game(club, manager):
    await club.start(cards_to_win=1)
    await club.draw()
    guesser = club.receivers[0]
    assert "shit" in privately(await club.slash(guesser, "guess", text="shit"))
    await club.slash(club.onlooker, "guess", text="a turnip")
    await club.slash(manager, "moderation add-words", words="turnip")
    assert "do not repeat" in privately(await club.guess("turnips"))
    await club.guess("a swede")
    await club.win()
    assert "a swede" in club.document("results.csv").decode()
    assert not [word for word in ("shit", "turnip") if word in all_posted(club)]


async def test_unfit_talk_is_refused_with_the_reason(club):
    await club.reach("huddle")
    talker, listener, *_ = club.senders
    await talker.send_dm("draw some shit")
    assert "nobody got it" in club.dms(talker)[-1].content
    assert "shit" not in "".join(map(text_of, club.dms(listener)))


async def test_guesses_that_automod_refuses_in_the_last_reveal_are_in_no_later_post_or_file(club):
    await club.start(cards_to_win=1)
    await club.draw()
    guesser, (message,) = club.receivers[0], club.messages
    await guesser.send(club.channel, "a turnip")
    refuse_next(club)
    await guesser.send(club.channel, message)
    assert club.post_saying("got it").attachments
    assert message in club.document("results.csv").decode()
    assert "turnip" not in all_posted(club)


@pytest.mark.parametrize("request_", ["POST", "PATCH"])
async def test_a_shows_post_that_automod_refuses_is_drawn_without_its_guesses(discord, monkeypatch, request_):
    guests, lettered = Guests(discord, 3), []
    await guests.go_to("guessing")
    for member in guests.awaited:
        await guests.slash(member, "guess", text="a turnip")
    *first, last = guests.awaited
    for member in first:
        await guests.get_it(member)
    run = discord.bot.pools.pictures.run

    async def noting(draw, *details, **options):
        if draw is draw_round:
            lettered.append([said.text for said in details[1].wrong])
        return await run(draw, *details, **options)

    monkeypatch.setattr(discord.bot.pools.pictures, "run", noting)
    if request_ == "POST":
        refuse_next(guests)
    await guests.get_it(last)
    post = guests.posts()[-1]
    if request_ == "PATCH":
        guests.env.inject_error("PATCH", f"/channels/*/messages/{post.id}", status=400, code=AUTOMOD)
    while not lettered:
        await discord.wait(2)
    assert lettered[-1] == []
    (shown,) = (each for each in guests.posts() if each.id == post.id)
    assert shown.attachments[0].filename.startswith("show-")
    assert "turnip" not in all_posted(guests) + str(labels(shown))


async def test_a_post_that_is_refused_for_a_name_keeps_only_a_bare_sketch(club):
    await club.start()
    artist = club.illustrator.user.name.title()
    refuse_next(club)
    await club.draw()
    (sketch,) = club.post_saying("AutoMod").attachments
    assert artist not in sketch.description
    refuse_next(club, times=1)
    await club.receivers[0].send(club.channel, club.messages[0])
    assert "AutoMod" in club.posts()[-1].content
    assert not club.posts()[-1].attachments


async def test_an_album_that_automod_refuses_goes_to_the_dealer(club):
    await club.start()
    question = reply(await club.slash(club.dealer, "game end"))
    refuse_next(club)
    await click(club.dealer, question, Verb.END)
    assert "game.json" in [file.filename for file in club.dms(club.dealer)[-1].attachments]


async def test_a_guess_whose_echo_automod_refuses_is_not_repeated_later(club):
    await club.start(cards_to_win=1)
    await club.draw()
    club.env.inject_error("POST", "/interactions/*/callback", status=400, code=AUTOMOD)
    privately(await club.slash(club.receivers[0], "guess", text="a turnip"))
    assert len(club.game.rounds[0].guesses) == 1
    await club.win()
    assert "turnip" not in all_posted(club)


async def test_a_sketch_is_taken_down_although_automod_refuses_the_edit(club):
    await club.reach("guessing")
    sketch = club.post_with(Verb.GUESS)
    path = f"/channels/{club.channel.id}/messages/{sketch.id}"
    club.env.inject_error("PATCH", path, status=400, code=AUTOMOD)
    await club.table.act(actions.TakeDown(club.game.rounds[0].key, by=club.game.dealer))
    await club.env.settle()
    edited = club.env.backend.get_message(club.channel.id, sketch.id)
    assert not edited.attachments
