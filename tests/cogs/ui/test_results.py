import csv
import io

import pytest
from msgspec.structs import replace

from bot.art.pictures.labels import out_of
from bot.rules.model import events
from bot.rules.model.noise_tally import noise_tallies
from bot.rules.model.views import AllHands, Board, Cause, Hand, Outcome, Presence, Said, Sealed, Story, Watch
from cogs.ui import party, results, show, tabletop
from cogs.ui.results.album_posts import NoisePage
from cogs.ui.results.spreadsheet import results_csv
from cogs.ui.text import safe
from tests.art.pictures import table_views
from tests.cogs.club import PICTURE
from tests.cogs.ui.views import SCENE, people, round_view, scores, told

LONGEST = "{:_<32}"


def sent_words(post):
    return "\n".join([post.words()["content"], *(embed.description for embed in post.embeds())])


def rows(*rounds_, in_waves=False):
    file = results_csv([Story(each.round.turn, (each,)) for each in rounds_], in_waves=in_waves)
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline="")))


def test_the_score_line_names_those_who_scored_best_first():
    card = scores([0, 15, 40, 90])
    *others, last = card.seats
    card = replace(
        card, seats=(replace(others[0], cards=2), *others[1:], replace(last, presence=Presence.LEFT))
    )
    assert results.score_line(card).endswith("card: P2 **40**, P0 **20**, P1 **15**. Most cards: 2 of 5.")
    assert "no points yet" in results.score_line(scores([0, 0, 0]))


def test_a_game_that_ends_above_its_goal_is_told_by_the_cards_that_are_held():
    card = scores([0, 0], final=True)
    card = replace(card, seats=(replace(card.seats[0], cards=6), replace(card.seats[1], cards=5)))
    assert results.score_line(card).endswith("Most cards: 6.")
    post = results.game_ended(events.GameEnded(events.Ending.CARDS, card), SCENE, None)
    assert "**P0** reached 6 cards, which ends the game." in post.content
    assert [out_of(seat.cards, 5) for seat in card.seats] == ["6", "5/5"]


def test_the_score_line_counts_a_tie_that_is_too_large_to_name():
    line = results.score_line(scores([40] + [25] * 20 + [15] * 19))
    assert "P0 **40**, 20 players on **25**." in line
    assert "/scoreboard" in line


def test_the_score_line_is_short_for_forty():
    line = results.score_line(scores(range(15, 615, 15)))
    assert "P39 **600**" in line
    assert len(line) < 200


def test_a_board_of_twenty_long_names_loses_none():
    everyone = people(20, LONGEST)
    board = Board(round_view(*everyone[:-1]), scores([0] * 20, LONGEST), everyone[0])
    post = tabletop.round_open(events.RoundOpen(board, post=1, deadline=9), SCENE, PICTURE, closed=False)
    assert all(safe(who.name) in sent_words(post) for who in everyone)
    assert "<t:9:R>" in post.content


def test_a_reveal_loses_no_sealed_guess_of_a_full_table():
    sender, receiver, *onlookers = people(20, LONGEST)
    sealed = tuple(Sealed(who, f"{who.id:x<100}", right=False) for who in onlookers)
    story = Story(1, (told(round_view(sender, receiver), sealed=sealed),))
    event = events.RoundEnded(story.rounds[0].round, Outcome.MISSED, Cause.TIME, scores([15]), story, 1)
    words = sent_words(results.round_ended(event, SCENE, PICTURE))
    assert all(guess.text in words for guess in sealed)
    assert "P0 **15**" in words


def test_a_large_final_card_is_short_under_the_winner_and_whole_in_the_album():
    card = scores(range(15, 615, 15), final=True, winners=people(40)[-1:])
    words = sent_words(results.game_ended(events.GameEnded(events.Ending.ASKED, card), SCENE, PICTURE))
    assert "**P39** wins" in words
    assert "album.md" in words
    assert words.count("\n") < 12
    (post,) = results.album(events.Album((), card, "{}"), SCENE, [])
    assert all(
        f"**{seat.person.name}**: **{seat.total}**" in post.files[0].data.decode() for seat in card.seats
    )


@pytest.mark.parametrize("pages", [0, 7, 8, 10, 17, 18, 100])
def test_the_album_of_two_hundred_turns_is_within_discords_limits(pages):
    sender, receiver = people(2, LONGEST)
    guesses = (Said(receiver, "🐳" * 100),) * 26
    turns = (round_view(sender, receiver, turn=turn, wave=1) for turn in range(1, 201))
    stories = tuple(Story(view.turn, (told(view, guesses=guesses),) * 2) for view in turns)
    page = PICTURE.ljust(900_000)
    posts = results.album(events.Album(stories, scores([0] * 40), "{}"), SCENE, [page] * pages)
    for post in posts:
        assert 1 <= len(post.files) <= 10
        assert max(len(file.data) for file in post.files) < 10 * 2**20
        assert sum(len(file.data) for file in post.files) < 25 * 2**20
        assert len(sent_words(post)) < 200
    stems = [file.name.partition(".")[0] for post in posts for file in post.files if file.alt]
    assert stems == [f"album-{number}" for number in range(1, pages + 1)]
    words, table, record = posts[-1].files[-3:]
    assert (words.name, table.name, record.name) == ("album.md", "results.csv", "game.json")
    assert words.data.count(b"drew **kite**") == table.data.count(b"kite") == 400


