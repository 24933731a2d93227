"""Typed guesses that are edited, and those that are close."""

from simcord.backend.serializers import message_payload

from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.party.guests import Guests


async def edit(club, message, text):
    await club.env.advance_time(1)
    club.env.backend.edit_message(message.channel.id, message.id, {"content": text})
    await club.env.settle()


async def unfurl(club, message):
    """Discord announces the message again, with the time of its last edit as it was."""
    backend = club.env.backend
    stored = backend.get_message(message.channel.id, message.id)
    backend.emit("MESSAGE_UPDATE", dict(message_payload(backend, stored)))
    await club.env.settle()


def guesses(round_):
    return [guess.text for guess in round_.guesses]


async def test_a_guess_that_is_edited_into_the_answer_wins_and_changes_its_mark(club):
    await club.reach("guessing")
    typed = await club.receivers[0].send(club.channel, "zzz")
    await edit(club, typed, club.messages[0])
    assert club.said("got it") == 1
    assert [str(r) for m in club.channel.history() if m.id == typed.id for r in m.reactions] == ["✅"]


async def test_an_edit_counts_by_when_it_was_made(club):
    await club.start()
    chat = await club.receivers[0].send(club.channel, "hello")
    await edit(club, chat, club.messages[0])
    await club.discord.restart()
    await club.env.advance_time(1)
    await club.draw()
    await unfurl(club, chat)
    assert guesses(club.game.rounds[-1]) == []
    await edit(club, chat, "zzz")
    assert guesses(club.game.rounds[-1]) == ["zzz"]


async def test_under_three_guesses_an_edit_in_the_channel_is_chat(club):
    await club.start("Three guesses")
    await club.draw()
    await edit(club, await club.receivers[0].send(club.channel, "zzz"), club.messages[0])
    assert (club.game.phase, guesses(club.game.rounds[-1])) == (Phase.GUESSING, [])


async def test_under_three_guesses_an_edit_by_dm_uses_one_and_an_unfurled_link_none(discord):
    guests = Guests(discord, 3)
    await guests.go_to("guessing", "Three guesses")
    ada = guests.dealer
    typed = await ada.send_dm("zzz")
    await unfurl(guests, typed)
    await edit(guests, typed, "yyy")
    await unfurl(guests, typed)
    assert "1 guess left" in guests.dms(ada)[-1].content
    await edit(guests, typed, guests.answers_for(ada)[0])
    assert "You got it" in guests.dms(ada)[-1].content
    told = len(guests.dms(ada))
    await edit(guests, typed, "tidied up")
    assert len(guests.dms(ada)) == told


async def type_a_close_guess(club):
    receiver, near = club.receivers[0], f"purple {club.messages[-1]}"
    club.close_dms(receiver)
    await receiver.send(club.channel, near)
    return near


async def test_with_closed_dms_close_is_told_privately_through_the_latest_press(club):
    await club.reach("guessing")
    pressed = await club.slash(club.receivers[0], "scoreboard")
    await type_a_close_guess(club)
    (told,) = pressed.followups
    assert ("is close" in told.content, told.ephemeral, club.said("close!")) == (True, True, 0)


async def test_a_command_whose_answer_was_lost_is_not_followed_up_since_that_could_be_public(club):
    await club.reach("guessing")
    club.env.inject_error("POST", "/interactions/*", status=503, times=1)
    await club.slash(club.receivers[0], "rules")
    before = len(club.env.http_requests)
    await type_a_close_guess(club)
    requests = [str(request) for request in club.env.http_requests[before:]]
    assert requests
    assert not any("/webhooks/" in request for request in requests)


async def test_with_no_private_way_close_waits_behind_guess_in_round_1(club):
    await club.reach("guessing")
    await club.discord.restart()
    posts = len(club.posts())
    near = await type_a_close_guess(club)
    assert len(club.posts()) == posts
    assert f"Close: “{near}”" in str((await club.press(club.receivers[0], Verb.GUESS)).modal)
    assert near not in str((await club.press(club.onlooker, Verb.GUESS)).modal)


async def test_with_no_private_way_close_is_said_aloud_in_round_2(club):
    await club.reach("guessing 2")
    await club.discord.restart()
    await type_a_close_guess(club)
    assert club.posts()[-1].content == "Close!"
