"""Guessing by button, by command and by typing, and what a sender may count."""

import pytest

from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import answers, click, controls, labels, privately, reply, text_of


async def test_a_guess_is_echoed_for_all_through_its_own_interaction(club):
    await club.reach("guessing")
    requests = len(club.env.http_requests)
    (echo,) = answers(await club.guess("zzz"))
    assert (echo.content, echo.ephemeral) == (f"❌ **{club.receivers[0].name.title()}**: zzz", False)
    assert all(r.path.startswith(("/interactions/", "/webhooks/")) for r in club.env.http_requests[requests:])
    await club.slash(club.receivers[0], "guess", text=club.messages[0].upper() + "!")
    assert club.said("got it") == 1


async def test_the_sketchs_post_says_how_many_words_the_message_has(club, manager):
    await club.slash(manager, "deck add", name="long", words=", ".join(f"big red {n}" for n in range(20)))
    await club.start(packs="long")
    await club.draw()
    assert "**3 words**" in club.posts()[-1].content


async def test_close_is_told_only_to_the_guesser(club):
    await club.reach("guessing")
    near, receiver = f"purple {club.messages[0]}", club.receivers[0]
    echo, hint = answers(await club.guess(near))
    assert (echo.content[0], hint.ephemeral, "Close" in hint.content) == ("❌", True, True)
    await receiver.send(club.channel, near)
    assert [str(reaction) for reaction in club.channel.last_message.reactions] == ["❌"]
    assert "close" in club.dms(receiver)[-1].content
    assert not club.said("lose!")


async def test_typed_guesses_count_for_receivers_only(club):
    await club.reach("guessing")
    await club.onlooker.send(club.channel, club.messages[0])
    await club.receivers[0].send(club.channel, "la " * 100)
    assert (club.game.rounds[-1].guesses, club.channel.last_message.reactions) == ((), [])
    typed = await club.receivers[0].send(club.channel, club.messages[0])
    await club.breathe()
    assert club.game.turn == 2
    assert [str(r) for m in club.channel.history() if m.id == typed.id for r in m.reactions] == ["✅"]


@pytest.mark.parametrize("dms_open", [True, False])
async def test_a_receiver_who_types_in_a_pause_is_told_once_in_each_pause(club, dms_open):
    await club.reach("guessing")
    receiver = club.receivers[0]
    if not dms_open:
        club.close_dms(receiver)

    answered = []

    def told():
        private = [each for result in answered for each in result.followups]
        return sum("nothing that you type" in m.content for m in [*club.dms(receiver), *private])

    for pauses in (1, 2):
        await club.slash(club.dealer, "game pause")
        answered.append(await club.slash(receiver, "scoreboard"))
        await club.onlooker.send(club.channel, "back soon")
        assert told() == pauses - 1
        for _ in range(20):
            await receiver.send(club.channel, club.messages[0])
        assert told() == pauses
        await club.slash(club.dealer, "game resume")
        await club.discord.wait(1)
    await club.discord.restart()
    assert club.game.rounds[-1].guesses == ()
    await receiver.send(club.channel, club.messages[0])
    await club.breathe()
    assert club.game.turn == 2


@pytest.mark.offline(message_content=False)
async def test_without_the_intent_typing_is_neither_offered_nor_read(club):
    await club.reach("guessing")
    assert "Type" not in club.posts()[-1].content
    await club.receivers[0].send(club.channel, club.messages[0])
    assert club.game.phase is Phase.GUESSING


async def test_with_three_guesses_the_post_says_so_and_typed_chat_does_not_count(club):
    await club.start("Three guesses")
    await club.draw()
    assert "Typed chat does not count" in club.posts()[-1].content
    for _ in range(2):
        await club.receivers[0].send(club.channel, club.messages[0])
    assert ["Press **Guess**" in dm.content for dm in club.dms(club.receivers[0])] == [True]
    assert "2 guesses left" in text_of(await club.guess("zzz"))
    await club.guess("yyy")
    await club.guess("xxx")
    assert club.said("The guesses ran out") == 1


