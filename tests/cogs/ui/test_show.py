"""A show's posts, from the event and the stored sketches to what Discord is handed."""

import re
from io import BytesIO
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.rules.model import events
from bot.rules.model.show_views import Applause, Quip
from bot.rules.model.views import Outcome, Person, Said, Story
from bot.store import sketches
from cogs.transport.renderer import Renderer
from cogs.ui.post import MAX_CONTENT, MAX_DESCRIPTION, MAX_EMBEDS_TEXT
from tests.art.pictures.table_views import area_of, flat, party_story, people, score_card

PLAYERS = people(4)
ONE_ROUND = party_story(PLAYERS, Outcome.RECEIVED, turn=1)
TWO_ROUNDS = party_story(PLAYERS, Outcome.MISSED, Outcome.RECEIVED, turn=2)
UNSENT = party_story(PLAYERS, Outcome.UNSENT, turn=3, messages=("snail",))


@pytest.fixture
def post(monkeypatch):
    """Round 1 of turn 1 is magenta, and every other sketch is lime."""

    async def run(draw, *args):
        return draw(*args)

    async def build(*stories, before=0, pictures=True, deleted=None, number=None, due=True):
        """One story makes a staged round's post, and several make a gallery."""
        drawn = [told.round.key for story in stories for told in story.rounds if told.was_drawn]

        async def stored(db, game, keys):
            return {
                key: (flat("magenta" if key == 11 else "lime"), flat("cyan"))
                for key in keys
                if key in drawn and key != deleted
            }

        monkeypatch.setattr(sketches, "of_rounds", stored)
        event = events.Slide(2, stories, before + len(stories))
        if len(stories) == 1:
            event = staged(*stories, number or len(stories[0].rounds), before + 1, due)
        return await renderer(run, pictures).post(event)

    return build


def staged(story, number, place, due):
    told = story.rounds[number - 1]
    guesses = tuple(Quip(told.round.key, n, said, False, Applause()) for n, said in enumerate(told.wrong[:4]))
    return events.RoundTold(
        2, story, number, place, 5, (1,), guesses, 0, (), due, False, post=1, deadline=None
    )


def renderer(run=None, pictures=True):
    bot = SimpleNamespace(
        db=None,
        canvas_link=None,
        engine=SimpleNamespace(
            services=SimpleNamespace(members=SimpleNamespace(why_no_uploads=lambda *_: None)),
            dailies=SimpleNamespace(is_open=lambda _: False),
        ),
        intents=SimpleNamespace(message_content=True),
        pools=SimpleNamespace(pictures=SimpleNamespace(run=run)),
    )
    return Renderer(bot, SimpleNamespace(game="g", guild=1), pictures=pictures)


def files(post):
    return [*post.files, *(panel.image for panel in post.panels if panel.image)]


def words(post):
    return "\n".join([post.content, *(panel.text for panel in post.panels)])


def area(post, colour):
    return sum(area_of(Image.open(BytesIO(file.data)), colour) for file in files(post))


def changed(story, **fields):
    return Story(story.turn, tuple(replace(told, **fields) for told in story.rounds))


async def test_a_two_round_turn_tells_how_the_second_message_was_added(post):
    first, second = await post(TWO_ROUNDS, number=1), await post(TWO_ROUNDS)
    assert first.files[0].alt == "Ana's sketch of kite, taken for “whale”."
    assert "lighthouse" not in first.content
    assert "What did **Ben** add to **kite**" in (await post(TWO_ROUNDS, due=False)).content
    assert "**lighthouse** was added to **kite**." in second.content


@pytest.mark.parametrize("message", ["kite", "a||b||kite", "kite\\"])
async def test_until_it_is_due_a_message_is_only_in_a_spoiler_and_the_picture_is_the_received_one(
    post, message
):
    riddle = await post(changed(ONE_ROUND, messages=(message,)), due=False)
    (file,) = riddle.files
    unspoiled = re.sub(r"\|\|(\\.|[^\\|])+\|\|", "", riddle.content)
    assert "kite" in riddle.content
    assert "kite" not in " ".join([unspoiled, file.name, file.alt, *(c.label for c in riddle.controls)])
    assert file.data == flat("cyan")


