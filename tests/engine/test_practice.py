"""A practice run: its rules, and what a server remembers."""

import asyncio
import json

import pytest

from bot.computer.eyes import Blind
from bot.decks.noise import noise_cards
from bot.decks.packs import built_in_packs
from bot.engine.presenter import Access
from bot.engine.sketches.sheets import Upload
from bot.rules.model import actions
from bot.rules.model.computers import can_receive
from bot.rules.model.practice import IDLE_SECONDS, Stage, Tally
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.modes.practice import GUESSING_SECONDS
from bot.store import bests, sketches
from tests.computer.stand_in import StandInEyes
from tests.engine.bench import GUILD, PEOPLE, Bench, picture

ANN = PEOPLE[0]


class Gym(Bench):
    async def begin(self, noise=None, guild=GUILD):
        self.practice = await self.engine.practices.begin(ANN, guild, 1, noise and noise_cards()[noise])
        return self.step

    @property
    def run(self):
        return self.engine.tables.named(self.practice.game)

    @property
    def step(self):
        return self.engine.practices.of(ANN.id).step

    async def send(self, *, through):
        """The computer's second guess is right, or none is."""
        card, arrived = self.run.game.live[0].messages[0], self.arrival(self.run)
        self.eyes.look = _ranking(card.key, 1 if through else None) if through is not None else self.eyes.look
        await self.run.act(arrived)
        ready = actions.SketchReady(arrived.id, by=ANN.id, round=arrived.round)
        await self.act(
            self.run, ready, sketches.save(self.practice.game, arrived.round, picture(), picture())
        )

    async def card(self, *, through):
        await self.send(through=through)
        await self.wait(6)
        return self.step

    async def go_on(self, after=None):
        await self.engine.practices.go_on(ANN.id, self.practice.game, after or self.step.round)
        return self.step

    async def score(self, points):
        for _ in range(points):
            await self.card(through=True)
            await self.go_on()

    async def lose(self):
        while not (await self.card(through=False)).tally.over:
            await self.go_on()
        return self.step.tally


def _ranking(key, place):
    async def look(sight, best):
        ranked = [other for other in sight.candidates[0] if other != key][-5:]
        return (ranked if place is None else [*ranked[:place], key],)

    return look


@pytest.fixture
async def gym(tmp_path):
    gym = Gym(tmp_path / "vislang.db")
    gym.eyes = StandInEyes()
    await gym.start()
    yield gym
    await gym.stop()


async def test_cards_grow_harder_with_the_score_and_are_all_fair_to_a_computer(gym):
    await gym.begin()
    await gym.card(through=False)
    await gym.go_on()
    await gym.score(12)
    rounds = gym.run.game.rounds
    assert [r.messages[0].difficulty for r in rounds] == ["easy"] * 4 + ["medium"] * 3 + ["easy"] * 3 + [
        "medium"
    ] * 3 + ["hard"]
    assert [r.noise is not None for r in rounds] == [False] * 7 + [True] * 7
    assert all(can_receive(card) for r in rounds for card in (*r.messages, r.noise) if card)
    assert await gym.db.read("SELECT * FROM sketches") == []
    assert gym.screen.posts == {}
    assert gym.screen.lookups == []


async def test_the_computer_picks_among_the_cards_of_the_runs_language_and_level(gym):
    await gym.begin()
    await gym.lose()
    await gym.engine.practices.begin(ANN, GUILD, 1, card_language="de")
    await gym.score(4)
    rounds = gym.run.game.rounds[:-1]
    assert all(round_.found for round_ in rounds)
    easy = {card.text for pack in built_in_packs("de").values() for card in pack if card.difficulty == "easy"}
    assert {guess.text for round_ in rounds[:3] for guess in round_.guesses} <= easy


