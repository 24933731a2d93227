"""Many parties of eight at once. Most players stay on the party page, and the others play by DM."""

from bot.rules.model.settings import GameMode
from cogs.ui.controls import Verb
from tests.benchmarks.load import workload
from tests.benchmarks.load.crowd import Paced, link_on
from tests.benchmarks.load.page import Overtaken, Page
from tests.wire.party import Party
from tests.wire.reading import Moment


class PartyTable(Paced, Party):
    MODE, SEATS, SCREEN_EVERY = GameMode.PARTY, 8, 1

    def __init__(self, *details, **named):
        super().__init__(*details, **named)
        self._on_paper = {user for user in self.users if self._chance.random() < workload.PHOTOS}
        self._pages = {}

    async def _play_one(self, under_way):
        self._pages = {}
        await super()._play_one(under_way)

    async def _act_on(self, step):
        """Each post of a show draws some applause from the pages."""
        for page in self._pages.values():
            if (key := page.round_on_show) and self._chance.random() < workload.APPLAUDING:
                await page.tell("applaud", round=key)
        await super()._act_on(step)

    async def _do_my_part(self, user, stage):
        mine = await self.cards(user, stage)
        self._crowd.dm_waits.append(abs(mine.post.posted_at - stage.post.posted_at))
        self._read_timer(mine.post)
        if user not in self._on_paper and user not in self._pages:
            page = Page(link_on(mine.post, "Party page", "Draw"), self._crowd)
            self._pages[user] = await self._browsers.enter_async_context(page)
        try:
            if stage.moment is Moment.ALL_DRAW:
                await self._draw_on(user, mine.post)
            else:
                await self._receive([user], mine, self._secrets[mine.round])
                if user in self._pages:
                    await self._guess_on_the_side(self._pages[user])
        except Overtaken:
            self._crowd.tally["overtaken"] += 1

    async def _guess_on_the_side(self, page):
        """At every sketch that is on offer, until the stage ends."""
        while True:
            await page.until(lambda view: view["scene"] and view["scene"]["side"])
            key = page.view["scene"]["side"]["round"]["key"]
            await self._think("guess")
            text = self._chance.choice((*self._secrets.get(key, ()), *workload.WRONG_GUESSES[:2]))
            await page.ask("sideguess", round=key, id=self._chance.getrandbits(50) + 1, text=text)
            await page.ask("nextside", round=key)

    async def _draw_on(self, user, hand):
        if page := self._pages.get(user):
            sheet = await page.draw(self._pictures.strokes, self._seconds_for("draw"), self._chance)
            await page.ask("send", sheet=sheet)
        else:
            await self._think("draw")
            await self._send_photo(user, hand)

    async def _guess(self, user, step, text):
        if page := self._pages.get(user):
            await page.ask("guess", round=step.round, id=self._chance.getrandbits(50) + 1, text=text)
            return True
        return await super()._guess(user, step, text)

    async def _give_up(self, receivers, step):
        """Once, since the stage goes on for the others."""
        (user,) = receivers
        if page := self._pages.get(user):
            await page.ask("giveup", round=step.round)
        else:
            await self._reply(self.press(user, step.post, Verb.GIVE_UP))

    def _where_to_type(self, user):
        return user.dm
