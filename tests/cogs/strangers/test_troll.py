"""A troll in seeded random games. After a kick, a ban or a report, nothing of theirs is in any output.

Only the troll draws in magenta, and only the troll types the marker. The outputs are the real ones: every
message on the server, every answer, whatever is lettered into a picture, and each player's page.
"""

import os
import random
from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageSequence

from bot.art.toolkit import pixels
from bot.engine.pages.protocol import Browse
from bot.engine.runtime.pools import Pool
from bot.engine.sketches.sheets import WHOLE_PARTY, SheetName
from bot.rules.model import actions
from bot.rules.model.views import Phase
from bot.rules.modes import mode_of
from bot.rules.play import removals, second_look
from cogs.ui.controls import Press, Verb
from tests.cogs.club import PICTURE, answers, click, controls, reply, text_of
from tests.cogs.party.guests import Guests

pytestmark = pytest.mark.offline(public_url="http://127.0.0.1:9")

MARKER = "zqxv"
SEEDS = int(os.environ.get("TROLL_SEEDS", "1"))
STEPS_AFTER = 6


@cache
def magenta_sketch():
    sheet = Image.new("RGB", (256, 256), "white")
    ImageDraw.Draw(sheet).ellipse((30, 30, 226, 226), "#FF00FF", "black", 4)
    return pixels.png(sheet)


@cache
def is_magenta(data):
    """A tenth of a percent of the picture is enough, which is less than the smallest thumbnail."""
    for frame in ImageSequence.Iterator(Image.open(BytesIO(data))):
        red, green, blue = frame.convert("RGB").reduce(4).split()
        found = sum(ImageChops.subtract(ImageChops.darker(red, blue), green).histogram()[170:])
        if found > 10:
            return True
    return False


class Trolled(Guests):
    def __init__(self, discord, mode, seed, monkeypatch):
        super().__init__(discord, 4)
        self.mode, self.chance = mode, random.Random(f"{mode}/{seed}")
        self.troll = self.members[1]
        self.one_sketch = False
        self.drawn = []
        self.last_game = None
        self.outputs = []
        """Each text and picture that has come out since it was last cleared."""
        self._seen = {}
        discord.reseed(seed)
        run = Pool.run

        async def noting(pool, work, *args, **kwargs):
            if getattr(work, "__module__", "").startswith("bot.art.pictures."):
                self.outputs.append(repr((args, kwargs)))
            return await run(pool, work, *args, **kwargs)

        monkeypatch.setattr(Pool, "run", noting)

    async def use(self, member, command, **options):
        for answer in answers(await self.slash(member, command, **options)):
            self._note(answer.message)

    async def act(self, action):
        await self.table.act(action)
        await self.env.settle()

    async def move(self, *, skipping=False):
        game, chance = self.game, self.chance
        if game.phase is Phase.SHOW:
            await (
                self.act(actions.Skip(by=game.dealer))
                if skipping
                else self.discord.wait(chance.choice([4, 20]))
            )
            return
        member = chance.choice(self.awaited)
        if member != self.troll and chance.random() < 0.3:
            await self.use(member, "hand")
        if game.phase is Phase.HUDDLE:
            if self.troll in self.awaited:
                await self.act(actions.Talk(MARKER, by=self.troll.id, round=game.live[0].key))
            await self.act(actions.TakePencil(by=member.id, round=game.live[0].key))
        elif game.phase is Phase.DRAWING:
            offends = member == self.troll and not (self.one_sketch and self.drawn)
            self.drawn += [self.sent_by(member).key] if offends else []
            await self.use(member, "sketch", picture=("sketch.png", magenta_sketch() if offends else PICTURE))
        else:
            await self._guess(member, self.sent_to(member))

    async def _guess(self, member, round_):
        if self.troll.id not in self.game.kicked:  # as a receiver, or else sealed
            await self.slash(self.troll, "guess", text=f"{MARKER} {self.chance.randrange(99)}")
        if self.chance.random() < 0.5:
            await self.act(actions.GiveUp(by=member.id, round=round_.key))
        else:
            for message in round_.messages:
                await self.use(member, "guess", text=message.text)

    def witness(self):
        """Someone who has been shown the troll's sketch."""
        round_ = self.game.round(self.drawn[0]) if self.drawn else None
        arrived = round_ and (round_.outcome or self.game.phase is Phase.GUESSING)
        return self.member(round_.receivers[0]) if arrived else None

    def is_revealed(self):
        """Whether a sketch and a guess of the troll's are in turns that the table is told."""
        secret = mode_of(self.game.settings).secret_turns(self.game)
        told = [round_ for round_ in self.game.rounds if round_.turn not in secret]
        return any(r.key in self.drawn for r in told) and MARKER in repr(told)

    async def strike(self, how):
        if how == "kick":
            await self.slash(self.dealer, "game kick", player=self.troll)
        elif how == "ban":
            self.env.backend.apply_ban(self.discord.guild.id, self.troll.id, None)
            await self.env.settle()
        else:
            witness, key = self.witness(), self.drawn[0]
            wanted = Press(Verb.REPORT, self.game.id, key).custom_id
            posts = (*self.posts(), *self.dms(witness))
            post = next(post for post in posts if wanted in [c.custom_id for c in controls(post)])
            presser = witness if post.channel.id == self.channel.id else witness.user
            await click(presser, reply(await presser.click(post, custom_id=wanted)), Verb.REPORT_SURE)

    def messages(self):
        dms = (dm for member in self.members if member != self.troll for dm in self.dms(member))
        return [*self.posts(), *dms]

    def _note(self, message):
        """A report is the one post that shows a held sketch."""
        files = [file for file in message.attachments if not file.filename.startswith("SPOILER_reported")]
        said = repr((text_of(message), message.components, [(f.url, f.description) for f in files]))
        if self._seen.get(message.id) != said:
            self._seen[message.id] = said
            self.outputs.append(said)
            for file in files:
                self.outputs.append(self.file(file) if file.description else self.file(file).decode())

    async def collect(self):
        self.last_game = self.game if self.table else self.last_game
        for message in self.messages():
            self._note(message)
        for member in self.members:
            if member != self.troll:
                await self._collect_page(member)

    async def _collect_page(self, member):
        pages, game = self.discord.bot.pages, self.last_game
        key = WHOLE_PARTY if self.mode == "party" else game.rounds[-1].key
        token = self.discord.bot.canvas_link(SheetName(game.id, key), member.id).partition("#")[2]
        page = pages.open(token)
        stream = page.messages()
        await page.answer(Browse(n=1))
        while page.unsent:
            self.outputs.append(repr(await anext(stream)))
        await stream.aclose()
        for key in {*self.drawn, *(first + 1 for first in self.drawn)}:
            for kind in ("drawn", "received", "first"):
                self.outputs += filter(None, [await pages.picture(token, kind, key)])

    def leaks(self):
        found = {"sketch" for each in self.outputs if isinstance(each, bytes) and is_magenta(each)}
        return found | {"words" for each in self.outputs if isinstance(each, str) and MARKER in each}


