"""One HTTP request of the bot, read off the wire."""

import json
import re
import time
from dataclasses import dataclass, field

from .errors import ApiError

DISPOSITION = re.compile(r'; name="(?P<name>[^"]*)"(?:; filename="(?P<filename>.*)")?')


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
        raw = await http.content.read()
        if http.content_type == "multipart/form-data":
            raw = self._read_form(raw, keep_files)
        try:
            self.body = json.loads(raw) if raw else None
        except json.JSONDecodeError as error:
            raise ApiError(50109, breach=f"the body is not JSON: {error}") from None

    def _read_form(self, raw, keep_files):
        """Take the files, and return payload_json. aiohttp's own reader took half of a request's time."""
        boundary = raw[: raw.index(b"\r\n")]
        payload = None
        for part in raw.split(b"\r\n" + boundary)[:-1]:
            headers, _, data = part.partition(b"\r\n\r\n")
            name, filename = DISPOSITION.search(headers.decode()).groups()
            if name == "payload_json":
                payload = data
            else:
                self.files.append(File(name, filename, len(data), data if keep_files else None))
        return payload
