"""Writes the fixture of the current schema version: `python -m tests.store.make_fixture`.

Run it once after adding a migration. A fixture that is committed is never made again: it stands for the
databases that owners already have.
"""

import asyncio
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock, patch

from msgspec.structs import replace

from bot.art.picture import Sketch
from bot.decks.noise import noise_cards
from bot.decks.packs import built_in_packs
from bot.engine.presenter import TryLater
from bot.engine.sketches.sheets import RoundSheet
from bot.rules.model import actions, events
from bot.rules.model.safeguards import Safeguards
from bot.rules.model.settings import GameMode
from bot.rules.model.steps import Drawing, Puzzle
from bot.rules.model.views import Phase
from bot.store import decks, meta, servers
from bot.store.schema import APPLICATION_ID, migrations
from tests.engine.bench import GUILD, PEOPLE, QUIET, picture, running
from tests.engine.daily.server import Server

FIXTURES = Path(__file__).parent / "fixtures"
DECK = "our words"
SETTINGS = replace(
    QUIET,
    packs=(DECK,),
    cards_to_win=3,
    noise_off=tuple(key for key in noise_cards() if key not in ("fog", "five-strokes", "glimpse")),
)


def fixture(version):
    return FIXTURES / f"version-{version}.sql"


async def fill(bench):
    await decks.save(bench.db, GUILD, DECK, built_in_packs()["animals"][:24], decks.Judging("en"))
    await bench.db.write(servers.save_settings(GUILD, SETTINGS))
    await meta.link_secret(bench.db)
    await bench.engine.practices.begin(PEOPLE[0], GUILD, 1)
    small = AsyncMock(return_value=Sketch(picture(), picture()))
    with (
        patch("bot.engine.daily.visits.sketch_of", small),
        patch("bot.engine.sketches.arrivals.sketch_of", small),
    ):
        await fill_daily(await Server(bench).open())
    await bench.table(Phase.OVER, SETTINGS)
    await bench.lobby(SETTINGS)

    drawing = await bench.table(Phase.DRAWING, SETTINGS)
    await bench.draw(drawing)
    uploading = await bench.table(Phase.DRAWING, SETTINGS)
    await bench.act(uploading, bench.arrival(uploading))

    paused = await bench.table(Phase.GUESSING, SETTINGS)
    await bench.act(paused, bench.guess(paused, "teapot"))
    await bench.act(paused, actions.Pause(by=PEOPLE[0]))
    too_few = await bench.table(Phase.DRAWING, SETTINGS, PEOPLE[:3])
    await bench.act(too_few, actions.Leave(too_few.game.rounds[-1].illustrator))
    await bench.move(too_few)

    huddle = await bench.table(Phase.HUDDLE, SETTINGS)
    round_ = huddle.game.rounds[-1]
    await bench.act(huddle, actions.Talk("One on top of the other?", by=round_.senders[0], round=round_.key))
    second = await bench.table(Phase.GUESSING, SETTINGS)
    await bench.play(
        second, until=lambda game: game.rounds[-1].number == 2 and game.rounds[-1].sent, finding=False
    )
    await bench.move(second)

    party = replace(SETTINGS, mode=GameMode.PARTY)
    replacing = await bench.table(Phase.DRAWING, party)
    await bench.move(replacing)
    *_, drawn_on = replacing.game.live
    await bench.draw(replacing, drawn_on)
    await RoundSheet(replacing, drawn_on.key, drawn_on.illustrator).send_draft()
    await bench.draw(replacing, drawn_on)
    await bench.table(Phase.SHOW, party)
    second_wave = await bench.table(Phase.GUESSING, party)
    await bench.play(
        second_wave, until=lambda game: (game.party.wave, game.phase) == (2, Phase.GUESSING), finding=False
    )
    await bench.table(Phase.SHOW, SETTINGS)

    # The last two have posts in the outbox.
    untold, ending = await bench.table(Phase.GUESSING, SETTINGS), await bench.table(Phase.GUESSING, SETTINGS)
    bench.screen.fail(TryLater(), lambda what, event: isinstance(event, events.RoundEnded | events.Album))
    await bench.move(untold)
    await bench.act(ending, actions.End(by=PEOPLE[0]))


async def fill_daily(server):
    """A round 2 and a held sketch in the pool, a visit at a sketch, and one at its drawing."""
    ann, ben, cy, di, ed = PEOPLE
    await server.bench.services.safeguards.change(GUILD, lambda _: Safeguards(words=("zork",), blocked=(99,)))
    await server.visit(ed, until=Puzzle)
    await server.visit(ann)
    await server.visit(ben, finding=False)
    await server.visit(cy)
    await server.visitor(di).report((await server.visit(di, until=Puzzle))[-1].round.key)
    await server.visit(di, until=Drawing)
    await server.bench.draw(server.table(di))


def dump(path, version):
    with closing(sqlite3.connect(path)) as connection:
        statements = [re.sub(r"X'((?:7B|5B)\w*)'", _readable, line) for line in connection.iterdump()]
    pragmas = [f"PRAGMA application_id = {APPLICATION_ID};", f"PRAGMA user_version = {version};"]
    return "\n".join([*statements, *pragmas, ""])


def _readable(blob):
    """JSON as its text, in place of hex digits."""
    text = bytes.fromhex(blob[1]).decode().replace("'", "''")
    return f"CAST('{text}' AS BLOB)"


async def database_as_sql(version):
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder) / "vislang.db") as bench:
            await fill(bench)
        return dump(bench.path, version)


def main():
    version = len(migrations())
    if fixture(version).exists():
        sys.exit(f"{fixture(version)} is there already.")
    fixture(version).write_text(asyncio.run(database_as_sql(version)), "utf-8")
    print(f"Wrote {fixture(version)}")


if __name__ == "__main__":
    main()
