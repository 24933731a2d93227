"""The demo, which runs the real bot on a simulated Discord."""
