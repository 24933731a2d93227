"""Runs the rules for many tables at once: one write path, the clock and the outbox."""
