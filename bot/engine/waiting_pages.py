"""The open pages of members who are between two visits of a daily, and so have no table to watch."""

from collections.abc import Callable
from weakref import WeakValueDictionary

Watchers = set[Callable[[], object]]


class WaitingPages:
    def __init__(self) -> None:
        self._watchers = WeakValueDictionary[tuple[int, int], Watchers]()

    def of(self, guild: int, user: int) -> Watchers:
        """The set lasts for as long as a page holds it."""
        return self._watchers.setdefault((guild, user), set())

    def tell(self, guild: int, user: int | None = None) -> None:
        """Something has changed for one member, or with None for the whole server."""
        for key, watchers in list(self._watchers.items()):
            if key[0] == guild and user in (None, key[1]):
                for watcher in watchers:
                    watcher()
