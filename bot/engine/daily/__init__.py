"""Runs the servers' dailies. A visit is a game like any other, so this only opens it and feeds it."""
