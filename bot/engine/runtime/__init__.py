"""Clocks, tasks, worker pools and rate limits. None of it knows the game."""
