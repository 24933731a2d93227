"""Reports, and what the dealer and the moderators do about a sketch."""