def test_what_the_noise_did_closes_the_album_in_pictures_and_in_words():
    stories = (table_views.story(table_views.people(4), Outcome.MISSED, Outcome.RECEIVED),)
    closing = [NoisePage(PICTURE, noise_tallies(stories))]
    (post,) = results.album(events.Album(stories, scores([0]), "{}"), SCENE, [PICTURE], closing)
    said = ["What the noise did", "Fog · Got through: 0 of 1", "Jigsaw · Got through: 1 of 1"]
    assert post.files[1].alt.splitlines() == said
    assert "\n\n".join(said) in post.files[2].data.decode()


def album_of(*rounds_, card=None):
    stories = tuple(Story(turn, (each,)) for turn, each in enumerate(rounds_, 1))
    (post,) = results.album(events.Album(stories, card or scores([0]), "{}"), SCENE, [])
    return post.content, post.files[0].data.decode()


def test_a_tie_on_no_points_has_no_trophy():
    card = scores([0] * 5, final=True, winners=people(5))
    assert "🏆" not in album_of(card=card)[1]
    assert "🏆" not in sent_words(
        results.game_ended(events.GameEnded(events.Ending.ASKED, card), SCENE, None)
    )
    assert "🏆 **P0**" in album_of(card=scores([15, 0], final=True, winners=people(1)))[1]


def test_the_album_counts_only_the_sketches_that_it_has():
    drawn = told(round_view(*people(2)))
    unsent, down = replace(drawn, outcome=Outcome.UNSENT), replace(drawn, taken_down=True)
    assert "The album: 2 sketches." in album_of(drawn, unsent, down, drawn)[0]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("R&amp;B", r"R\&amp;B"),
        (r"\&copy;", r"\\\&copy;"),
        ("$x$", r"\$x\$"),
        ("1) Bo", r"1\) Bo"),
        ("1. Bo", r"1\. Bo"),
        ("1984. Bo", r"1984\. Bo"),
        ("www.example.org", r"www\.example.org"),
    ],
)
def test_markdown_takes_what_players_wrote_as_text(text, written):
    assert f"\n{written}: no points" in album_of(card=scores([0], text))[1]


def test_a_reveal_and_a_show_say_how_many_wrong_guesses_they_leave_out():
    view = round_view(*people(2), wave=1)
    story = Story(1, (replace(told(view, more_wrong=3), wrong=(Said(view.receivers[0], "cat"),)),))
    assert results.story_text(story).endswith("❌ cat (P1), 3 more guesses")
    staged = events.RoundTold(1, story, 1, 1, 1, (1,), (), 0, (), True, False, post=1, deadline=None)
    assert show.round_told(staged, SCENE, None, closed=False).content.endswith("❌ cat, 3 more guesses")


def test_a_dealer_who_only_deals_is_shown_all_of_forty_long_hands():
    everyone = people(41, LONGEST)
    hands = [
        Hand(round_view(*everyone[n : n + 2], turn=n, wave=1), (f"first {n:_<74}", f"new {n:_<76}"))
        for n in range(40)
    ]
    watches = tuple(Watch(hand, (), (False, False), counting=True) for hand in hands)
    posts = party.all_hands("game", AllHands(watches, guessing=True))
    words = "".join(map(sent_words, posts))
    assert all(safe(message) in words for hand in hands for message in hand.messages)
    assert sum(len(menu.options) for menu in posts[0].controls) == 40


def test_only_a_partys_results_have_waves():
    (waved,), (tabletop,) = (
        rows(told(round_view(*people(2), turn=7, wave=wave)), in_waves=bool(wave)) for wave in (2, 0)
    )
    assert list(waved.items())[:3] == [("turn", "7"), ("wave", "2"), ("round", "1")]
    assert {**tabletop, "wave": "2"} == waved
    assert "wave" not in tabletop


def test_a_round_that_is_cut_short_is_no_miss_in_the_results():
    assert rows(told(round_view(*people(2)), cut_short=True))[0]["outcome"] == "cut short"


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t=1+1", "'=1+1"),
        ("\r\n@SUM(A1)", "'@SUM(A1)"),
        ("+1", "'+1"),
        ("-A1", "'-A1"),
        ("a;=A1", "a;'=A1"),
        ("1/2", "'1/2"),
        ("007", "'007"),
        ("42", "42"),
        ('piñata, "big"', 'piñata, "big"'),
    ],
)
def test_a_spreadsheet_takes_what_players_wrote_as_text(text, cell):
    sender, receiver = people(2, text)
    (row,) = rows(told(round_view(sender, receiver), text, guesses=(Said(receiver, "no"),)))
    assert row["messages"] == row["sender"] == row["receivers"] == cell
    assert row["guesses"].lstrip("'") == f"{cell}: no".lstrip("'")
    assert row["guesses"][0] not in "=+-@"
