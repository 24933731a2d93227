"""`vislang demo`: scripted players play a game or a week, which is printed and written to a folder."""

import asyncio
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.daily.week import Week
from bot.demo.offline import offline_discord
from bot.demo.output import transcript
from bot.demo.output.folder import PAGE, RECORD, Folder
from bot.demo.output.messages import names
from bot.demo.output.replay import game_cover, replay
from bot.demo.players import DECK, NAMES, Players
from bot.demo.recorder import Recorder
from bot.demo.script import USUAL_SEED, USUAL_SIZE, Script
from bot.failure import Failure
from bot.rules.model.settings import GameMode

_INTRODUCTION = (
    "VisLang demo: {players} scripted players play the real bot on an offline Discord. They send real "
    "doodles, but cannot see them: their guesses are scripted. The timers are fast-forwarded."
)
_PARTY = (
    " At a party everyone draws at once, so this follows {followed}: you read the channel, and what only "
    "{followed} sees. {closed} plays with DMs closed."
)
_DAILY = (
    " In the daily each member visits when they like, so this follows {followed} for a week: you read the "
    "channel, and what only {followed} sees."
)
FOLLOWED = 1
"""The transcript of a party or a daily follows this seat. It misses early, and so gets to draw a round 2."""


def play_demo(*, players: int | None, seed: int | None, out: Path, mode: GameMode) -> None:
    players, seed = players or USUAL_SIZE, USUAL_SEED if seed is None else seed
    introduction = _INTRODUCTION.format(players=players)
    if mode is GameMode.PARTY:
        introduction += _PARTY.format(followed=NAMES[FOLLOWED], closed=NAMES[players - 1])
    elif mode is GameMode.VISIT:
        introduction += _DAILY.format(followed=NAMES[FOLLOWED])
    try:
        folder = Folder(out)
        print(textwrap.fill(introduction, transcript.width()))
        with TemporaryDirectory(prefix="vislang-demo-") as scratch:
            asyncio.run(_play(Path(scratch), players, seed, mode, folder))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"Cannot write to {out} ({error.strerror}). Name another folder with --out.") from error
    print(transcript.heading("That was VisLang, with scripted guesses"))
    print(f"Watch it with its pictures:  {(out / PAGE).resolve().as_uri()}")
    if mode is not GameMode.VISIT:
        print(f"The game's record:           {out / RECORD}")


async def _play(scratch: Path, size: int, seed: int, mode: GameMode, folder: Folder) -> None:
    async with offline_discord(scratch, seed=seed) as discord:
        players = Players(discord, list(NAMES[:size]))
        await players.set_up_server()
        if mode is GameMode.VISIT:
            page = await Week(players, list(players.members)[FOLLOWED], seed, folder).play()
        else:
            page = await _play_game(players, seed, mode, folder)
        folder.write(PAGE, page.encode())


async def _play_game(players: Players, seed: int, mode: GameMode, folder: Folder) -> str:
    """Returns the replay."""
    seats, followed = list(players.members.values()), None
    if mode is GameMode.PARTY:
        followed = seats[FOLLOWED].id
        players.close_dms(seats[-1])
    await _open_lobby(players, mode)
    script, recorder = Script(players, seed), Recorder(players.discord, folder, followed)
    while players.game:
        moment = script.moment()
        for pause, do in script.steps():
            if script.moment() == moment:
                await recorder.wait(pause)
                await do()
                recorder.look()
        while script.moment() == moment:  # No steps are left, so wait for the timer.
            await recorder.wait(1)
    record = next(file for post in recorder.posts for file in post.message.files if file.name == RECORD)
    called = names(players.discord)
    return replay(recorder.posts, called, game_cover(recorder.posts, called, record.data, seed))


async def _open_lobby(players: Players, mode: GameMode) -> None:
    await players.command(players.dealer, "game new", packs=DECK, mode=mode.value)
    for member in list(players.members.values())[1:]:
        await players.press(member, "join")
