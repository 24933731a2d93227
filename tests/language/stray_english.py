"""Watches all that the bot shows on an offline Discord, for words that missed the made-up language."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from bot.art.toolkit.surface import Surface
from bot.decks.packs import built_in_packs
from bot.rules.model.computers import COMPUTERS

_READ = {"content", "title", "description", "label", "placeholder", "text"}
"""The keys of Discord's payloads that people read. An attachment's `description` is its alt text."""
_SAME_IN_EVERY_LANGUAGE = re.compile(
    r"VisLang|`[^`]*`|<[^<>\s]*>|https?://\S+|(?<![\w/])/[a-z]+|"
    + "".join(f"{computer.username}|" for computer in COMPUTERS)
    + rf"\*\*({'|'.join(built_in_packs())})\*\*"  # typed in /game new
)


def is_english(text):
    return bool(re.search("[A-Za-z]", _SAME_IN_EVERY_LANGUAGE.sub("", text)))


def wording(payload):
    if isinstance(payload, dict):
        for key, value in payload.items():
            if key in _READ and isinstance(value, str):
                yield value
            else:
                yield from wording(value)
    elif isinstance(payload, list | tuple):
        for item in payload:
            yield from wording(item)


class Watch:
    def __init__(self, env):
        self._env = env
        self.lettered = set()

    @contextmanager
    def pictures(self):
        write = Surface.write

        def noting(surface, line, *args, **kwargs):
            self.lettered.add(line.text)
            return write(surface, line, *args, **kwargs)

        with patch.object(Surface, "write", noting):
            yield

    @property
    def sent(self):
        """From the requests, so that what was later edited or deleted is there too."""
        # Commands are registered in English, and Discord picks among their translations.
        requests = (request for request in self._env.http_requests if not request.path.endswith("/commands"))
        return {text for request in requests for text in wording(request.json)}

    def english(self):
        """The tests' names and cards have no Latin letters, so any that show are the bot's own."""
        shown = self.sent | self.lettered
        return sorted(text for text in shown if is_english(text))
