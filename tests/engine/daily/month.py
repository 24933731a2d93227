"""A random month on a server, with a record of its own of what everyone was shown and has won.

The record is kept from the steps and posts that people see. It takes only a sketch's id from the engine.
"""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import pytest

from bot.engine.members import FRESH_TO_SHOW
from bot.engine.presenter import Access, Report, TryLater
from bot.rules.daily.days import DAY, HOUR
from bot.rules.model.daily_events import DayPost
from bot.rules.model.refusals import Refusal
from bot.rules.model.steps import Drawing, Feedback, Puzzle, Reveal
from bot.rules.model.views import Outcome, Person
from tests.engine.bench import GUILD, PEOPLE

MANAGER = PEOPLE[0]


@dataclass
class Sketch:
    artist: int
    messages: tuple
    sent: float
    first: "Sketch | None"
    receivers: set = field(default_factory=set)
    seen_by: set = field(default_factory=set)
    """For a round 1, everyone who has been told its message."""
    reporters: set = field(default_factory=set)
    public: bool = False
    held: bool = False
    gone: bool = False

    @property
    def layers(self):
        return [self.first, self] if self.first else [self]


class Month:
    def __init__(self, server, seed):
        self.server, self.bench, self.chance = server, server.bench, random.Random(seed)
        self.crowd = [
            MANAGER,
            *(self.newcomer(number) for number in range(100, 100 + self.chance.randint(3, 7))),
        ]
        self.trolls = {self.crowd[-1].id}
        self.banned = set()
        """Nothing of theirs may appear."""
        self.sketches = {}
        """By the id of the visit in which each was drawn."""
        self.points = Counter()
        self.looked_at = 0
        self.undecided = []
        self.counts = defaultdict(int)

    @staticmethod
    def newcomer(number):
        return Person(number, f"Member{number}x", f"member{number}")

    @property
    def now(self):
        return self.bench.clock.now()

    @property
    def engine(self):
        return self.bench.engine

    async def play(self, days):
        end = self.now + days * DAY
        await self.engine.retention.start(lambda: [GUILD])
        odds = {self.visit: 60, self.pause: 20, self.decide: 6, self.late_visit: 2}
        odds |= dict.fromkeys((self.ban, self.forget, self.restart, self.outage), 1.5)
        while self.now < end:
            (happening,) = self.chance.choices(list(odds), list(odds.values()))
            await happening()
            await self.bench.settle()
            await self.check()
        self.bench.screen.trouble = None
        await self.bench.wait(HOUR)
        await self.check()
        await self.bench.restart(down_for=15 * DAY)
        await self.engine.retention.start(lambda: [GUILD])
        await self.bench.wait(HOUR)
        for table in ("daily_sketches", "daily_pictures", "daily_receptions", "games", "sketches"):
            assert await self.server.count(table) == 0, f"{table} is kept too long"

    # What happens

    async def pause(self):
        await self.wait(self.chance.choice([30, 600, 3 * HOUR, 6 * HOUR, 10 * HOUR]))

    async def wait(self, seconds):
        await self.bench.wait(seconds)
        await self.check()

    async def restart(self):
        await self.bench.restart(killed=True, down_for=self.chance.choice([0, 60, HOUR, DAY]))
        await self.engine.retention.start(lambda: [GUILD])

    async def outage(self):
        """Discord takes no post across the day's hour, and things happen meanwhile."""
        await self.wait(max(0, self.server.daily.ends - self.now - 5))
        self.bench.screen.fail(TryLater())
        await self.wait(10)
        await self.chance.choice([self.visit, self.forget, self.block])()
        self.bench.screen.trouble = None
        await self.wait(120)

    async def ban(self):
        """Discord does not say so. Half of them come just before a post, with no visit in between."""
        if self.chance.random() < 0.5:
            await self.wait(max(0, self.server.daily.ends - self.now - FRESH_TO_SHOW - 1))
        who = self.leaver()
        self.bench.screen.members[who.id] = Access.BARRED
        await self.wait(FRESH_TO_SHOW)
        self.banned.add(who.id)
        for sketch in self.sketches.values():
            sketch.receivers.discard(who.id)
        await self.wait(2)

    async def block(self):
        who = self.leaver()
        await self.engine.moderation.block(GUILD, who.id)
        await self.engine.keep_out(GUILD, who.id)
        self.banned.add(who.id)
        for sketch in self.sketches.values():
            sketch.receivers.discard(who.id)

    def leaver(self):
        """Mostly the troll, whose place another takes."""
        here = [who for who in self.crowd[1:] if who.id not in self.banned]
        who = self.chance.choice([who for who in here if who.id in self.trolls] * 10 + here)
        self.crowd.append(self.newcomer(self.crowd[-1].id + 1))
        if who.id in self.trolls:
            self.trolls.add(self.crowd[-1].id)
        return who

    async def forget(self):
        who = self.chance.choice(self.crowd[1:])
        await self.engine.forget(who.id)
        del self.points[who.id]
        for sketch in self.sketches.values():
            sketch.gone |= sketch.artist == who.id
            sketch.receivers.discard(who.id)

    async def decide(self):
        if not self.undecided:
            return
        id = self.undecided.pop(0).game
        sketch = self.sketches[id]
        if sketch.artist in self.trolls:
            await self.engine.daily_reports.take_down(GUILD, id)
            sketch.gone = True
            return
        with suppress(Refusal):
            await self.engine.daily_reports.let_through(GUILD, MANAGER.id, id)

    async def late_visit(self):
        """Someone is in the middle of a visit at the day's hour."""
        who = self.chance.choice(self.crowd)
        await self.wait(max(0, self.server.daily.ends - self.now - 5))
        await self.visit(who, steps=self.chance.randint(1, 3))
        await self.wait(10)
        await self.go_on(who, 99)

    async def visit(self, who=None, steps=None):
        who, steps = who or self.chance.choice(self.crowd), steps or self.chance.choice([2, 5, 99, 99, 99])
        visitor, earlier = self.server.visitor(who), self.server.table(who)
        if who.id in self.banned:
            with pytest.raises(Refusal, match="BARRED"):
                await visitor.begin()
            return
        await visitor.begin()
        self.look_at_posts()
        if visitor.in_visit and self.server.table(who) is not earlier:
            self.note_deal(who)
            if isinstance(step := await visitor.step(), Feedback):
                self.check_names(step)
        await self.go_on(who, steps)

    async def go_on(self, who, steps):
        visitor = self.server.visitor(who)
        for _ in range(steps):
            if not visitor.in_visit:
                return
            await self.take(who, await visitor.step())
            self.note_reveals()

    async def take(self, who, step):
        visitor, game = self.server.visitor(who), self.server.table(who).game
        shown = []
        if isinstance(step, Feedback):
            shown = [each.round for turn in game.visit.feedback for each in turn]
        elif isinstance(step, Puzzle | Reveal):
            shown = [game.round((step.round if isinstance(step, Puzzle) else step.told.round).key)]
        elif game.rounds[-1].number == 2:
            shown = [game.rounds_of(game.rounds[-1].turn)[0]]
        for round_ in shown:
            if round_.origin and await visitor.sketch(round_.key, noisy=True):
                sketch = self.sketches[round_.origin]
                assert not any(each.held or each.gone for each in sketch.layers), "a reported sketch is shown"
                odds = 0.3 if sketch.artist in self.trolls else 0.2 * (who.id in self.trolls)
                if sketch.artist != who.id and self.chance.random() < odds:
                    self.counts["reports"] += 1
                    await visitor.report(round_.key)
                    sketch.held |= self.must_hold(who, sketch)
                    return
        await self.server.take(who, step, finding=self.chance.random() < 0.55)
        after = await visitor.step()
        if isinstance(step, Puzzle) and isinstance(after, Reveal):
            self.note_result(who, game.live[0], after)
        elif isinstance(step, Drawing):
            first = self.sketches[shown[0].origin] if shown else None
            self.sketches[game.id] = Sketch(
                who.id, step.dealt.hand.messages, self.now, first, seen_by={who.id}
            )
            self.counts[f"round {len(step.dealt.hand.messages)}"] += 1
        elif isinstance(after, Puzzle) and not isinstance(step, Puzzle):
            self.note_deal(who)

    # The record, and the checks against it

    def must_hold(self, reporter, sketch):
        """An honest member's report holds a troll's sketch, unless three of theirs wait for a decision."""
        if reporter.id in self.trolls or sketch.artist not in self.trolls:
            return False
        sketch.reporters.add(reporter.id)
        waiting = [each for each in self.sketches.values() if reporter.id in each.reporters and not each.gone]
        return len(waiting) <= 3

    def note_deal(self, who):
        game = self.server.table(who).game
        if game.live and game.live[0].receivers and game.live[0].origin:
            sketch = self.sketches[game.live[0].origin]
            turn = sketch.layers[0]
            assert who.id not in turn.seen_by, "someone is dealt a message that they have seen"
            assert not turn.public, "a message that was in a post is dealt"
            assert self.now < sketch.sent + 3 * DAY, "a sketch is open for too long"
            assert len(sketch.receivers) < 3, "a sketch has too many receivers"
            assert not any(each.artist in self.banned for each in sketch.layers), "a banned artist is dealt"

    def note_result(self, who, round_, reveal):
        sketch, found = self.sketches.get(round_.origin), reveal.told.outcome is Outcome.RECEIVED
        self.points[who.id] += 10 * len(round_.messages) * found
        if sketch:
            assert not sketch.layers[0].public, "a message was posted while it was being guessed"
            self.points[sketch.artist] += {1: 15, 2: 25}[len(round_.messages)] * found
            sketch.receivers.add(who.id)

    def note_reveals(self):
        for table in self.engine.tables.alone_in(GUILD):
            for round_ in table.game.rounds if table.game.is_visit else ():
                if round_.origin and round_.outcome:
                    self.sketches[round_.origin].layers[0].seen_by.add(table.game.opener)

    def check_names(self, shown):
        for who in self.crowd:
            assert who.id not in self.banned or who.name not in repr(shown), "a banned member is named"

    def look_at_posts(self):
        posts = list(self.bench.screen.posts.values())
        for post in posts[self.looked_at :]:
            if isinstance(post.event, Report):
                self.undecided.append(post.event)
            elif isinstance(post.event, DayPost):
                self.check_post(post)
        self.looked_at = len(posts)

    def check_post(self, post):
        self.check_names(post.event)
        for fate in (fate for tale in post.event.tales for fate in tale.sketches):
            if not fate.told.taken_down:
                artist, messages = fate.told.round.illustrator.id, fate.told.messages
                sketch = [s for s in self.sketches.values() if (s.artist, s.messages) == (artist, messages)]
                assert not all(each.held or each.gone for each in sketch), "a reported sketch is posted"
                self.counts["posted"] += 1
                if len(sketch) == 1:
                    sketch[0].layers[0].public = True

    async def check(self):
        self.look_at_posts()
        rows = await self.bench.db.read(
            "SELECT user, sum(10 * cards + sender_points) FROM daily_scores GROUP BY 1"
        )
        deleted = Counter({user: self.points[user] for user in self.banned - dict(rows).keys()})
        assert +Counter(dict(rows)) == self.points - deleted, "the points do not add up"
        for (id,) in await self.bench.db.read("SELECT id FROM daily_sketches"):
            assert self.now <= self.sketches[id].sent + 14 * DAY, "a sketch is kept too long"
