"""A table that had turned every NOISE card off gets none of those that came later."""

import json

import pytest

from bot.decks.noise import noise_cards
from bot.rules.apply import rematch
from bot.store import games, results, servers
from bot.store.database import Database
from tests.engine.bench import GUILD
from tests.store.old_databases import query, restored
from tests.store.test_live_posts import MOVED

LEFT_ON = ["fog", "one-line", "glimpse"]
"""The only cards that the fixtures' server deals."""
STORED = [
    ("servers", "settings", "$.noise_off", "BLOB"),
    ("rematches", "plan", "$.settings.noise_off", "TEXT"),
    ("games", "state", "$.settings.noise_off", "BLOB"),
]


def turn_off(path, keys):
    for table, column, field, kind in STORED:
        edited = f"json_insert(CAST({column} AS TEXT), '{field}[#]', ?)"
        for key in keys:
            query(path, f"UPDATE {table} SET {column} = CAST({edited} AS {kind})", key)


def contents(path):
    """Every stored row, without the fields that a later migration changes."""
    texts = [
        text
        for table, column, *_ in STORED
        for (text,) in query(path, f"SELECT {column} FROM {table}")
        if text and not json.loads(text).get("id", "").startswith("practice")
    ]
    return [
        {key: value for key, value in json.loads(text).items() if key not in (*MOVED, "posts", "timer")}
        for text in texts
    ]


async def upgraded_settings(path):
    """Those of the server, of each stored rematch, and of the rematch of each game under way."""
    db = await Database.open(path)
    try:
        stored = await db.read("SELECT channel, game FROM rematches")
        plans = [await results.rematch(db, channel, game) for channel, game in stored]
        coming = [rematch(each.game) for each in await games.load(db) if not each.game.traits.alone]
        assert plans
        assert coming
        return [await servers.settings(db, GUILD), *(plan.settings for plan in plans + coming)]
    finally:
        await db.close()


@pytest.mark.parametrize("version", [1, 2])
async def test_a_server_without_noise_and_its_rematches_stay_without(version, tmp_path):
    path = restored(version, tmp_path)
    turn_off(path, LEFT_ON)
    for settings in await upgraded_settings(path):
        assert settings.noise_off == tuple(sorted(noise_cards()))


async def test_nothing_else_changes_for_a_server_without_noise(tmp_path):
    def all_but_noise():
        rows = contents(path)
        for row in rows:
            del row.get("settings", row)["noise_off"]
        return rows

    path = restored(2, tmp_path)
    turn_off(path, LEFT_ON)
    before = all_but_noise()
    await upgraded_settings(path)
    assert all_but_noise() == before


@pytest.mark.parametrize("keys", [[], ["fog", "glimpse"], ["fog", "fog", "glimpse"]], ids=str)
async def test_a_server_with_any_noise_is_left_as_it_was_and_gets_the_new_cards(keys, tmp_path):
    path = restored(2, tmp_path)
    turn_off(path, keys)
    before = contents(path)
    for settings in await upgraded_settings(path):
        assert settings.deals(noise_cards()["road-sign"])
    assert contents(path) == before


@pytest.mark.parametrize("damage", ['\'{"noise_off": ["fog\'', "X'7BFFFE'", "12"])
async def test_unreadable_rows_do_not_stop_the_upgrade(damage, tmp_path):
    path = restored(2, tmp_path)
    turn_off(path, LEFT_ON)
    query(path, f"UPDATE games SET state = {damage} WHERE rowid = (SELECT min(rowid) FROM games)")
    query(path, f"INSERT INTO servers VALUES (98, NULL, NULL), (99, {damage}, NULL)")
    for settings in await upgraded_settings(path):
        assert set(settings.noise_off) == set(noise_cards())
