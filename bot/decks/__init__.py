"""Reads and writes deck files, and provides the cards that ship with the game."""
