"""Reads and writes the text vectors of cards, both bundled and learnt. This module needs no numpy."""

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
"""The mean vector of our own doodles, in each of two styles: without noise, and then past each noise."""
LEARNT = "learnt.bin"
"""The file in the model's folder that holds the vectors of servers' own cards."""

_NAME, _CHECK = 16, 4
_RECORD = _NAME + WIDTH + _CHECK


def name_of(key: str) -> bytes:
    """Hash the key with the model and the prompts, so that an outdated vector is never found."""
    text = "\n".join((REVISION, *PROMPTS, key.casefold()))
    return blake2b(text.encode(errors="replace"), digest_size=_NAME).digest()


def record(key: str, vector: bytes) -> bytes:
    """Each number of a vector is one signed byte. Only the direction matters, so no scale is stored."""
    body = name_of(key) + vector
    return body + _checksum(body)


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECK, "little")


class VectorFile:
    """An append-only file of vectors. A damaged record is skipped, and its card is learnt again."""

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
        """Yield the name and the vector for each of `names` that is in the file."""
        with suppress(FileNotFoundError), self._path.open("rb", buffering=0) as file:
            for name in names:
                if name in self.places:
                    file.seek(self.places[name])
                    yield name, file.read(WIDTH)

    def add(self, key: str, vector: bytes) -> None:
        with self._path.open("ab") as file:
            # Pad a record that was cut short, so that the records after it start at the right offsets.
            file.write(bytes(-file.tell() % _RECORD) + record(key, vector))


class Vectors:
    def __init__(self, folder: Path) -> None:
        self._files = self._shipped, self._learnt = VectorFile(SHIPPED), VectorFile(folder / LEARNT)

    def shipped(self) -> list[bytes]:
        self._shipped.refresh()
        return [vector for _, vector in self._shipped.read(self._shipped.places)]

    def unknown(self, keys: Iterable[str]) -> frozenset[str]:
        names = self._names(keys)
        return frozenset(
            key for key, name in names.items() if not any(name in stored.places for stored in self._files)
        )

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        """Return the vectors in the order of `keys`, leaving out keys that have none."""
        names = self._names(keys)
        found = {name: vector for stored in self._files for name, vector in stored.read(names.values())}
        return {key: found[name] for key, name in names.items() if name in found}

    def add(self, key: str, vector: bytes) -> None:
        self._learnt.add(key, vector)

    def _names(self, keys: Iterable[str]) -> dict[str, bytes]:
        for stored in self._files:
            stored.refresh()
        return {key: name_of(key) for key in keys}
