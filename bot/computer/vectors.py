"""Cards' text vectors on disk: those that ship, and those that were learnt. Needs no numpy."""

import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import data
from bot.computer.model import PROMPTS, REVISION, WIDTH

SHIPPED = Path(data.__file__).parent / "vectors" / "cards.bin"
BACKDROPS = SHIPPED.with_name("backdrops.npy")
"""The mean vector of our own doodles, for each style and each noise."""
LEARNT = "learnt.bin"
"""In the model's folder."""

_NAME, _CHECK = 16, 4
_RECORD = _NAME + WIDTH + _CHECK


def name_of(key: str) -> bytes:
    """It changes with the model and the prompts, so a vector that was made another way is never found."""
    text = "\n".join((REVISION, *PROMPTS, key.casefold()))
    return blake2b(text.encode(errors="replace"), digest_size=_NAME).digest()


def record(key: str, vector: bytes) -> bytes:
    """A vector is a signed byte for each number. Only its direction counts, so it needs no scale."""
    body = name_of(key) + vector
    return body + _checksum(body)


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECK, "little")


class VectorFile:
    """A file of records that only grows. A damaged record is passed over, and its card is learnt again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.places: dict[bytes, int] = {}
        self._seen = 0
        self._file_id = 0

    def refresh(self) -> None:
        try:
            with self._path.open("rb") as file:
                status = os.fstat(file.fileno())
                if status.st_ino != self._file_id or status.st_size < self._seen:
                    self.places, self._seen, self._file_id = {}, 0, status.st_ino
                file.seek(self._seen)
                while len(entry := file.read(_RECORD)) == _RECORD:
                    if _checksum(entry[:-_CHECK]) == entry[-_CHECK:]:
                        self.places[entry[:_NAME]] = self._seen + _NAME
                    self._seen += _RECORD
        except OSError:
            self.places, self._seen = {}, 0

    def read(self, names: Iterable[bytes]) -> Iterator[tuple[bytes, bytes]]:
        """Each of those that it has, and its vector."""
        with suppress(FileNotFoundError), self._path.open("rb", buffering=0) as file:
            for name in names:
                if name in self.places:
                    file.seek(self.places[name])
                    yield name, file.read(WIDTH)

    def add(self, key: str, vector: bytes) -> None:
        with self._path.open("ab") as file:
            # A write that was cut short is filled up, so that the records after it stay in step.
            file.write(bytes(-file.tell() % _RECORD) + record(key, vector))


class Vectors:
    def __init__(self, folder: Path) -> None:
        self._shelves = self._shipped, self._learnt = VectorFile(SHIPPED), VectorFile(folder / LEARNT)

    def shipped(self) -> list[bytes]:
        self._shipped.refresh()
        return [vector for _, vector in self._shipped.read(self._shipped.places)]

    def unknown(self, keys: Iterable[str]) -> frozenset[str]:
        names = self._names(keys)
        return frozenset(
            key for key, name in names.items() if not any(name in shelf.places for shelf in self._shelves)
        )

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        """In the order of `keys`, without those that have no vector."""
        names = self._names(keys)
        found = {name: vector for shelf in self._shelves for name, vector in shelf.read(names.values())}
        return {key: found[name] for key, name in names.items() if name in found}

    def add(self, key: str, vector: bytes) -> None:
        self._learnt.add(key, vector)

    def _names(self, keys: Iterable[str]) -> dict[str, bytes]:
        for shelf in self._shelves:
            shelf.refresh()
        return {key: name_of(key) for key in keys}
