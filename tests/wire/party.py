"""A club that plays the party: in each stage everyone acts at once, from their own DMs or My cards."""

import asyncio
from contextlib import suppress

from cogs.ui.controls import Verb
from tests.wire.ledger import PartyLedger
from tests.wire.players import Club
from tests.wire.reading import Moment, private_step_of, secrets_in

PRIVATELY = {Moment.ALL_DRAW: Moment.DRAWING, Moment.ALL_GUESS: Moment.GUESSING}


class Party(Club):
    """It must have seen a wave's hands to guess its sketches, so it cannot pick up a game in mid-wave."""

    LEDGER = PartyLedger

    def __init__(self, wire, channel, users, *, options=None, **details):
        super().__init__(wire, channel, users, options={"mode": "party", **(options or {})}, **details)
        self._waves = {}  # by game and round
        for user in users:
            user.dm.subscribe(self._note_dm)

    def _note_dm(self, post):
        if step := private_step_of(post):
            self.ledger.dms.append(step)

    async def cards(self, user, stage):
        """What a stage's post asks of one player: their hand, or the sketch that they are to guess."""

        def fits(step):
            if not step or (step.moment, step.game) != (PRIVATELY[stage.moment], stage.game):
                return False
            return self._waves.get((step.game, step.round), stage.round) == stage.round

        def by_dm():
            return next((s for s in reversed(self.ledger.dms) if s.post.channel is user.dm and fits(s)), None)

        mine = None
        if user.dms_open:
            with suppress(TimeoutError):
                mine = await self._by_dm(user, by_dm)
        while mine is None:
            reply = await self._reply(self.press(user, stage.post, Verb.HAND))
            if reply and fits(shown := private_step_of(reply)):
                mine = shown
                self.ledger.fetched.add((mine.moment, mine.round))
            else:
                await self._wait_to_retry(answered=reply)
        self._waves[mine.game, mine.round] = stage.round
        if mine.moment is Moment.DRAWING:  # as it stands, since a message can be swapped
            self._secrets[mine.round] = secrets_in(mine.post.current)
        return mine

    async def _act_on(self, step):
        if step.moment not in PRIVATELY:
            await super()._act_on(step)
            return
        async with asyncio.TaskGroup() as tasks:
            for user in self.called(step):
                tasks.create_task(self._do_my_part(user, step))

    async def _do_my_part(self, user, stage):
        mine = await self.cards(user, stage)
        if mine.moment is Moment.DRAWING:
            await self._send_sketch(user, mine, mine.post)
        else:
            await self._receive([user], mine, await self.secrets(mine))

    def _where_to_type(self, user):
        return self._chance.choice((self.channel, user.dm)) if user.dms_open else self.channel
