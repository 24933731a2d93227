"""Turns a game's events into Discord posts, after they have been stored."""
