"""A few people on an offline Discord, who play by pressing what is in front of them."""

import re

from bot.demo.doodles import doodle, layer
from bot.rules.model.views import Phase
from bot.rules.modes.tabletop import BREATHER
from cogs.ui.controls import Press, Verb

NAMES = ["Ada", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
PICTURE = doodle("kite")
LAYER = layer("whale", over="kite")


def text_of(message):
    """All the words of a post, a reply, or an interaction's private and public answers."""
    if hasattr(message, "followups"):
        return "\n".join(text_of(answer) for answer in answers(message))
    embeds = (f"{embed.title or ''}\n{embed.description or ''}" for embed in message.embeds)
    return "\n".join([message.content, *embeds])


def answers(result):
    """A press that is only acknowledged has its own post for a response."""
    first = (
        None
        if result._interaction.response_kind == "deferred_update" and result.followups
        else result.response
    )
    return list({answer.id: answer for answer in (first, *result.followups) if answer}.values())


def reply(result):
    return answers(result)[-1]


def controls(message):
    message = getattr(message, "message", message)
    return [control for row in message.components for control in row.children]


def labels(message):
    return [control.label for control in controls(message) if hasattr(control, "label")]


def files(message):
    return [file.filename.partition(".")[0] for file in getattr(message, "message", message).attachments]


def verb_of(control):
    """None for a link."""
    return Press.parse(control.custom_id).verb if control.custom_id else None


def verbs(message):
    return [verb_of(control) for control in controls(message)]


async def click(who, message, verb):
    """By the verb in its custom id, which unlike its label is the same in every language."""
    button, *_ = (control for control in controls(message) if verb_of(control) is verb)
    return await who.click(message, custom_id=button.custom_id)


def deadline(message):
    found = re.search(r"<t:(\d+):R>", message.content)
    return found and int(found[1])


def privately(result):
    """The words of an answer that nobody else sees."""
    assert answers(result)
    assert all(answer.ephemeral for answer in answers(result))
    return text_of(result)


class Club:
    def __init__(self, discord, size=5, channel=None, members=None):
        self.discord = discord
        self.env = discord.env
        self.channel = channel or discord.channel
        self.members = members or [discord.add_member(name) for name in NAMES[:size]]
        self.dealer = self.members[0]

    @property
    def table(self):
        return self.discord.bot.engine.tables.in_channel(self.channel.id)

    @property
    def game(self):
        return self.table.game

    def member(self, user):
        return next(member for member in self.members if member.id == user)

    @property
    def illustrator(self):
        return self.member(self.game.rounds[-1].illustrator)

    @property
    def senders(self):
        return [self.member(user) for user in self.game.rounds[-1].senders]

    @property
    def receivers(self):
        return [self.member(user) for user in self.game.rounds[-1].receivers]

    @property
    def onlooker(self):
        return next(m for m in self.members if m not in self.senders + self.receivers)

    @property
    def messages(self):
        return [message.text for message in self.game.rounds[-1].messages]

    def posts(self):
        """What the bot has said in the channel, for all to see."""
        return [m for m in self.channel.history() if m.author.bot and not m.flags.ephemeral]

    def post_with(self, verb):
        return [post for post in self.posts() if verb in verbs(post)][-1]

    def post_saying(self, words):
        return [post for post in self.posts() if words in text_of(post)][-1]

    def album(self):
        """The album's last post, which has the documents. The winner's post follows it."""
        return [p for p in self.posts() if any(file.filename == "game.json" for file in p.attachments)][-1]

    def document(self, name):
        (attachment,) = (file for file in self.album().attachments if file.filename == name)
        return self.file(attachment)

    def said(self, words):
        return sum(words in text_of(post) for post in self.posts())

    def dms(self, member):
        return [m for m in member.user.dm_channel.history() if m.author.bot]

    def pinged(self, post):
        return set(self.env.backend.get_message(post.channel.id, post.id).ping_user_ids)

    def file(self, attachment):
        return self.env.backend.cdn.get(attachment.url)

    def close_dms(self, member):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def slash(self, member, command, /, **options):
        return await member.slash(self.channel, command, **options)

    async def press(self, member, verb):
        return await click(member, self.post_with(verb), verb)

    async def only_noise(self, *cards):
        manager = self.discord.add_member("Manager", manage_guild=True)
        await self.slash(manager, "settings noise", card="All noise", dealt=False)
        for card in cards:
            await self.slash(manager, "settings noise", card=card, dealt=True)

    async def gather(self, **options):
        await self.slash(self.dealer, "game new", **options)
        for member in self.members[1:]:
            await self.press(member, Verb.JOIN)

    async def start(self, *noise, **options):
        await self.only_noise(*noise)
        await self.gather(**options)
        await self.press(self.dealer, Verb.START)

    async def draw(self):
        return await self.slash(self.illustrator, "sketch", picture=("sketch.png", PICTURE))

    async def guess(self, text, member=None):
        member = member or self.receivers[0]
        return await member.submit_modal(await self.press(member, Verb.GUESS), {"text": text})

    async def breathe(self):
        """Sit out the breather after a reveal, if there is one, so that the next turn is dealt."""
        if self.table and self.game.phase is Phase.SHOW and not self.game.halt:
            await self.discord.wait(BREATHER)

    async def win(self, *, breathe=True):
        for message in self.messages:
            await self.guess(message)
        if breathe:
            await self.breathe()

    async def miss(self):
        for receiver in self.receivers:
            await self.press(receiver, Verb.GIVE_UP)
        await self.breathe()

    async def skip(self):
        await self.slash(self.dealer, "game skip")
        await self.breathe()

    async def end(self):
        dealer = self.member(self.game.dealer.id)
        await click(dealer, reply(await self.slash(dealer, "game end")), Verb.END)

    async def reach(self, moment):
        """Play on to one of `MOMENTS`, or to the "breather", which unlike those has no live post."""
        if moment == "lobby":
            await self.only_noise()
            await self.gather()
            return
        if self.table is None:
            await self.start()
        if moment == "paused":
            await self.slash(self.dealer, "game pause")
        elif moment == "guessing":
            await self.draw()
        elif moment == "breather":
            await self.draw()
            await self.win(breathe=False)
        elif moment != "drawing":
            while len(self.receivers) < 2:
                await self.skip()
            await self.draw()
            await self.miss()
            assert self.game.phase is Phase.HUDDLE
            if moment != "huddle":
                await self.press(self.senders[0], Verb.PENCIL)
            if moment == "guessing 2":
                await self.draw()

    async def step(self):
        """Whatever moves the game toward its end."""
        if self.game.halt:
            await self.press(self.member(self.game.dealer.id), Verb.RESUME)
        elif self.game.phase is Phase.LOBBY:
            await self.press(self.member(self.game.dealer.id), Verb.START)
        elif self.game.phase is Phase.HUDDLE:
            await self.press(self.here(self.senders)[0], Verb.PENCIL)
        elif self.game.phase is Phase.SHOW:
            await self.breathe()
        elif self.game.phase is Phase.DRAWING:
            await self.draw()
        else:
            for message in self.messages:
                await self.guess(message, self.here(self.receivers)[0])

    async def play_on(self):
        """Play the turn out, and check that the next one is dealt."""
        turn = self.game.turn
        while self.game.turn <= max(turn, 1):
            await self.step()
        assert self.pinged(self.posts()[-1]) == {self.illustrator.id}

    def here(self, members):
        return [member for member in members if self.game.is_here(member.id)]


MOMENTS = ["lobby", "drawing", "guessing", "huddle", "drawing 2", "guessing 2", "paused"]
