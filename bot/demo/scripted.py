"""`vislang demo`: scripted players play a whole game, which is printed and written to a folder."""

import asyncio
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.decks.noise import noise_cards
from bot.demo.offline import offline_discord
from bot.demo.output import transcript
from bot.demo.output.folder import PAGE, RECORD, Folder
from bot.demo.output.messages import names
from bot.demo.output.replay import replay
from bot.demo.players import DECK, NAMES, Players
from bot.demo.recorder import Recorder
from bot.demo.script import Script
from bot.demo.sketching import can_obey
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
FOLLOWED = 1
"""The party's transcript follows this seat. It misses in the first wave, and so gets to draw a round 2."""


def play_demo(*, players: int, seed: int, out: Path, mode: GameMode = GameMode.TABLETOP) -> int:
    introduction = _INTRODUCTION.format(players=players)
    if mode is GameMode.PARTY:
        introduction += _PARTY.format(followed=NAMES[FOLLOWED], closed=NAMES[players - 1])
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
    print(f"The game's record:           {out / RECORD}")
    if mode is GameMode.PARTY:
        print("Play it yourself:            ./run demo --browser --mode party")
    else:
        print("Play it yourself:            ./run demo --browser  (installed: vislang demo --browser)")
        print("See everyone draw at once:   ./run demo --mode party")
    return 0


async def _play(scratch: Path, size: int, seed: int, mode: GameMode, folder: Folder) -> None:
    async with offline_discord(scratch, seed=seed) as discord:
        players = Players(discord, list(NAMES[:size]))
        seats, followed = list(players.members.values()), None
        if mode is GameMode.PARTY:
            followed = seats[FOLLOWED].id
            players.close_dms(seats[-1])
        await _open_lobby(players, mode)
        script, recorder = Script(players, seed), Recorder(discord, folder, followed)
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
        folder.write(PAGE, replay(recorder.posts, names(discord), record.data, seed).encode())


async def _open_lobby(players: Players, mode: GameMode) -> None:
    await players.choose_language()
    await players.add_deck()
    for card in noise_cards().values():
        if not can_obey(card):
            await players.command(players.dealer, "settings noise", card=card.name, dealt=False)
    await players.command(players.dealer, "game new", packs=DECK, mode=mode.value)
    for member in list(players.members.values())[1:]:
        await players.press(member, "join")