async def test_a_turn_without_a_sketch_has_only_a_line(post):
    alone, among = await post(UNSENT), await post(ONE_ROUND, UNSENT)
    assert "snail" in words(alone)
    assert not files(alone)
    assert "**snail** · Ana → Ben · No sketch" in words(among)
    assert [file.data for file in files(among)] == [
        file.data for file in files(await post(UNSENT, ONE_ROUND))
    ]


@pytest.mark.parametrize("others", [(), (TWO_ROUNDS,)])
@pytest.mark.parametrize("since_posted", [False, True])
async def test_a_slide_is_drawn_without_a_sketch_that_is_taken_down(post, others, since_posted):
    before = await post(ONE_ROUND, *others)
    if since_posted:
        after = await post(ONE_ROUND, *others, deleted=11)
    else:
        after = await post(changed(ONE_ROUND, taken_down=True), *others)
    assert area(before, "magenta") > 200_000
    assert area(after, "magenta") == 0
    assert (area(after, "lime") > 200_000) == bool(others)
    assert "taken down" in words(after)


@pytest.mark.parametrize("others", [(), (TWO_ROUNDS,)])
async def test_the_show_says_once_what_was_counted_and_by_whom(post, others):
    counted = changed(ONE_ROUND, counted=(Said(PLAYERS[0], "*glider*"), Said(PLAYERS[2], "")))
    text = words(await post(counted, *others))
    assert "**Ana** counted “\\*glider\\*” as right." in text
    assert "**Chidi** counted a guess that was said aloud." in text
    assert text.count("glider") == 1


async def test_a_gallery_spells_out_a_guess_that_its_picture_cannot_draw(post):
    assert "แมว" in words(await post(changed(ONE_ROUND, wrong=(Said(PLAYERS[1], "แมว"),)), TWO_ROUNDS))


async def test_every_post_can_steer_applaud_and_report(post):
    for built in (await post(ONE_ROUND, before=1), await post(ONE_ROUND, UNSENT, before=2)):
        verbs = {control.custom_id.partition(":")[0].removesuffix("-pick") for control in built.controls}
        assert verbs >= {"steer", "next", "applaud", "report"}


@pytest.mark.parametrize("stories", [(ONE_ROUND,), (TWO_ROUNDS,), (ONE_ROUND, TWO_ROUNDS)])
async def test_without_pictures_the_words_are_the_same(post, stories):
    plain = await post(*stories, pictures=False)
    assert not files(plain)
    assert words(plain) == words(await post(*stories))


@pytest.mark.parametrize(("turns", "rounds"), [(1, 1), (1, 2), (12, 2)])
async def test_the_longest_words_stay_within_discords_limits_and_lose_no_turn(post, turns, rounds):
    players = [Person(number, "*" * 32, "user") for number in range(4)]
    stories = [
        changed(
            party_story(
                players,
                *[Outcome.MISSED] * rounds,
                turn=turn,
                messages=[f"card{turn}x".ljust(80, "*")] * 2,
                guesses=["แมว".ljust(200, "*")] * 6,
            ),
            counted=(Said(players[0], "*" * 200),) * 2,
        )
        for turn in range(turns)
    ]
    built = await post(*stories)
    assert len(built.content) <= MAX_CONTENT
    assert built.words()["view"].to_components()
    assert all(0 < len(panel.text) <= MAX_DESCRIPTION for panel in built.panels)
    assert sum(len(panel.text) for panel in built.panels) <= MAX_EMBEDS_TEXT
    assert all(f"card{turn}x" in words(built) for turn in range(turns))
    assert len({file.name for file in files(built)}) == (3 if turns == 12 else 1)


async def test_the_score_card_after_a_show_is_text():
    built = await renderer().post(events.WaveEnded(score_card(PLAYERS), PLAYERS[:1]))
    assert "Dmitri **65**" in built.content
    assert "**Ana** draws a **round 2** on the sketch" in built.content
    assert not built.panels
