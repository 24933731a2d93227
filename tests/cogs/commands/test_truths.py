"""What the bot says of a game is what happened, and its advice leads somewhere."""

import json

import pytest

from bot.rules.model.settings import MAX_PLAYERS
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import PICTURE, Club, click, labels, privately, reply, text_of


async def win_a_turn(club):
    scorers = [club.illustrator, *club.receivers]
    await club.draw()
    await club.win()
    return scorers


def record(club):
    return json.loads(club.document("game.json"))


async def test_scorers_who_have_left_are_not_called_nobody(discord):
    club = Club(discord, 8)
    await club.start()
    for scorer in await win_a_turn(club):
        await club.slash(scorer, "game leave")
    await club.end()
    final = text_of(club.post_saying("Final score card"))
    assert "Nobody who stayed scored" in final
    assert "Whoever has left cannot win" in final


@pytest.mark.parametrize("moment", ["drawing", "guessing"])
@pytest.mark.parametrize("by", ["the end", "leaving"])
async def test_a_round_that_is_cut_short_is_nobodys_miss(discord, moment, by):
    club = Club(discord, 10)
    await club.reach(moment)
    artist, receivers = club.illustrator, club.receivers
    for receiver in receivers if by == "leaving" else ():
        await club.slash(receiver, "game leave")
    await club.end()
    album = club.document("album.md").decode()
    assert "was cut short" in album.partition("## Turn 2")[0]
    for blame in ("missed", "sent no sketch"):
        assert not club.said(blame)
        assert blame not in album
    assert record(club)["turns"][0]["rounds"][0]["cut_short"]
    for player in (artist, receivers[0]):
        assert text_of(await club.slash(player, "stats")).count("none yet") == 2


@pytest.mark.parametrize("seat", [0, 1, 2], ids=["the dealer", "another", "who is up next"])
async def test_the_others_keep_their_rematch_when_one_is_forgotten(club, seat):
    await club.start()
    await club.end()
    gone = club.members.pop(seat)
    await click(gone, reply(await club.slash(gone, "privacy forget")), Verb.FORGET)
    assert str(gone.id) not in str(await club.discord.bot.db.read("SELECT * FROM rematches"))
    await club.press(club.members[1], Verb.REMATCH)
    await club.press(club.members[0], Verb.START)
    assert [player.person.id for player in club.game.players] == [member.id for member in club.members]
    assert club.illustrator is club.members[1 if seat < 2 else 2]


async def test_a_stale_button_that_closes_the_lobby_asks_again_before_it_ends_a_game(club):
    await club.gather()
    question = reply(await club.slash(club.dealer, "game end"))
    await club.press(club.dealer, Verb.START)
    assert labels(question) == ["Close the lobby"]
    again = reply(await click(club.dealer, question, Verb.END))
    assert club.game.phase is Phase.DRAWING
    assert "is under way" in again.content
    await click(club.dealer, again, Verb.END)
    assert club.table is None


@pytest.mark.parametrize("moment", ["guessing", "missed earlier"])
async def test_a_practice_takes_its_picture_while_a_game_needs_none(club, moment):
    await club.start()
    artist = club.illustrator
    await (club.draw() if moment == "guessing" else club.slash(club.dealer, "game skip"))
    await club.discord.wait(1)
    elsewhere = club.discord.guild.create_text_channel("elsewhere")
    await artist.slash(elsewhere, "practice")
    assert "arrives" in privately(await artist.slash(elsewhere, "sketch", picture=("a.png", PICTURE)))
    await artist.slash(elsewhere, "practice")
    await club.discord.send_by_dm(artist, "a.png", PICTURE)
    assert "arrives" in club.dms(artist)[-1].content


async def test_a_kicked_player_is_not_sent_round_in_circles(club):
    await club.start()
    pest = club.members[3]
    await club.slash(club.dealer, "game kick", player=pest)
    for command in ("game leave", "game join", "game new", "hand"):
        assert "You were removed" in privately(await club.slash(pest, command))


async def test_one_who_left_is_told_how_to_get_into_the_rematch(club):
    await club.start()
    await club.slash(leaver := club.members[3], "game leave")
    await club.end()
    assert "you can **Join** it" in privately(await club.press(leaver, Verb.REMATCH))
    await club.press(club.dealer, Verb.REMATCH)
    await club.press(leaver, Verb.JOIN)
    assert club.game.is_here(leaver.id)


