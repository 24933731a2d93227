"""What the channel shows of a turn and of a game's end, and what it does not repeat."""

import codecs
import csv
import io

from discord import ButtonStyle

from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import click, privately, text_of, verb_of, verbs


async def test_a_reveal_is_its_words_a_line_of_scores_and_the_picture(club):
    await club.reach("guessing")
    sender, (message,) = club.illustrator, club.messages
    await club.guess("banana")
    await club.win(breathe=False)
    reveal = club.posts()[-1]
    assert (len(reveal.attachments), reveal.embeds) == (1, [])
    assert f"drew **{message}**" in reveal.content
    assert "banana" in reveal.content
    assert f"{sender.user.global_name} **15**" in reveal.content.splitlines()[-1]


async def test_only_the_dealer_ends_the_breather_and_only_that_one(club):
    await club.reach("breather")
    reveal = club.posts()[-1]
    assert privately(await click(club.members[1], reveal, Verb.NEXT))
    assert club.game.phase is Phase.SHOW
    await click(club.dealer, reveal, Verb.NEXT)
    assert (club.game.turn, club.game.phase) == (2, Phase.DRAWING)
    await club.reach("breather")
    assert "already dealt" in privately(await click(club.dealer, reveal, Verb.NEXT))
    assert club.game.phase is Phase.SHOW


async def test_a_reveal_without_a_breather_has_no_button_to_end_it(club):
    await club.start(pace="by post")
    await club.reach("breather")
    assert verbs(club.post_saying("got it")) == [Verb.JOIN, Verb.LEAVE, Verb.REPORT]


async def test_the_post_after_a_huddle_has_no_board_and_names_the_receivers(club):
    await club.reach("drawing 2")
    post = club.posts()[-1]
    assert (post.attachments, post.embeds, verbs(post)) == ([], [], [Verb.HAND])
    assert all(receiver.user.global_name in post.content for receiver in club.receivers)


async def test_guess_stands_out_above_the_buttons_that_few_can_use(club):
    await club.reach("guessing")
    top, below = (row.children for row in club.posts()[-1].components)
    assert [verb_of(each) for each in top + below if each.style is not ButtonStyle.secondary] == [Verb.GUESS]
    assert list(map(verb_of, below)) == [Verb.COUNT, Verb.TAKE_DOWN, Verb.TAKE_BACK]


async def test_the_album_has_the_results_and_the_winner_comes_last(club):
    await club.start("Fog")
    await club.draw()
    sender, receiver, (message,) = club.illustrator, club.receivers[0], club.messages
    receivers = [member.user.global_name for member in club.receivers]
    await club.guess("=piñata")
    await club.win()
    await club.end()

    *_, album, last = club.posts()
    assert album.id == club.album().id
    assert "wins" in last.content
    assert verbs(last) == [Verb.REMATCH, Verb.OPEN_DAILY]
    assert message not in text_of(album)
    assert f"drew **{message}** through Fog" in club.document("album.md").decode()
    closing = [file for file in album.attachments if file.description][-1]
    assert closing.description.splitlines() == ["What the noise did", "Fog · Got through: 1 of 1"]

    file, guesser = club.document("results.csv"), receiver.user.global_name
    assert file.startswith(codecs.BOM_UTF8), "or Excel garbles the accents"
    first, second = csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline=""))
    assert first == {
        "turn": "1",
        "round": "1",
        "messages": message,
        "noise": "Fog",
        "sender": sender.user.global_name,
        "receivers": " | ".join(receivers),
        "outcome": "received",
        "guesses": f"{guesser}: =piñata | {guesser}: {message}",
        "found by": guesser,
    }
    assert (second["turn"], second["outcome"]) == ("2", "cut short")


async def test_the_board_that_is_left_out_after_a_huddle_comes_when_asked_for(club):
    await club.reach("drawing 2")
    assert not club.post_with(Verb.HAND).attachments
    await club.slash(club.dealer, "game board")
    await club.discord.restart(down_for=20)  # which rewrites the post
    board = club.post_with(Verb.HAND)
    assert [file.filename.partition(".")[0] for file in board.attachments] == ["board"]
    assert "two secrets" in text_of(board)