async def leaks_after(discord, monkeypatch, mode, how, seed, late):
    club = Trolled(discord, mode, seed, monkeypatch)
    club.one_sketch = how == "report"
    await club.start(mode=mode, cards_to_win=9)
    while not club.witness():
        await club.move()
    await club.collect()
    assert "sketch" in club.leaks()  # so the check can see one
    if club.chance.random() < 0.5 if late is None else late:
        # The channel takes nothing until the troll's work is revealed, so those posts wait in the outbox.
        club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=None)
        while not club.is_revealed():
            await club.move(skipping=True)
    else:
        for _ in range(club.chance.randrange(6)):
            await club.move()
    await club.collect()
    await club.strike(how)
    club.outputs.clear()
    club.env.backend.faults.clear()
    await discord.wait(20)
    for _ in range(STEPS_AFTER):
        await club.collect()
        await club.move()
    await club.act(actions.End(by=club.game.dealer))
    await club.collect()
    assert club.album()
    standing = (
        f for m in club.messages() for f in m.attachments if f.description and "SPOILER_rep" not in f.filename
    )
    club.outputs += map(club.file, standing)  # also the posts from before
    return club.leaks()


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("how", "late"), [("kick", False), ("ban", True), ("report", None)])
@pytest.mark.parametrize("mode", ["tabletop", "party"])
async def test_nothing_of_the_trolls_is_shown_afterwards(discord, monkeypatch, mode, how, late, seed):
    leaks = await leaks_after(discord, monkeypatch, mode, how, f"{how}{seed}", late)
    assert leaks <= ({"words"} if how == "report" else set())  # a report is about a sketch


GUARDS = {
    "deleting their sketches": (removals, "_mark_down", lambda move, targets: (), "ban", {"sketch"}),
    "the second look at words": (second_look, "_is_unsaid", lambda game, item: False, "ban", {"words"}),
    "the second look at sketches": (
        second_look,
        "_story",
        lambda game, viewer, told: told,
        "report",
        {"sketch"},
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("guard", GUARDS)
async def test_the_troll_gets_through_without_a_guard(discord, monkeypatch, guard):
    module, name, stand_in, how, leaks = GUARDS[guard]
    monkeypatch.setattr(module, name, stand_in)
    assert leaks <= await leaks_after(discord, monkeypatch, "party", how, f"{how}0", late=True)
