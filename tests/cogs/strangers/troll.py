"""A club with a troll in it, which looks for what the troll made in all that the bot puts out.

Only the troll draws in magenta, and only the troll types the marker. The outputs are the real ones: every
message on the server, every answer, whatever is lettered into a picture, and each player's page.
"""

import random
from functools import cache
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageSequence

from bot.art.toolkit import pixels
from bot.engine.pages.protocol import Browse
from bot.engine.runtime.pools import Pool
from bot.engine.sketches.sheets import WHOLE_PARTY, SheetName
from bot.rules.model import actions
from bot.rules.model.views import Phase
from bot.rules.modes import mode_of
from cogs.ui.controls import Press, Verb
from tests.cogs.club import PICTURE, answers, click, controls, reply, text_of
from tests.cogs.party.guests import Guests

MARKER = "zqxv"
MAGENTA = "#ff00ff"


@cache
def magenta_sketch():
    sheet = Image.new("RGB", (256, 256), "white")
    ImageDraw.Draw(sheet).ellipse((30, 30, 226, 226), MAGENTA, "black", 4)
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
            for kind in ("drawn", "received", "first", "animation"):
                self.outputs += filter(None, [await pages.picture(token, kind, key)])
            self.outputs.append(repr(await pages.picture(token, "marks", key)))

    def leaks(self):
        found = {"sketch" for each in self.outputs if isinstance(each, bytes) and is_magenta(each)}
        texts = "".join(each for each in self.outputs if isinstance(each, str)).lower()
        return found | {kind for kind, sign in (("words", MARKER), ("marks", MAGENTA)) if sign in texts}
