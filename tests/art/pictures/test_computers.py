"""A computer is marked wherever a picture names it, and nobody else is."""

import re
from itertools import cycle
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from bot.art.picture import Sketch
from bot.art.pictures.album import draw_album_page
from bot.art.pictures.board import draw_board
from bot.art.pictures.gallery import draw_gallery
from bot.art.pictures.hand import draw_hand
from bot.art.pictures.party_album import draw_party_page
from bot.art.pictures.reveal import draw_reveal
from bot.art.pictures.score_card import draw_score_card
from bot.art.toolkit import icons
from bot.rules.model.computers import COMPUTERS, MARK
from bot.rules.model.views import Hand, Outcome, Person, Said, Story
from tests.art.lettering_log import read
from tests.art.pictures import table_views as views

NAMES = [computer.username for computer in COMPUTERS]
FACES = {name.lower() for name in NAMES}
TABLES = {
    "2 of 3": (COMPUTERS[0], *views.people(1), COMPUTERS[1]),
    "8 of 9": (*COMPUTERS, *views.people(1)),
    "8 of 20": (*COMPUTERS, *views.people(12)),
}
SKETCH = Sketch(views.flat("white"), views.flat("silver"))


def turn(players):
    """Round 1 goes to a group, where there are enough players for one."""
    first, second = views.story(players, Outcome.MISSED, Outcome.RECEIVED).rounds
    group = players[1 : min(4, len(players) - 1)]
    wrong = tuple(Said(by, said.text) for by, said in zip(cycle(group), first.wrong))
    return Story(4, (replace(first, round=replace(first.round, receivers=group), wrong=wrong), second))


def party(players, turns):
    rings = (players[n % len(players) :] + players for n in range(turns))
    stories = [views.party_story(r, Outcome.MISSED, Outcome.RECEIVED, turn=n) for n, r in enumerate(rings)]
    return stories, {(story.turn, number): SKETCH for story in stories for number in (1, 2)}


def final(players):
    return replace(views.score_card(players, final=True), winners=players[:3])


def board(players, **options):
    dealer = next(person for person in reversed(players) if not person.computer)
    return draw_board(replace(views.board(players, **options), dealer=dealer))


WITH_PIECES = {
    "board": lambda ps: board(ps, receivers=2),
    "board of round 2": lambda ps: board(ps, number=2),
    "hand": lambda ps: draw_hand(Hand(views.round_view(ps, receivers=4), ("kite",))),
    "score card": lambda ps: draw_score_card(views.score_card(ps)),
    "final scores": lambda ps: draw_score_card(final(ps)),
    "reveal": lambda ps: draw_reveal(turn(ps), {1: SKETCH, 2: SKETCH}),
    "album": lambda ps: draw_album_page([turn(ps)], {(4, 1): SKETCH}, page=1, pages=1, scores=final(ps)),
    "party album": lambda ps: draw_party_page(*party(ps, 6), page=1, pages=1, scores=final(ps)),
    "full party album": lambda ps: draw_party_page(*party(ps, 20), page=1, pages=1, scores=final(ps)),
}
PICTURES = {**WITH_PIECES, "gallery": lambda ps: draw_gallery(*party(ps, 4))}


def seen(kind, players):
    """What the picture says, and which robots' faces it has."""
    with patch.object(icons, "icon", wraps=icons.icon) as drawn:
        picture = read(PICTURES[kind], players)
    return picture.prose, FACES & {call.args[0] for call in drawn.call_args_list}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("kind", PICTURES)
def test_a_computer_is_named_whole_and_with_its_mark(kind, table):
    prose, faces = seen(kind, TABLES[table])
    marked = re.findall(rf"{MARK}(\w*)", prose)
    assert marked
    assert marked == re.findall("|".join(NAMES), prose)
    assert bool(faces) == (kind in WITH_PIECES)


@pytest.mark.parametrize(
    ("kind", "people", "computers"),
    [("board", 1, 2), ("board", 3, 8), ("score card", 1, 2), ("score card", 1, 8), ("score card", 32, 8)],
)
def test_every_computer_at_the_table_shows_its_face(kind, people, computers):
    # People sit first, since a crowded board shows a sender's or receiver's role in place of the piece.
    faces = seen(kind, (*views.people(people), *COMPUTERS[:computers]))[1]
    assert faces == {name.lower() for name in NAMES[:computers]}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_person_with_a_computers_name_gets_neither_its_mark_nor_its_face(kind):
    namesakes = tuple(Person(-each.id, each.name, each.username) for each in COMPUTERS)
    prose, faces = seen(kind, namesakes)
    assert "Blip" in prose
    assert MARK not in prose
    assert not faces


def test_a_person_who_draws_for_a_computer_too_is_the_illustrator():
    ana, ben = views.people(2)
    picture = read(draw_board, views.board((COMPUTERS[0], ana, COMPUTERS[1], ben), number=2))
    for name, role in (("Ana", "Illustrator"), (f"{MARK}Blip", "Sender")):
        named, label = picture.where(name), picture.where(role)
        assert 0 <= label.x - named.x < 50
        assert 0 < label.y - named.y < 50
