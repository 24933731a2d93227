"""A stored game keeps what it knew of its live posts, when those fields move into `Game.posts`."""

import json

from bot.rules.apply import apply
from bot.rules.model import actions, events
from bot.rules.model.state import LivePosts
from tests.store.old_databases import query, restored, stored_games

BEFORE = 9
MOVED = ("post", "reposted", "holders", "drift")


def states(path):
    return dict(query(path, "SELECT id, CAST(state AS BLOB) FROM games WHERE id NOT LIKE 'practice%'"))


def store(path, game, state):
    query(path, "UPDATE games SET state = ? WHERE id = ?", state, game)


async def opened(path):
    return {each.game.id: each.game for each in await stored_games(path) if not each.game.traits.alone}


async def test_the_posts_move_and_nothing_else_changes(tmp_path):
    path = restored(BEFORE, tmp_path)
    game, state = next(iter(states(path).items()))
    unusual = {"post": 7, "reposted": 6, "holders": [2**63 - 1, 5], "drift": 12.5}
    store(path, game, json.dumps(json.loads(state) | unusual).encode())
    before = {id: json.loads(state) for id, state in states(path).items()}

    loaded = await opened(path)

    assert loaded.keys() == before.keys()
    for id, state in states(path).items():
        post, reposted, holders, drift = (before[id].pop(key) for key in MOVED)
        assert loaded[id].posts == LivePosts(post, reposted, tuple(holders), drift)
        assert {key: value for key, value in json.loads(state).items() if key != "posts"} == before[id]


async def test_a_damaged_game_is_left_as_it_is(tmp_path):
    path = restored(BEFORE, tmp_path)
    first, second, *others = states(path)
    damaged = {first: b'{"id": "cut sho', second: b'{"holders": "nobody"}'}
    for game, state in damaged.items():
        store(path, game, state)
    assert (await opened(path)).keys() == set(others)
    assert {game: states(path)[game] for game in damaged} == damaged


async def test_a_game_that_was_stored_before_its_hand_was_dealt_still_deals_it(tmp_path):
    path = restored(6, tmp_path)
    stored = (json.loads(state) for state in states(path).values())
    state = next(s for s in stored if s["phase"] == "drawing" and not (s["halt"] or s["party"]))
    state["holders"], state["timer"]["deadline"] = [], None
    store(path, state["id"], json.dumps(state).encode())

    game = (await opened(path))[state["id"]]
    _, told = apply(game, actions.TurnTimer(game.timer.serial, shown=state["timer"]["left"] + 1), now=0)

    assert [event.to for event in told if isinstance(event, events.HandDealt)] == [game.live[0].illustrator]
