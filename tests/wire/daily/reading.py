"""What a visitor makes of the daily's messages. All that its wire tests assume of the wording is here."""

import re
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from cogs.ui.controls import Verb
from tests.wire.reading import RIGHT, WRONG, presses, secrets_in, words_of
from tests.wire.standin import Message


class Kind(IntEnum):
    FEEDBACK, PUZZLE, REVEAL, HAND, DONE = range(5)


class Screen(NamedTuple):
    """One step of a visit, in Discord or on the page. What the step does not show is empty."""

    kind: Kind
    played: int
    """How many sketches they have finished guessing."""
    day: int
    streak: int = 0
    points: int = 0
    artist: str = ""
    messages_hidden: int = 0
    tried: list | None = None
    hand: tuple = ()
    post: Message | None = None

    @property
    def place(self):
        """It grows by one with each step."""
        return 2 * self.played + {Kind.PUZZLE: 1, Kind.HAND: 1, Kind.DONE: 2}.get(self.kind, 0)


def screen_of(message):
    """None for a refusal."""
    content, words = message.content, words_of(message)
    played = len(re.findall("[🟩🟨🟥]", content))
    kinds = {
        Verb.VISIT_GIVE_UP: Kind.PUZZLE,
        Verb.VISIT_ON: Kind.REVEAL if played else Kind.FEEDBACK,
        Verb.VISIT_UPLOAD: Kind.HAND,
        Verb.SHARE: Kind.DONE,
    }
    kind = next((kind for verb, kind in kinds.items() if verb in presses(message)), None)
    if kind is None:
        return None
    return Screen(
        kind,
        played,
        day=_number(r"#(\d+)", content),
        streak=_number(r"Streak: (\d+)", content),
        points=_number(r"\+(\d+) point", content),
        artist=re.search(r"\*\*(.+?)\*\* (?:draw\?|drew on)", words)[1] if kind is Kind.PUZZLE else "",
        messages_hidden=2 if "**both**" in content else 1,
        tried=re.findall(rf"^[{RIGHT}{WRONG}] (.+?)(?: · \*\*.*)?$", words, re.MULTILINE),
        hand=tuple(secrets_in(message)),
        post=message.snapshot(),
    )


def screen_on_page(view):
    visit = view["visit"]
    step = partial(Screen, played=len(visit["squares"]), day=visit["day"], streak=visit["streak"])
    if puzzle := visit["puzzle"]:
        artist, tried = puzzle["round"]["sender"], [guess["text"] for guess in puzzle["guesses"]]
        return step(Kind.PUZZLE, artist=artist, messages_hidden=len(puzzle["words"]), tried=tried)
    if view["sheet"]:
        return step(Kind.HAND, hand=tuple(view["sheet"]["messages"]))
    if visit["reveal"]:
        return step(Kind.REVEAL, points=visit["reveal"]["points"])
    return step(Kind.DONE, points=visit["end"]["points"]) if visit["end"] else step(Kind.FEEDBACK)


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
