"""How often one player may do each kind of thing."""

from collections.abc import Callable

from bot.engine.runtime.throttle import Throttle


class Limits:
    def __init__(self, now: Callable[[], float]) -> None:
        self.guesses = Throttle(now, burst=15, seconds=1)
        self.uploads = Throttle(now, burst=8, seconds=5)
        self.requests = Throttle(now, burst=20, seconds=3)
        """For all else that makes the bot post or draw."""
        self.reposts = Throttle(now, burst=3, seconds=20)
        """This limit is shared by a whole table, since each repost pings players."""
        self.applause = Throttle(now, burst=20, seconds=1)
        self.steps = Throttle(now, burst=10, seconds=0.5)
        """For steering a show. A whole table shares it, since the channel's posts have to keep up."""
        self.late_reports = Throttle(now, burst=3, seconds=1200)
        """For reports of finished games, where no rule of the game bounds them."""
        self.reminders = Throttle(now, burst=1, seconds=3600)
        """For hints that should be given only once."""