async def test_finding_one_of_two_messages_says_so(club):
    await club.reach("guessing 2")
    assert "one of the two" in text_of(await club.guess(club.messages[1]))
    assert "already found" in text_of(await club.guess(club.messages[1]))


async def test_typing_one_of_two_messages_says_so_too(club):
    await club.reach("guessing 2")
    await club.receivers[0].send(club.channel, club.messages[0])
    assert "one of the two" in club.posts()[-1].content


async def test_anyone_watching_may_leave_a_sealed_guess_which_is_opened_with_the_reveal(club):
    await club.reach("guessing")
    passer_by = club.discord.add_member("Zed")
    assert "sealed" in privately(await club.guess("a teapot?", passer_by))
    assert "one sealed guess" in privately(await club.press(passer_by, Verb.GUESS))
    assert "seen the message" in privately(await club.press(club.illustrator, Verb.GUESS))
    assert not club.said("teapot")
    await club.win()
    assert "a teapot? (Zed)" in text_of(club.post_saying("got it"))


async def test_a_sender_counts_a_guess_from_the_hand(club):
    await club.start(pace="by post")
    await club.reach("guessing")
    artist = club.illustrator
    await club.guess("settee")
    hand = next(dm for dm in club.dms(artist) if "Count a guess" in labels(dm))
    menus = reply(await click(artist.user, hand, Verb.COUNT))
    typed = controls(menus)[0]
    assert typed.options[0].label.endswith("settee")
    await artist.user.select(menus, [typed.options[0].value], custom_id=typed.custom_id)
    assert club.said("**Bo** counts") == club.said("got it") == 1


async def test_a_sender_counts_what_was_said_aloud_without_giving_the_other_message_away(club):
    await club.reach("guessing 2")
    artist = club.illustrator
    assert "for the senders" in privately(await club.press(club.receivers[0], Verb.COUNT))
    menus = reply(await club.press(artist, Verb.COUNT))
    spoken = controls(menus)[1]
    await artist.select(menus, [spoken.options[0].value], custom_id=spoken.custom_id)
    assert "said aloud" in club.posts()[-1].content
    assert club.game.rounds[-1].finders == (None, club.receivers[0].id)


async def test_with_counting_off_there_is_no_button_for_it(club, manager):
    await club.slash(manager, "settings counting", allowed=False)
    await club.start(pace="by post")
    await club.reach("guessing")
    assert not any("Count a guess" in labels(m) for m in [*club.posts(), *club.dms(club.illustrator)])


async def test_a_flood_of_guesses_is_slowed_down_for_that_player_alone(club):
    await club.reach("guessing")
    for number in range(15):
        await club.slash(club.receivers[0], "guess", text=f"no {number}")
    assert "Wait a few seconds" in privately(await club.guess(club.messages[0]))
    assert "sealed" in privately(await club.guess("cat", club.onlooker))
    await club.discord.wait(1)
    await club.win()
    assert club.game.turn == 2


async def test_the_scoreboard_is_shown_in_private(club):
    assert "no game" in privately(await club.slash(club.dealer, "scoreboard"))
    await club.reach("guessing")
    await club.win()
    scores = await club.slash(club.dealer, "scoreboard")
    assert "**Bo**: **15**" in privately(scores)
    assert reply(scores).attachments


async def test_the_other_half_of_a_half_right_guess_can_be_counted(club):
    await club.reach("guessing 2")
    await club.guess(f"{club.messages[0]} and settee")
    menus = reply(await club.press(club.illustrator, Verb.COUNT))
    typed = controls(menus)[0]
    await club.illustrator.select(menus, [typed.options[0].value], custom_id=typed.custom_id)
    assert club.said("both cards") == 1


async def test_a_guess_whose_echo_discord_refuses_counts_and_the_guesser_is_told(club):
    await club.reach("guessing")
    club.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert "it counts" in privately(await club.slash(club.receivers[0], "guess", text=club.messages[0]))
    await club.breathe()
    assert club.game.turn == 2
