"""What the daily shows in Discord."""
