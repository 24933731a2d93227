"""A party whose players keep their pages open, to make side guesses, applaud and watch the show."""

import asyncio
from collections import Counter, defaultdict
from functools import partial

from bot.rules.model.round_state import Clap
from tests.wire.page import Page
from tests.wire.party import Party
from tests.wire.reading import page_link


class PartyWithPages(Party):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.done = Counter()
        """The side guesses and claps that were acknowledged, and the beats that pages showed."""
        self._watching = {}

    async def play(self, **how):
        async with asyncio.TaskGroup() as self._tasks:
            ledger = await super().play(**how)
            while self._watching:
                self._watching.popitem()[1].cancel()
        return ledger

    async def cards(self, user, stage):
        mine = await super().cards(user, stage)
        if user not in self._watching:
            self._watching[user] = self._tasks.create_task(self._watch(user, page_link(mine.post)))
        return mine

    async def _watch(self, user, link):
        offered, beats = set(), defaultdict(int)

        def new_applause(view):
            return set(_applaudable(view["scene"])) - offered

        async with Page(link, partial(self._note_beat, beats)) as page:
            while True:
                view = await page.view(lambda view: view["scene"] and (_side(view) or new_applause(view)))
                for key, guess in new_applause(view):
                    offered.add((key, guess))
                    if self._chance.random() < 0.5 and not await page.ask("applaud", round=key, guess=guess):
                        self.ledger.claps.append((key, Clap(user.id, guess and int(guess))))
                        self.done["clap"] += 1
                if side := _side(view):
                    await self._guess_on_the_side(page, side["round"]["key"])

    async def _guess_on_the_side(self, page, key):
        chance = self._chance
        right = self._secrets.get(key, ()) if chance.random() < self.habits.finding else ()
        for text in (f"qx{chance.randrange(10**6)}z", *right):
            if not await page.ask("sideguess", round=key, id=(id := chance.randrange(1, 2**50)), text=text):
                self.ledger.side_guesses.append((key, id))
                self.done["side guess"] += 1
        if await page.ask("nextside", round=key):
            await asyncio.sleep(self.habits.patience)

    def _note_beat(self, beats, view):
        """Nobody steers, so a show only ever goes forth."""
        if (scene := view["scene"]) and (show := scene["show"]):
            wave, at = scene["wave"], show["at"]
            if at < beats[wave]:
                self.ledger.problems.append(
                    f"The show of wave {wave} went from beat {beats[wave]} back to {at}"
                )
            self.done["beat"] += at > beats[wave]
            beats[wave] = at


def _side(view):
    return view["scene"]["side"]


def _applaudable(scene):
    """Each as its round's key, and a guess's id or None."""
    turn = scene["show"] and scene["show"]["turn"]
    for shown in filter(None, (scene["side"], scene["incoming"], *(turn["rounds"] if turn else ()))):
        key = shown["round"]["key"]
        for each, guess in ((shown, None), *((guess, guess["id"]) for guess in shown["guesses"])):
            if each["applause"] and each["applause"]["open"]:
                yield key, guess
