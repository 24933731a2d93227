"""Discord divides a large bot's servers among several connections, called shards. A small bot has one."""

DMS = 0
"""The shard that also carries every DM."""


class Shards:
    def __init__(self) -> None:
        self.count = 1
        """Discord chooses it, before any shard is up."""
        self.up: set[int] = set()
        self.seen: set[int] = set()
        """Those that have been up since the start, and so have named their servers."""

    def of(self, guild: int) -> int:
        """Discord's own formula. A game outside any server has guild 0, and so is on the shard of DMs."""
        return (guild >> 22) % self.count

    def reaches(self, guild: int) -> bool:
        return self.of(guild) in self.up

    @property
    def all_up(self) -> bool:
        return len(self.up) == self.count

    @property
    def all_seen(self) -> bool:
        return len(self.seen) == self.count
