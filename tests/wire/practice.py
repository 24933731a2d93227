"""A member who plays practice runs on the page, and notes whatever it shows that cannot be right."""

import asyncio
import random
from collections import Counter
from io import BytesIO

from bot.art.marks import paint
from bot.computer import doodles
from bot.decks.packs import built_in_packs
from bot.rules.model.marks import from_json
from bot.rules.model.practice import LIVES
from bot.rules.model.views import turn_and_number
from tests.wire.page import Page
from tests.wire.reading import page_link
from tests.wire.sheets import Sheet
from tests.wire.standin import Upload
from tests.wire.stored import query

UNDER_WAY = ["drawing", "guessing"]


class Practiser:
    """They scribble on the canvas, or upload a doodle, which the real model can make out."""

    def __init__(self, wire, user, *, seed):
        self.wire = wire
        self.user = user
        self.channel = wire.add_channel()
        self.runs = [{}]
        """For each run, what became of its cards, by their rounds."""
        self.steps = 0
        self.problems = []
        self._chance = random.Random(seed)
        self._link = None
        self._last = None

    @property
    def scores(self):
        return [Counter(run.values())["through"] for run in self.runs]

    async def begin(self):
        self._link = page_link(await self.wire.command(self.user, self.channel, "practice").response())

    async def practise(self, goes_on):
        """Run after run, for as long as `goes_on()`. Then they scribble until the run is over."""
        async with Page(self._link, self._note) as page:
            while True:
                step = (await page.view(lambda view: view["practice"]["stage"] != "guessing"))["practice"]
                if step["stage"] != "drawing":
                    if step["tally"]["over"] and not goes_on():
                        return
                    await page.ask("nextcard", after=step["round"])
                elif goes_on() and self._chance.random() < 0.7 and (doodle := _doodle(step["message"])):
                    await self._upload(page, doodle)
                else:
                    await self._scribble(page, step)
                await asyncio.sleep(self._chance.uniform(0, 0.5))

    async def _upload(self, page, doodle):
        """It is answered, or it dies with the bot. Either way it cannot land on a later card."""
        wire, sessions = self.wire, self.wire.gateway.readies
        command = wire.command(self.user, self.channel, "sketch", {"picture": doodle})
        await wire.wait_for(lambda: command.replies or wire.gateway.readies > sessions, timeout=None)
        await page.view(lambda view: not (view["sheet"] and view["sheet"]["arriving"]))

    async def _scribble(self, page, step):
        sheet = Sheet(step["round"])
        await sheet.draw(self._link, self._chance)
        self.problems += sheet.problems
        if (await page.view())["practice"]["stage"] == "drawing":
            self.problems.append(f"The sketch of round {step['round']} was acknowledged and lost")

    def _note(self, view):
        step, last = view["practice"], self._last
        if step == last:
            return
        if last and last["tally"]["over"] and step["round"] > last["round"]:
            self.runs.append({})
        if step["stage"] not in UNDER_WAY:
            self.runs[-1][step["round"]] = step["stage"]
        if last and not _can_follow(last, step):
            self.problems.append(f"In a practice, {last} was followed by {step}")
        lives, (*earlier, score) = LIVES - Counter(self.runs[-1].values())["missed"], self.scores
        due = {"score": score, "lives": lives, "best": max(earlier, default=0), "over": not lives}
        if step["tally"] != due:
            self.problems.append(f"A practice stands at {due}, and shows {step}")
        self._last = step
        self.steps += 1

    def wrong_best(self, database):
        stored = query(database, "SELECT score FROM bests WHERE user = ?", self.user.id) or [(0,)]
        if stored != [(max(self.scores),)]:
            yield f"Runs scored {self.scores}, and the best is stored as {stored}"


def _doodle(message):
    """None if the card has none."""
    key = next(card.key for pack in built_in_packs().values() for card in pack if card.text == message)
    if key not in doodles.drawable():
        return None
    paint(from_json(doodles.sketch(key, 0)), "RGB").save(file := BytesIO(), "PNG")
    return Upload("sketch.png", file.getvalue())


def _can_follow(last, step):
    """A card's guesses only grow, each is made once, and only a card that is over gives way to the next."""
    guesses = step["guesses"]
    if step["round"] != last["round"]:
        turns = turn_and_number(step["round"])[0] - turn_and_number(last["round"])[0]
        return turns == 1 and last["stage"] not in UNDER_WAY
    return (
        last["stage"] in UNDER_WAY
        and (last["stage"], step["stage"]) != ("guessing", "drawing")
        and step["message"] == last["message"]
        and guesses[: len(last["guesses"])] == last["guesses"]
        and len(set(guesses)) == len(guesses)
    )
