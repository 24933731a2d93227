"""The translated packs. Each language is one file that also names the English cards."""

import csv
from collections import defaultdict
from functools import cache
from importlib.resources import files

from bot.rules.model.cards import Difficulty, Message

_FOLDER = files("data").joinpath("decks", "languages")


@cache
def codes() -> frozenset[str]:
    return frozenset(
        path.name.removesuffix(".csv") for path in _FOLDER.iterdir() if path.name.endswith(".csv")
    )


def packs(code: str) -> dict[str, tuple[Message, ...]]:
    found = defaultdict(list)
    with _FOLDER.joinpath(f"{code}.csv").open(encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            also, reject = (tuple(filter(None, row[name].split("|"))) for name in ("also accept", "reject"))
            card = Message(row["message"], also, reject, Difficulty(row["difficulty"]), row["english"], code)
            found[row["pack"]].append(card)
    return {name: tuple(found[name]) for name in sorted(found)}
