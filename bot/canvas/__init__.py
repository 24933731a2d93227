"""The drawing page and the routes behind it."""
