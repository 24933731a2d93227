"""What a visitor makes of the daily's messages. All that its wire tests assume of the wording is here."""

import re
from enum import IntEnum
from typing import NamedTuple

from cogs.ui.controls import Verb
from tests.wire.reading import RIGHT, WRONG, presses, secrets_in, words_of
from tests.wire.standin import Message


class Kind(IntEnum):
    FEEDBACK, PUZZLE, REVEAL, HAND, DONE = range(5)


class Screen(NamedTuple):
    """One step of a visit."""

    kind: Kind
    played: int
    """How many sketches they have finished guessing."""
    post: Message

    @property
    def place(self):
        """It grows by one with each step."""
        return 2 * self.played + {Kind.PUZZLE: 1, Kind.HAND: 1, Kind.DONE: 2}.get(self.kind, 0)

    @property
    def day(self):
        return _number(r"#(\d+)", self.post.content)

    @property
    def streak(self):
        return _number(r"Streak: (\d+)", self.post.content)

    @property
    def points(self):
        return _number(r"\+(\d+) point", self.post.content)

    @property
    def artist(self):
        return re.search(r"\*\*(.+?)\*\* (?:draw\?|drew on)", words_of(self.post))[1]

    @property
    def messages_hidden(self):
        return 2 if "**both**" in self.post.content else 1

    @property
    def tried(self):
        return re.findall(rf"^[{RIGHT}{WRONG}] (.+?)(?: \*\*.*)?$", words_of(self.post), re.MULTILINE)

    @property
    def hand(self):
        return tuple(secrets_in(self.post))


def screen_of(message):
    """None for a refusal."""
    buttons, played = presses(message), len(re.findall("[🟩🟨🟥]", message.content))
    for verb, kind in (
        (Verb.VISIT_GIVE_UP, Kind.PUZZLE),
        (Verb.VISIT_ON, Kind.REVEAL if played else Kind.FEEDBACK),
        (Verb.VISIT_UPLOAD, Kind.HAND),
        (Verb.SHARE, Kind.DONE),
    ):
        if verb in buttons:
            return Screen(kind, played, message.snapshot())
    return None


def day_told_by(post):
    """0 unless it is a day's post."""
    return _number(r"^## 🌅 .*#(\d+)", post.content)


def leaves_turns_out(post):
    return "The most applauded turns" in post.content


def times_told(post, artist, messages):
    """In the alt text of a picture, or in words."""
    sketch = rf"{artist}(?:'s sketch of| drew) {re.escape(' and '.join(messages))}[,.]"
    return len(re.findall(sketch, words_of(post).replace("**", "")))


def _number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1]) if found else 0
