"""Members who visit the daily by pressing what is in front of them."""

from cogs.ui.controls import Verb
from tests.cogs.club import PICTURE, click, labels, text_of, verbs


class Visitor:
    def __init__(self, discord, name, channel=None, **permissions):
        self.discord = discord
        self.member = discord.add_member(name, **permissions)
        self.channel = channel or discord.channel

    @property
    def private(self):
        """The messages that only they see."""
        return [m for m in self.channel.history(viewer=self.member) if m.flags.ephemeral]

    @property
    def screen(self):
        return [message for message in self.private if message.components or message.embeds][-1]

    @property
    def text(self):
        return text_of(self.screen)

    @property
    def labels(self):
        return labels(self.screen)

    @property
    def game(self):
        table = self.discord.bot.engine.visits.running(self.discord.guild.id, self.member.id)
        return table and table.game

    @property
    def messages(self):
        return [message.text for message in self.game.rounds[-1].messages]

    async def slash(self, command="daily", /, **options):
        return await self.member.slash(self.channel, command, **options)

    async def press(self, verb):
        return await click(self.member, self.screen, verb)

    async def guess(self, text):
        return await self.member.submit_modal(await self.press(Verb.VISIT_GUESS), {"text": text})

    async def upload(self, picture=PICTURE):
        form = await self.press(Verb.VISIT_UPLOAD)
        return await self.member.submit_modal(form, {"file": [("sketch.png", picture)]})

    async def reach_hand(self):
        await self.slash()
        while Verb.VISIT_SWAP not in verbs(self.screen):
            await self.press(Verb.VISIT_GIVE_UP if Verb.VISIT_GUESS in verbs(self.screen) else Verb.VISIT_ON)

    async def visit(self):
        """Returns what they drew."""
        await self.reach_hand()
        messages = self.messages
        await self.upload()
        return messages


async def open_daily(discord, **options):
    manager = discord.add_member("Owner", manage_guild=True)
    await manager.slash(discord.channel, "settings daily", channel=discord.channel, **options)
    return manager


async def next_day(discord):
    await discord.wait(discord.bot.engine.dailies.of(discord.guild.id).ends - discord.clock.now() + 1)
