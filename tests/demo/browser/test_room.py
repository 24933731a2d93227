"""The browser demo without a browser: its table and its process."""

import os
import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from bot.demo.browser.launch import open_room
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import click
from tests.demo.browser.rooms import play_until


@pytest.mark.parametrize(("players", "seed"), [(3, 0), (5, 2), (20, -7)])
async def test_the_visitor_guesses_first_and_draws_next(tmp_path, players, seed):
    async with open_room(tmp_path, players=players, seed=seed) as (room, _):
        await room.pass_time(60)
        assert len(room.players.game.players) == 2
        await room.players.press(room.visitor, "join")
        await play_until(room, lambda game: game.phase is Phase.GUESSING)
        for _ in range(30):
            await room.pass_time(1)
        game = room.players.game
        assert len(game.players) == players
        assert (game.turn, game.rounds[-1].number, game.rounds[-1].finders) == (1, 1, (None,))
        await room.players.say(room.visitor, game.rounds[-1].messages[0].text)
        await play_until(room, lambda game: game.phase is Phase.DRAWING)
        assert room.players.game.rounds[-1].illustrator == room.visitor.id


async def test_the_others_finish_the_game_for_a_visitor_who_walks_off(tmp_path):
    async with open_room(tmp_path, players=4, seed=1) as (room, _):
        await room.players.command(room.visitor, "game end")
        await click(room.visitor, room.players.channel.history(viewer=room.visitor)[-1], Verb.END)
        await room.players.command(room.visitor, "game new", cards_to_win=1, pace="quick")
        await room.players.press(room.players.dealer, "join")
        await play_until(room, lambda game: len(game.players) == 4)
        await room.players.press(room.visitor, "start")
        await play_until(room, lambda game: game is None)
        assert any("win" in post.content for post in room.players.channel.history()[-2:])


async def test_a_scripted_player_owns_up_to_a_card_that_has_no_doodle(tmp_path):
    async with open_room(tmp_path, players=3, seed=1) as (room, _):
        await room.pass_time(16 * 60)
        await room.players.command(room.visitor, "game new", packs="sayings", difficulty="all")
        await play_until(room, lambda game: len(game.players) == 3)
        await room.players.press(room.visitor, "start")
        for _ in range(5):
            await room.pass_time(1)
        assert "no doodle of this card" in room.players.channel.last_message.content


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.long)])
def test_it_prints_its_address_and_stops_cleanly(tmp_path, stop):
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "demo", "--browser"],
        env={**os.environ, "BROWSER": "true", "TMPDIR": str(tmp_path), "MODEL_DIR": str(tmp_path / "model")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", demo.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address) as page:
                assert b"VisLang" in page.read()
            demo.send_signal(stop)
            _, errors = demo.communicate(timeout=60)
        finally:
            demo.kill()
    assert (demo.returncode, errors) == (0, "")
    assert list(tmp_path.iterdir()) == []
