"""`vislang guess` prints the cards that a computer player would guess for each picture."""

import asyncio
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path

from bot.art.intake import MAX_UPLOAD_BYTES, UnusableSketch
from bot.art.sketch import make_sketch
from bot.cli.model import fetch_in_view
from bot.computer.eyes import Blind, Eyes, Sight
from bot.decks.packs import built_in_packs, cards_in
from bot.rules.model.settings import Settings

GUESSES = 10


def guess(pictures: Sequence[Path], folder: Path, noise: str | None) -> int:
    return asyncio.run(_guess(pictures, folder, noise))


async def _guess(pictures: Sequence[Path], folder: Path, noise: str | None) -> int:
    """A picture that fails gets an empty line, so that line N is always about picture N."""
    eyes, cards, code = Eyes(folder), _default_mix(), 0
    fetched = False
    try:
        for path in pictures:
            try:
                picture = _as_received(path, noise)
            except UnusableSketch as error:
                code = _failed(path, str(error))
                continue
            except OSError as error:
                code = _failed(path, f"It cannot be read ({error.strerror}).")
                continue
            if not fetched:  # This waits for a good picture, so that a mistyped name starts no download.
                await fetch_in_view(folder)
                fetched = True
            try:
                await eyes.learn(cards)  # There is nothing to learn unless a pack has been edited.
                (best,) = await eyes.look(Sight(picture, (cards,), noise), best=GUESSES)
            except Blind as error:
                code = _failed(path, str(error))
            else:
                print("\t".join(best))
    finally:
        await eyes.close()
    return code


def _default_mix() -> tuple[str, ...]:
    every = (card for pack in built_in_packs().values() for card in pack)
    return tuple(card.text for card in cards_in(every, Settings().mix))


def _as_received(path: Path, noise: str | None) -> bytes:
    """The noise is seeded by the file, so that it differs between pictures and not between runs."""
    with path.open("rb") as file:
        data = file.read(MAX_UPLOAD_BYTES + 1)
    return make_sketch(data, noise=noise, seed=zlib.crc32(data)).received


def _failed(path: Path, why: str) -> int:
    print(f"{path}: {why}", file=sys.stderr)
    print()
    return 1
