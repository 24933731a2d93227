"""The demo of the daily: its scripted members, and the week that they play."""
