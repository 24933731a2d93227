"""One HTTP request of the bot, read off the wire."""

import json
import time
from dataclasses import dataclass, field

from .errors import ApiError

CHUNK = 1 << 18


@dataclass
class File:
    name: str  # of the form field: files[0]
    filename: str
    size: int
    data: bytes | None = field(repr=False)


@dataclass(eq=False)
class Request:
    method: str
    path: str  # without /api/v10
    query: dict
    kind: str = "unknown"  # the name of its route's handler, or "cdn"
    params: dict = field(default_factory=dict)
    body: dict | list | None = None
    files: list = field(default_factory=list)
    status: int | None = None  # stays None if the connection was dropped
    faulted: bool = False
    at: float = field(default_factory=time.monotonic)

    def __str__(self):
        return f"{self.method} {self.path}"

    async def read_body(self, http, keep_files):
        try:
            if http.content_type == "multipart/form-data":
                await self._read_form(http, keep_files)
            elif http.can_read_body and (raw := await http.read()):
                self.body = json.loads(raw)
        except json.JSONDecodeError as error:
            raise ApiError(50109, breach=f"the body is not JSON: {error}") from None

    async def _read_form(self, http, keep_files):
        async for part in await http.multipart():
            if part.name == "payload_json":
                self.body = json.loads(await part.read())
                continue
            size, chunks = 0, []
            while not part.at_eof():
                chunk = await part.read_chunk(CHUNK)
                size += len(chunk)
                if keep_files:
                    chunks.append(chunk)
            self.files.append(File(part.name, part.filename, size, b"".join(chunks) if keep_files else None))
