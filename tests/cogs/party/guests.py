"""A club that plays the party."""

from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import PICTURE, Club, click, controls, reply, verb_of

STAGES = ["drawing", "guessing", "show"]
FILE = ("sketch.png", PICTURE)


class Guests(Club):
    async def begin(self, *noise, **options):
        await self.start(*noise, mode="party", **options)

    def sent_by(self, member):
        return next(round_ for round_ in self.game.live if member.id in round_.senders)

    def sent_to(self, member):
        return next(round_ for round_ in self.game.live if member.id in round_.receivers)

    def answers_for(self, member):
        return [message.text for message in self.sent_to(member).messages]

    @property
    def awaited(self):
        return [self.member(user) for user in self.game.must_act]

    @property
    def stage(self):
        return self.post_with(Verb.HAND)

    async def all_draw(self):
        for member in self.awaited:
            await self.slash(member, "sketch", picture=FILE)

    async def get_it(self, member):
        for answer in self.answers_for(member):
            await self.slash(member, "guess", text=answer)

    async def give_up(self, member):
        return await click(member, reply(await self.slash(member, "hand")), Verb.GIVE_UP)

    async def all_guess(self):
        for member in self.awaited:
            await self.get_it(member)

    async def go_to(self, stage, *noise, **options):
        await self.begin(*noise, **options)
        if stage != "drawing":
            await self.all_draw()
        if stage == "show":
            await self.all_guess()
        assert self.game.phase == stage

    async def next_wave(self):
        wave = self.game.party.wave
        while self.table and self.game.party.wave == wave:
            if self.game.phase is Phase.SHOW:
                await self.discord.wait(5)
            else:
                await (self.all_draw() if self.game.phase is Phase.DRAWING else self.all_guess())

    async def choose(self, member, message, verb, value):
        menu = next(
            control
            for control in controls(message)
            if verb_of(control) is verb and str(value) in [option.value for option in control.options]
        )
        return await member.select(message, [str(value)], custom_id=menu.custom_id)
