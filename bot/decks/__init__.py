"""Deck files in, cards out."""
