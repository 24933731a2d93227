"""The real cogs on an offline Discord."""
