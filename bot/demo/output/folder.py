"""The folder that the demo writes to. It lists its own files there, and touches no others."""

import errno
import re
from pathlib import Path

from bot.demo.output.messages import File

PAGE = "index.html"
RECORD = "game.json"
DOCUMENTS = (PAGE, RECORD, "results.csv", "album.md")
LIST = ".vislang-demo"

_PICTURE = re.compile(r"pictures/[\w-]+\.(png|jpg|webp|gif)")


class Folder:
    def __init__(self, path: Path) -> None:
        """Deletes the files of an earlier run. Raises `OSError` if the folder cannot be used."""
        self.path = path
        self._list = path / LIST
        self._pictures: dict[bytes, str] = {}
        path.mkdir(parents=True, exist_ok=True)
        listed = self._list.read_text("utf-8", "replace").split() if self._list.exists() else []
        for name in DOCUMENTS:
            if name not in listed:
                self._check_free(name)
        for name in listed:
            if name in DOCUMENTS or _PICTURE.fullmatch(name):
                (path / name).unlink(missing_ok=True)
        self._list.write_bytes(b"")
        (path / "pictures").mkdir(exist_ok=True)

    def keep(self, file: File) -> str:
        """Saves an attachment and returns its path within the folder. Identical pictures share one file."""
        if not file.media_type:
            self.write(file.name, file.data)
            return file.name
        if file.data not in self._pictures:
            name = self._pictures[file.data] = f"pictures/{len(self._pictures) + 1:03}-{file.name}"
            self.write(name, file.data)
        return self._pictures[file.data]

    def write(self, name: str, data: bytes) -> None:
        self._check_free(name)
        # List the file before writing it, in case the run is interrupted.
        with self._list.open("a", encoding="utf-8") as listing:
            print(name, file=listing)
        (self.path / name).write_bytes(data)

    def _check_free(self, name: str) -> None:
        if (self.path / name).exists():
            raise FileExistsError(errno.EEXIST, f"its {name} is not the demo's")
