"""Slows down a crash loop, because Discord resets the token of a bot that connects 1,000 times a day."""

from pathlib import Path

from discord import SessionStartLimits

FREE_STARTS = 10
"""How many starts in an hour are allowed without a wait."""
LONGEST_WAIT = 300


def wait_before_start(ledger: Path, now: float) -> float:
    """Note this start, and say how many seconds to hold it back."""
    try:
        starts = [start for start in map(float, ledger.read_text().split()) if abs(now - start) < 3600]
    except (OSError, ValueError):
        starts = []
    try:
        ledger.write_text("".join(f"{start}\n" for start in [*starts, now]))
    except OSError:
        return LONGEST_WAIT / 3  # Starts cannot be counted, so assume that there have been many.
    excess = len(starts) - FREE_STARTS
    return 0 if excess < 0 else min(LONGEST_WAIT, 15 << min(excess, 5))


def wait_for_sessions(limits: SessionStartLimits, shards: int) -> float:
    """Each shard counts as a connection. Once half of the day's are used, spread the rest over the day."""
    if limits.remaining > limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(1, limits.remaining // shards)