async def test_old_join_and_leave_buttons_lead_to_the_game_that_is_on_now(club):
    await club.start()
    await win_a_turn(club)
    old, player = club.post_with(Verb.LEAVE), club.members[3]
    await club.end()
    assert "nothing to leave" in privately(await click(player, old, Verb.LEAVE))
    await club.press(club.dealer, Verb.REMATCH)
    await click(player, reply(await click(player, old, Verb.LEAVE)), Verb.LEAVE)
    assert club.game.player(player.id) is None
    await click(player, reply(await click(player, old, Verb.JOIN)), Verb.JOIN)
    assert club.game.is_here(player.id)


async def test_those_who_have_gone_take_up_no_seat(discord):
    club = Club(discord, members=[discord.add_member(f"P{seat}") for seat in range(MAX_PLAYERS)])
    await club.start()
    leaver, pest = club.members[-2:]
    await club.slash(leaver, "game leave")
    await club.slash(club.dealer, "game kick", player=pest)
    for name in ("New", "Newer"):
        club.members.append(discord.add_member(name))
        assert "You have a seat" in privately(await club.slash(club.members[-1], "game join"))
    assert "seats are taken" in privately(await club.slash(leaver, "game join"))
    await club.skip()
    assert "My cards" in labels(club.posts()[-1])
    assert club.posts()[-1].attachments


async def test_a_sketch_that_is_taken_down_leaves_the_private_hands_too(club):
    await club.reach("huddle")
    sketch, (first, second, *_) = club.post_with(Verb.TAKE_DOWN), club.senders
    hands = [await club.press(second, Verb.HAND), await club.press(first, Verb.PENCIL)]

    def showing_it():
        stored = [club.env.backend.get_message(club.channel.id, reply(hand).id) for hand in hands]
        return ["first-sketch" in str(message.attachments) + str(message.embeds) for message in stored]

    assert showing_it() == [True, True]
    await click(club.dealer, reply(await click(club.dealer, sketch, Verb.TAKE_DOWN)), Verb.TAKE_DOWN_SURE)
    assert showing_it() == [False, False]


async def test_the_picture_of_a_hand_does_not_stay_in_the_channel(club):
    await club.start()
    cards = club.file(club.dms(club.illustrator)[-1].attachments[0])
    posted = await club.illustrator.send(club.channel, "", attachments=[("hand.jpg", cards)])
    assert "picture of your cards" in club.dms(club.illustrator)[-1].content
    assert posted.id not in [message.id for message in club.channel.history()]


async def test_a_practice_is_held_up_only_just_after_a_round_that_got_no_sketch(club):
    await club.start()
    artist = club.illustrator
    await club.slash(artist, "practice")
    await club.slash(club.dealer, "game skip")
    await club.discord.send_by_dm(artist, "a.png", PICTURE)
    assert "That round is over" in club.dms(artist)[-1].content
    await club.discord.wait(40)
    assert "arrives" in privately(await club.slash(artist, "sketch", picture=("a.png", PICTURE)))


async def test_a_message_that_was_found_is_told_though_its_round_is_cut_short(club):
    await club.reach("guessing 2")
    found = club.messages[0]
    await club.guess(found)
    await club.end()
    assert f"found {found}, and then the round was cut short" in club.document("album.md").decode()


@pytest.mark.parametrize("moment", ["drawing", "breather"])
async def test_resuming_with_too_few_does_not_say_that_the_game_goes_on(discord, moment):
    club = Club(discord, 3)
    await club.reach(moment)
    await club.slash(club.dealer, "game pause")
    await club.slash(club.illustrator, "game leave")
    assert "No cards are dealt until 3 are playing" in privately(await club.slash(club.dealer, "game resume"))


async def test_two_players_with_one_name_are_told_apart(discord):
    sams = [discord.guild.add_member(discord.env.create_user(f"sam{n}"), nick="Sam") for n in range(3)]
    club = Club(discord, members=sams)
    await club.only_noise()
    await club.slash(club.dealer, "game new")
    assert "you are **Sam (2)**" in privately(await club.press(sams[1], Verb.JOIN))
    await club.press(sams[2], Verb.JOIN)
    await club.press(club.dealer, Verb.START)
    assert f"<@{sams[1].id}> (2), draw" in club.posts()[-1].content
    await club.draw()
    guesser = club.game.person(club.receivers[0].id).name
    assert f"**{guesser}**: zzz" in text_of(await club.guess("zzz"))
    await club.slash(club.dealer, "game skip")
    await club.end()
    for document in ("album.md", "results.csv", "game.json"):
        assert b"Sam (2)" in club.document(document)
