"""Stores the servers' dailies: their schedules, their members and their pools of sketches."""
