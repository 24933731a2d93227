"""The browser demo as a game for one: the offer of the model, the change of opponents, and their pace."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.computer import download, readiness
from bot.computer.eyes import Eyes
from bot.demo.browser.launch import open_room
from bot.demo.browser.model import Model
from bot.demo.doodles import doodle
from bot.rules.model.settings import TABLE_MODES, GameMode
from bot.rules.model.views import Phase
from bot.rules.play.computer_moves import GUESSES_A_MESSAGE, pause_after, pending
from cogs.ui.controls import Verb
from tests.computer.stand_in import StandInEyes
from tests.demo.browser.rooms import Seat, play_until

WITH_COMPUTERS = ["Guest", "🤖 Pixel", "🤖 Blip"]


class SlowEyes(StandInEyes):
    def __init__(self):
        super().__init__()
        self.may_answer = asyncio.Event()

    async def look(self, sight, best=10):
        seen = await super().look(sight, best)
        await self.may_answer.wait()
        return seen


@asynccontextmanager
async def seated(folder, eyes=None, *, ready=True, **options):
    folder.mkdir(exist_ok=True)
    if eyes is None:
        eyes = StandInEyes()
        eyes.ready = ready
    async with open_room(folder, model=Model(folder / "model", eyes), **options) as (room, _):
        yield Seat(room)


def names(seat):
    return [player.person.name for player in seat.game.players]


async def until(reached):
    async with asyncio.timeout(60):
        while not reached():  # noqa: ASYNC110  (another process is waited for)
            await asyncio.sleep(0.01)


async def draw_for_a_computer(seat):
    """Returns the key of the round."""
    room = seat.room
    await seat.press(Verb.START)
    while not (seat.game.phase is Phase.DRAWING and room.visitor.id in seat.game.must_act):
        await room.pass_time(5)
    await room.players.send_by_dm(room.visitor, ("kite.png", doodle("kite")))
    await play_until(room, lambda game: game.phase is Phase.GUESSING)
    return next(round_.key for round_ in seat.game.live if round_.illustrator == room.visitor.id)


@pytest.mark.parametrize(("players", "seats"), [(None, 3), (5, 5), (20, 9)])
async def test_with_the_model_here_the_visitor_deals_to_computers(tmp_path, players, seats):
    async with seated(tmp_path, players=players) as seat:
        await seat.room.pass_time(60)
        assert (seat.game.phase, seat.game.dealer.name) == (Phase.LOBBY, "Guest")
        assert (names(seat)[:3], len(names(seat))) == (WITH_COMPUTERS, seats)
        assert seat.game.settings.packs == ()
        assert seat.room.notice() is None
        assert "Press Start to play the computers" in seat.hint()
        assert "scripted" not in str(seat.screen.view())


async def test_each_start_deals_other_cards_unless_a_seed_is_given(tmp_path):
    seeds = []
    for number, seed in enumerate([None, None, 0, 0]):
        async with seated(tmp_path / str(number), seed=seed) as seat:
            seeds.append(seat.game.seed)
    assert (len(set(seeds)), seeds[2]) == (3, seeds[3])


@pytest.mark.parametrize("mode", TABLE_MODES)
async def test_time_and_presses_go_on_while_the_model_looks_and_then_guesses_keep_their_pace(tmp_path, mode):
    eyes = SlowEyes()
    eyes.may_answer.set()
    async with seated(tmp_path, eyes, seed=2, mode=mode) as seat:
        room = seat.room
        key = await draw_for_a_computer(seat)
        eyes.may_answer.clear()
        eyes.sights.clear()
        await play_until(room, lambda _: eyes.sights)
        await room.pass_time(2)
        await seat.type("/rules")
        assert "How to play VisLang" in seat.posts()[-1]["html"]
        assert seat.game.round(key).guesses == ()

        eyes.may_answer.set()
        await until(lambda: seat.game.round(key).guesses)
        await room.pass_time(0)
        counts, pace = [], pause_after(next(move for move in pending(seat.game) if move.round == key), 0)
        for _ in range(6):
            await room.pass_time(1)
            counts.append(len(seat.game.round(key).guesses))
        assert counts == [1 + second // pace for second in range(1, 7)]
        assert counts[-1] < GUESSES_A_MESSAGE


async def test_a_lobby_changes_its_opponents_as_soon_as_the_model_is_here(tmp_path):
    async with seated(tmp_path, ready=False) as seat:
        room = seat.room
        assert "Your opponents are scripted" in room.notice().text
        await seat.press(Verb.MODE)
        room.sit(room.players.dealer)
        room.model.eyes.ready = True
        await room.pass_time(1)
        assert (names(seat), room.visitor.id) == (WITH_COMPUTERS, seat.game.dealer.id)
        assert (seat.game.settings.mode is GameMode.PARTY, seat.game.settings.packs) == (True, ())
        assert "Ada" not in str(seat.screen.view())


@pytest.mark.parametrize("way", ["button", "rematch", "command"])
async def test_a_scripted_game_goes_on_and_the_next_is_with_computers(tmp_path, way):
    async with seated(tmp_path, ready=False) as seat:
        room = seat.room
        await seat.press(Verb.JOIN)
        await play_until(room, lambda game: game.phase is Phase.DRAWING)
        room.model.eyes.ready = True
        await play_until(room, lambda game: game.phase is Phase.GUESSING)
        assert "still scripted" in room.notice().text
        if way == "button":
            await room.play_computers()
        else:
            await seat.end_game()
            await room.pass_time(1)
            assert room.notice().label == "New game"
            await (seat.press(Verb.REMATCH) if way == "rematch" else seat.type("/game new computers:2"))
        await room.pass_time(1)
        lobby = seat.game.id
        await room.play_computers()  # as from a second tab
        await room.pass_time(30)
        assert (seat.game.id, seat.game.phase, seat.game.settings.packs) == (lobby, Phase.LOBBY, ())
        assert names(seat) == WITH_COMPUTERS


async def test_a_download_starts_only_when_asked_and_outlives_a_refusal_and_a_stop(tmp_path, hub):
    if not readiness.installed():
        pytest.skip("The extra `computers` is not installed")
    hub.faults += [403, "stall"]
    async with seated(tmp_path, Eyes(tmp_path / "model")) as seat:
        room = seat.room
        await room.pass_time(10)
        assert f"{download.DOWNLOAD_MB} MB" in room.notice().text
        assert (hub.agents, (tmp_path / "model").exists()) == (set(), False)

        room.model.fetch()
        await until(lambda: room.notice().failed)
        assert (room.notice().label, "403" in room.notice().text) == ("Try again", True)

        room.model.fetch()
        room.model.fetch()
        await until(lambda: (room.notice().share or 0) > 0.3)
        assert "1 of 3 MB are here" in room.notice().text
        await seat.press(Verb.JOIN)
        await play_until(room, lambda game: game.phase is Phase.DRAWING)
        await room.model.stop()
        assert f"{download.DOWNLOAD_MB} MB" in room.notice().text

        room.model.fetch()
        await until(lambda: room.notice().action == "play")
        assert len(hub.starts) == 3
