"""Bringing a real bot's game to the moment that a test is about, and on to its end."""

import asyncio
import atexit
import socket
from dataclasses import replace

from discord import Permissions

from bot.rules.model.cards import NoiseKind
from cogs.ui.controls import Verb
from cogs.ui.settings import KINDS
from tests.wire.ledger import Move
from tests.wire.players import Club, Habits
from tests.wire.reading import Moment
from tests.wire.standin.watch import PATIENCE
from tests.wire.standin.world import EVERYONE

MANAGER = EVERYONE | Permissions(manage_guild=True, manage_messages=True)


async def start(bot):
    """Until its tables are running."""
    earlier = bot.output.count("Connected as")
    await bot.start()
    await bot.said("Connected as", earlier + 1)


async def club(wire, *, players=5, cards_to_win=1, in_thread=False, kind=Club, shard=None, **habits):
    """On a server of its own, without the NOISE cards that change a round's timers and guesses."""
    channel = wire.add_channel(wire.add_guild(shard=shard))
    users = [wire.add_user(f"Player{seat}") for seat in range(players)]
    channel = wire.add_thread(channel) if in_thread else channel
    options = {"card": str(KINDS[NoiseKind.CLOCK]), "dealt": False}
    await wire.command(users[0], channel, "settings noise", options, permissions=MANAGER).response()
    habits = Habits(**{"finding": 1, "patience": 3, "dm_patience": PATIENCE} | habits)
    return kind(wire, channel, users, habits=habits, options={"cards_to_win": cards_to_win})


async def play(club, until=lambda step: False):
    """Play on up to such a step, or to the game's end. It fails if any one step takes too long."""
    loop = asyncio.get_running_loop()

    def stops_at(step):
        limit.reschedule(loop.time() + PATIENCE)
        return until(step)

    steps = club.ledger.steps
    async with asyncio.timeout(PATIENCE) as limit:
        await club.play(under_way=bool(steps) and steps[-1].moment is not Moment.GAME_ENDED, until=stops_at)
    return club.ledger.steps[-1]


async def reach(club, moment, *, called=0):
    """Play up to the next such post that calls on at least so many. The receivers miss on the way."""
    habits, club.habits = club.habits, replace(club.habits, finding=0, wrong_guesses=(0, 0))

    def there(step):
        return step.moment is moment and len(club.called(step)) >= called

    while not there(step := await play(club, there)):
        pass
    club.habits = habits
    return step


async def next_step(club):
    return await asyncio.wait_for(club.next_step(), PATIENCE)


async def finish(club):
    """Play on to the end, and check that nothing was lost or doubled."""
    await play(club)
    discrepancies = club.ledger.discrepancies()
    assert not discrepancies, discrepancies
    return club.ledger


async def drawing(club):
    """The next drawing post, its illustrator and their hand."""
    step = await reach(club, Moment.DRAWING)
    (artist,) = club.called(step)
    return step, artist, await club.hand(artist, step)


async def guessing(club):
    """The next sketch, one of its receivers and its message."""
    step = await reach(club, Moment.GUESSING)
    return step, club.called(step)[0], (await club.secrets(step))[0]


async def answer_to(message):
    """The bot's reply or reaction."""
    return await message.channel.wait_for(lambda: Move(message.author, 0, message).answer)


async def open_modal(club, user, post, verb=Verb.GUESS):
    opener = club.press(user, post, verb)
    await opener.modal()
    return opener


async def cut_the_gateway(wire):
    """For five seconds, as the hurried bot tries five times in each."""
    wire.gateway.reachable, attempts = False, wire.gateway.attempts
    wire.gateway.drop()
    await wire.wait_for(lambda: wire.gateway.attempts > attempts + 25)
    wire.gateway.reachable = True


def free_port():
    """Nothing listens on it. It stays bound, so that Linux gives it only to a server that names it."""
    held = socket.socket()
    atexit.register(held.close)
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    held.bind(("127.0.0.1", 0))
    return held.getsockname()[1]


def canvas():
    """The settings that turn the canvas on."""
    port = free_port()
    return {"PUBLIC_URL": f"http://127.0.0.1:{port}", "CANVAS_PORT": str(port)}
