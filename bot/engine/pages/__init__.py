"""The engine's side of the drawing page."""
