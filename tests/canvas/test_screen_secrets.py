"""Whatever people do, a big screen's link yields no live message and no unshown sketch, and makes no move."""

import random
import re
from collections import Counter
from contextlib import aclosing
from typing import get_args
from unittest.mock import AsyncMock

import pytest
from msgspec import convert, json
from msgspec.structs import fields, replace

from bot.canvas.sockets import PICTURE_KINDS
from bot.decks.noise import noise_cards
from bot.engine.finales import final_scores
from bot.engine.pages import protocol
from bot.engine.pages.tiles import Tiles
from bot.rules.model import actions
from bot.rules.model.show_views import BeatKind
from bot.rules.model.views import Phase
from bot.store import finales, sketches
from tests.canvas.site import stroke
from tests.rules.modes import test_any_game, test_any_party
from tests.rules.party import Party
from tests.rules.table import Table

SEEDS = range(5)
MOVES = 90
MODES = {
    "tabletop": (Table, test_any_game.somebody_does_something),
    "party": (Party, test_any_party.somebody_does_something),
}
REQUESTS = [kind for kind in get_args(protocol.FromPage) if kind is not protocol.Hello]


def secret_rounds(game):
    party = game.party
    turns = {*(round_.turn for round_ in game.live), *party.waiting, *party.unshown, *party.untold}
    return [] if game.phase is Phase.OVER else [round_ for round_ in game.rounds if round_.turn in turns]


def secret_messages(game):
    told = {beat.round for beat in game.party.beats[: game.party.at + 1] if beat.kind is BeatKind.MESSAGE}
    secret = {message.text for round_ in secret_rounds(game) for message in round_.messages}
    revealed = {message.text for key in told for message in game.round(key).messages}
    guessed_in_the_channel = {guess.text for r in game.live for guess in r.guesses if not r.wave}
    return secret - revealed - guessed_in_the_channel


def may_have(game, round_, kind):
    """A show's picture can be fetched one beat ahead, so that all pages have it in time."""
    if (
        not round_.sent
        or round_.taken_down
        or round_.holders
        or kind not in ("drawn", "received", "tile", "marks")
    ):
        return False
    if round_ not in secret_rounds(game):
        return True
    if not round_.wave:
        return kind == "received" and round_.outcome is None and not round_.hidden
    due = (round_.key, BeatKind.RECEIVED if kind == "received" else BeatKind.DRAWING)
    return due in [(beat.round, beat.kind) for beat in game.party.beats[: game.party.at + 2]]


def request(kind, game):
    """One that would be taken from the right player."""
    round_ = game.rounds[-1]
    values = {
        "game": game.id,
        "round": round_.key,
        "after": round_.key,
        "wave": game.cycle,
        "sheet": f"{game.id}_{round_.key}_{round_.illustrator}_0",
        "mark": stroke(),
        "points": [1, 1],
        "text": round_.messages[0].text,
        "control": "forth",
        "at": game.party.at or 1,
        "message": 0,
    }
    return convert({field.name: values.get(field.name, 1) for field in fields(kind) if field.required}, kind)


async def heard(page, asked):
    """All that a new page is sent, up to the answer to its last request."""
    for each in asked:
        last = await page.answer(each)
    told = []
    async with aclosing(page.messages()) as messages:
        while not told or told[-1] is not last:
            told.append(await anext(messages))
    return told


@pytest.mark.parametrize("mode", MODES)
async def test_a_big_screen_keeps_every_secret_and_makes_no_move(site, mode, caplog, monkeypatch):
    monkeypatch.setattr(Tiles, "of", AsyncMock(return_value=b"tile"))
    kind_of_table, somebody_does_something = MODES[mode]
    yielded = Counter()
    for seed in SEEDS:
        noise = ["glimpse", "fog"] if seed % 2 else noise_cards()
        played = kind_of_table(3 + seed, seed=seed, noise=noise, dealer_plays=seed < 3, cards_to_win=9)
        played.hurries = False
        played.power(actions.Start)
        table, chance, stored = await site.lobby(), random.Random(seed), set()
        token, own = site.screen_token(table, played.game.dealer.id), table.game
        for step in range(MOVES + 1):
            game = table.game = replace(played.game, id=own.id, guild=own.guild, channel=own.channel)
            for key in {round_.key for round_ in game.rounds} - stored:
                await site.db.write(sketches.save(game.id, key, b"drawn", b"received", b"marks"))
                stored.add(key)
            if played.over:
                await site.db.write(finales.save(game, final_scores(game), site.clock.now()))
                site.services.finales.changed(game.id)

            kinds = REQUESTS if step % 10 == 0 or played.over else [protocol.Browse]
            told = await heard(site.pages.open(token), [request(kind, game) for kind in kinds])
            assert table.game == game
            answers = [message for message in told if isinstance(message, protocol.Done)]
            taken = {kind for kind, done in zip(kinds, answers, strict=True) if not done.refusal}
            assert taken <= {protocol.Ping, protocol.Send}  # a Send on a closed sheet is not complained of
            named = set(re.findall(r"thing \d+", json.encode(told).decode()))
            assert not named & secret_messages(game)
            yielded["messages"] += len(named)

            for round_ in {*secret_rounds(game), chance.choice(game.rounds)}:
                for kind in PICTURE_KINDS:
                    if picture := await site.pages.picture(token, kind, round_.key):
                        assert may_have(game, round_, kind), (seed, step, kind)
                        assert picture == kind.encode()
                        yielded[kind] += 1

            if played.over:
                break
            if step == MOVES - 1:
                played.power(actions.End)
            else:
                somebody_does_something(played, chance)
    assert min(yielded[each] for each in ("messages", "drawn", "received", "tile", "marks")) > 20
    assert "Unexpected failure" not in caplog.text
