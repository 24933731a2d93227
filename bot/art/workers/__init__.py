"""Processes that do the pixel work, and are killed if a job takes too much time or memory."""
