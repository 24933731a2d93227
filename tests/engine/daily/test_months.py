import os

import pytest

from bot.engine.daily import uptime
from bot.rules.daily.days import HOUR
from tests.engine.daily.month import Month

SEEDS = range(int(os.environ.get("MONTH_SEEDS", 1)))


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_random_month(server, seed, monkeypatch):
    monkeypatch.setattr(uptime, "EVERY", 2.5 * HOUR)  # or this alarm would be most of a month's cost
    month = Month(server, seed)
    await month.play(days=30)
    assert min(month.counts[kind] for kind in ("reports", "round 2", "posted")) > 0
