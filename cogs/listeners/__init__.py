"""Listeners for messages, button presses and changes of the connection."""
