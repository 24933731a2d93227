"""Eyes without a model, for tests of everything round it."""

import hashlib


class StandInEyes:
    """They rank by a hash of the picture, so like the real ones they go by nothing else."""

    def __init__(self):
        self.ready = True
        self.favourites = lambda: ()
        """The keys to put first, wherever they are candidates."""
        self.sights = []
        self.unlearnt = set()
        self.learnt = set()

    async def look(self, sight, best=10):
        self.sights.append(sight)
        first, seen = list(self.favourites()), hashlib.sha256(sight.picture).hexdigest()

        def place(key):
            return first.index(key) if key in first else len(first), hashlib.md5(
                f"{seen}{key}".encode()
            ).digest()

        return tuple(tuple(sorted(keys, key=place)[:best]) for keys in sight.candidates)

    async def unknown(self, keys):
        return frozenset(keys) & (self.unlearnt - self.learnt)

    async def learn(self, keys):
        self.learnt.update(keys)

    async def close(self):
        pass
