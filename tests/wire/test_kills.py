"""A short run of `python -m tests.benchmarks.kills`, with a kill at each kind of moment."""

from itertools import product

import pytest

from tests.wire import killing
from tests.wire.daily import killing as daily_killing

pytestmark = pytest.mark.timeout(2 * killing.STUCK)


async def test_kills_lose_and_double_nothing_of_a_game_a_party_or_a_practice():
    kills = len(killing.AIMS)
    audit = await killing.play_through_kills(kills, seed=1, tables=1, parties=1, practisers=1, cards_to_win=2)
    assert audit.problems == []
    assert set(audit.kills) == set(killing.AIMS)
    assert set(audit.computers) == set(product(("tabletop", "party"), ("sketch", "guess")))
    assert set(+audit.marks) == {"after a kill", "at a game's end"}


async def test_kills_lose_and_double_nothing_of_a_visit_or_a_days_post():
    audit = await daily_killing.visit_through_kills(3, seed=1, sizes=(4,))
    assert audit.problems == []
    assert set(audit.kills) == set(daily_killing.AIMS)
