"""The daily's post in Discord, and the daily in `/stats` and `/leaderboard`."""

from itertools import count

import pytest

from bot.engine.daily.roster import Figures, SeasonTable
from bot.engine.presenter import TryLater
from bot.engine.sketches import arrivals
from bot.rules.model import actions
from bot.rules.model.daily_views import Ranked
from bot.rules.model.steps import Done, Drawing, Puzzle
from bot.rules.model.views import Person
from cogs.ui.controls import Verb
from cogs.ui.daily.day_post import Page, day_post
from cogs.ui.daily.standings import season_panel
from cogs.ui.post import MAX_ALT_TEXT, MAX_DESCRIPTION
from tests.art.pictures import days
from tests.art.pictures import table_views as views
from tests.cogs.club import PICTURE, Club, click, privately, reply, text_of, verbs
from tests.engine.bench import picture

IDS = count(1)


class Regulars(Club):
    """They visit through the engine, since only what the server sees afterwards matters here."""

    @property
    def engine(self):
        return self.discord.bot.engine

    async def open(self):
        await self.engine.dailies.open(
            self.discord.guild.id, self.channel.id, Person(self.dealer.id, "Ada", "ada")
        )
        await self.env.settle()
        return self

    async def visit(self, member, name):
        """They get each sketch at the second guess. Returns their own message, and the id of its sketch."""
        guild = self.discord.guild.id
        visitor = self.engine.visitor(guild, Person(member.id, name, "user"))
        await visitor.begin()
        table = self.engine.visits.running(guild, member.id)
        while not isinstance(step := await visitor.step(), Done):
            if isinstance(step, Puzzle):
                await visitor.player.guess(
                    next(IDS), table.game.live[0].messages[0].text if step.guesses else "zork"
                )
            elif isinstance(step, Drawing):
                hand = step.dealt.hand
                await arrivals.send(
                    table, actions.SketchArrives(next(IDS), by=member.id, round=hand.round.key), picture()
                )
            else:
                await visitor.go_on(step.progress.game, step.progress.after)
        return hand.messages[0], step.summary.sketch

    async def next_day(self):
        await self.discord.wait(
            self.engine.dailies.of(self.discord.guild.id).ends - self.discord.clock.now() + 1
        )
        return self.posts()[-1]


@pytest.fixture
async def club(discord):
    return await Regulars(discord, size=3).open()


def everything_in(post):
    return text_of(post) + "".join(file.description for file in post.attachments)


async def test_the_post_tells_what_is_over_and_keeps_the_rest_secret(club):
    told, _ = await club.visit(club.members[0], "@everyone *Sam*")
    waiting, _ = await club.visit(club.members[1], "Everyone Sam")
    before = len(club.posts())
    post = await club.next_day()
    assert (len(club.posts()) - before, club.pinged(post)) == (1, set())
    assert verbs(post) == [Verb.PLAY, Verb.DAY_REPORT, Verb.DAY_TAKE_DOWN]
    turn, standings = (file.description for file in post.attachments)
    assert f"sketch of {told}, taken for “zork”" in turn
    assert "Everyone Sam (2) found it." in turn
    assert standings.startswith("2 visitors")
    assert "@\u200beveryone \\*Sam\\* and Everyone Sam (2) visited." in text_of(post)
    assert "**1 sketch** is waiting" in text_of(post)
    assert waiting not in everything_in(post)


async def test_a_sketch_that_is_taken_down_while_the_post_waits_is_left_out(club, monkeypatch):
    told, sketch = await club.visit(club.members[0], "Ada")
    await club.visit(club.members[1], "Bo")

    async def failing(*args, **kwargs):
        raise TryLater

    with monkeypatch.context() as outage:
        outage.setattr(club.discord.bot.presenter, "send", failing)
        await club.next_day()
        await club.engine.roster.take_down(club.discord.guild.id, sketch)
    await club.discord.wait(60)
    post = club.posts()[-1]
    assert [file.filename for file in post.attachments] == ["standings.jpg"]
    assert "No sketch to reveal" in post.content
    assert told not in everything_in(post)


async def test_someone_who_has_only_played_the_daily_has_stats_until_they_are_removed(club, manager):
    ada, bo, cy = club.members
    assert "No game on this server counts" in privately(await club.slash(ada, "leaderboard"))
    await club.visit(ada, "Sam")
    await club.visit(bo, "Sam")
    await club.next_day()
    await club.visit(ada, "Sam")
    own = reply(await club.slash(cy, "stats", player=ada))
    assert not own.ephemeral
    for words in ("2 days in a row", "**75 points**, rank 1", "2 visits"):
        assert words in text_of(own)
    table = text_of(await club.slash(cy, "leaderboard"))
    for words in ("` 1` **Sam** · 75 points", "` 2` **Sam (2)** · 45 points", "` 1` **Sam** · 2 days"):
        assert words in table

    asked = reply(await club.slash(manager, "moderation remove-results", member=ada))
    await click(manager, asked, Verb.REMOVE_RESULTS)
    assert "not finished" in privately(await club.slash(ada, "stats"))
    table = text_of(await club.slash(bo, "leaderboard"))
    assert ("` 1` **Sam** · 45 points" in table, "Days in a row" in table) == (True, False)


def test_whoever_asks_for_the_leaderboard_is_in_it_once():
    ana, ben = views.people(2)
    table = SeasonTable(202703, (Ranked(ana, 90),), ())
    assert season_panel(table, ana, Figures(1, 1, 1, 202703, 90, 1)).text.count("Ana") == 1
    assert season_panel(table, ben, Figures(1, 1, 1, 202703, 10, 42)).text.endswith(
        "`42` **Ben** · 10 points"
    )


def test_a_post_without_pictures_says_it_all_in_words():
    players = views.people(40)
    tale = days.tale(players, 0, rounds=2, found=2, applause=1)
    event = days.day(
        players, [tale], past_season=202702, finalists=(Ranked(players[1], 90), Ranked(players[2], 85))
    )
    text = "\n".join(panel.text for panel in day_post(event, [Page([tale], None)], None, None).panels)
    for words in (
        "February 2027 · **Ben** wins! · 90 points",
        "` 2` **Chidi** · 85 points",
        "**Ben** drew **kite** and **lighthouse**. **Chidi** and **Dmitri** found it. 1 visitor applauded.",
        "❌ whale",
        "and 10 others visited.",
        "**Ana** · 1,240 points",
        "**Tomáš** · 11 days",
    ):
        assert words in text


def test_long_words_leave_room_for_every_sketch_and_for_the_call_to_play():
    players, words = views.people(300, ["*" * 32]), views.AWKWARD_WORDS
    tales = [days.tale(players, turn, rounds=2, messages=words, guesses=words[-2:]) for turn in range(2)]
    post = day_post(days.day(players, tales), [Page(tales, PICTURE)] * 8, None, PICTURE)
    first, *_, last = post.embeds()
    assert "แมว" in first.description  # No font has it.
    assert ("**Play**" in last.description, len(last.description) <= MAX_DESCRIPTION) == (True, True)
    alt = post.panels[0].image.alt
    assert (alt.count("'s sketch of"), len(alt) <= MAX_ALT_TEXT) == (4, True)