async def test_guesses_come_one_a_second_and_five_wrong_ones_take_a_life(gym):
    await gym.begin()
    await gym.send(through=False)
    seen = []
    for _ in range(6):
        await gym.wait(1)
        seen.append((len(gym.step.guesses), gym.step.tally.lives))
    assert seen == [(1, 3), (2, 3), (3, 3), (4, 3), (5, 3), (5, 2)]


async def test_three_misses_end_a_run_and_only_a_higher_score_replaces_the_best(gym):
    await gym.begin()
    await gym.score(2)
    assert await gym.lose() == Tally(2, 0, 0, over=True)
    last = gym.step.round
    again = await gym.go_on()
    assert again.tally == Tally(0, 3, 2, over=False)
    assert await gym.go_on(last) == again
    await gym.score(1)
    assert await bests.of(gym.db, GUILD, ANN.id) == 2


@pytest.mark.parametrize("fault", ["blind", "hangs"])
async def test_a_computer_that_cannot_see_costs_no_life(gym, fault):
    async def look(sight, best):
        if fault == "hangs":
            gym.screen.hanging.add(asyncio.current_task())
            await asyncio.Event().wait()
        raise Blind

    await gym.begin()
    gym.eyes.look = look
    await gym.send(through=None)
    await gym.wait(GUESSING_SECONDS)
    assert (gym.step.stage, gym.step.tally) == (Stage.UNSEEN, Tally(0, 3, 0, over=False))


@pytest.mark.parametrize("down_for", [2, 60, 7200])
async def test_a_restart_in_the_guessing_loses_nothing(gym, down_for):
    await gym.begin()
    await gym.send(through=True)
    await gym.restart(down_for=down_for)
    await gym.wait(6)
    assert gym.step.stage is Stage.THROUGH


async def test_asking_for_practice_again_takes_the_run_up_where_it_is(gym):
    await gym.begin()
    await gym.score(1)
    drawing = gym.step
    assert await gym.begin() == await gym.begin(guild=0) == drawing


@pytest.mark.parametrize(("noise", "stage"), [("fog", Stage.THROUGH), ("charades", Stage.SHOWN)])
async def test_a_chosen_noise_stays_and_scores_nothing(gym, noise, stage):
    await gym.begin(noise)
    done = await gym.card(through=True)
    assert (done.stage, done.tally) == (stage, None)
    assert (await gym.go_on()).noise.key == noise
    assert await bests.by_server(gym.db, ANN.id) == {}


async def test_a_dm_remembers_a_best_only_while_its_practice_lasts(gym):
    await gym.begin(guild=0)
    await gym.score(1)
    await gym.lose()
    assert (await gym.go_on()).tally.best == 1
    await gym.wait(IDLE_SECONDS)
    assert [await gym.db.read(f"SELECT * FROM {table}") for table in ("games", "bests", "servers")] == [
        []
    ] * 3


@pytest.mark.parametrize("how", ["forget", "remove one", "remove all"])
async def test_a_best_is_exported_and_can_be_deleted(gym, how):
    await gym.begin()
    await gym.score(1)
    assert json.loads(await gym.engine.export(ANN.id))["best_practice_runs"] == {str(GUILD): 1}
    if how == "forget":
        await gym.engine.forget(ANN.id)
        await gym.settle()
        assert await gym.db.read("SELECT * FROM games") == []
    else:
        await gym.engine.moderation.remove_results(GUILD, ANN.id if how == "remove one" else None)
    assert await bests.by_server(gym.db, ANN.id) == {}


async def test_practice_needs_no_right_to_post_and_ends_with_a_ban(gym):
    await gym.begin()
    gym.services.members.note(1, ANN.id, Access.READS)
    await gym.engine.sheets.for_command(ANN.id, 1).upload(Upload("file", 100, "a.png"), 5)
    assert gym.step.stage is Stage.GUESSING
    await gym.engine.keep_out(GUILD, ANN.id)
    with pytest.raises(Refusal) as refused:
        await gym.engine.practices.go_on(ANN.id, gym.practice.game, 11)
    assert refused.value.reason is Reason.PRACTICE_OVER
