"""A party in the browser demo, without a browser."""

from bot.demo.browser.launch import open_room
from bot.demo.doodles import doodle
from bot.rules.model.settings import MAX_PLAYERS, GameMode
from bot.rules.model.views import Phase
from tests.demo.browser.rooms import Seat, play_until


async def pass_seconds(room, seconds):
    for _ in range(seconds):
        await room.pass_time(1)


async def test_quick_scripted_players_never_cut_the_visitors_time_short(tmp_path):
    async with open_room(tmp_path, players=5, seed=1, mode=GameMode.PARTY) as (room, _):
        players, visitor = room.players, room.visitor
        await players.press(visitor, "join")
        await play_until(room, lambda game: game.phase is Phase.DRAWING)
        deadline = players.game.timer.deadline
        await pass_seconds(room, 40)
        assert (players.game.timer.deadline, len(players.game.must_act)) == (deadline, 2)

        await players.send_by_dm(visitor, ("kite.png", doodle("kite")))
        await pass_seconds(room, 7)
        deadline = players.game.timer.deadline
        await pass_seconds(room, 20)
        game = players.game
        (mine,) = [round_ for round_ in game.live if visitor.id in round_.senders]
        assert (game.phase, game.timer.deadline) == (Phase.GUESSING, deadline)
        assert set(game.must_act) == {visitor.id, *mine.receivers}

        await players.give_up(visitor)
        assert "guesses at your own sketch" in Seat(room).hint()
        await pass_seconds(room, 10)
        guesses = [guess.text for guess in players.game.round(mine.key).guesses]
        assert players.game.phase is Phase.SHOW
        assert len(set(guesses)) == len(guesses)
        assert guesses[-1] == mine.messages[0].text


async def test_a_party_too_large_for_the_tabletop_fills_its_seats_and_starts(tmp_path):
    async with open_room(tmp_path, players=MAX_PLAYERS + 1, seed=1, mode=GameMode.PARTY) as (room, _):
        seat = Seat(room)
        assert "Switch to tabletop" in seat.hint()
        await seat.press("mode")
        await seat.press("join")
        await pass_seconds(room, MAX_PLAYERS + 5)
        assert (seat.game.settings.mode is GameMode.PARTY, len(seat.game.players), seat.game.turn) == (
            False,
            MAX_PLAYERS,
            1,
        )
