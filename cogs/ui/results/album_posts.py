"""The album's posts: its pages, and the game as text, as a spreadsheet and as a record."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.art.pictures import labels
from bot.language import _, ngettext
from bot.rules.model import events
from bot.rules.model.noise_tally import NoiseTally, noise_tallies
from cogs.ui.controls import Verb, button
from cogs.ui.post import MAX_FILES, File, Post, Scene, picture
from cogs.ui.results.scores import score_rows
from cogs.ui.results.spreadsheet import results_csv
from cogs.ui.results.stories import has_sketch, story_text
from cogs.ui.text import lines, paragraphs, small

_MARKDOWN = re.compile(r"(^\d+(?=[.)]\s)|www(?=\.)|(?=[&$]))", re.MULTILINE | re.IGNORECASE)
"""A match ends where Markdown needs a backslash and Discord does not: lists, links, entities, formulas."""


class NoisePage(NamedTuple):
    picture: bytes
    tallies: Sequence[NoiseTally]


def album(
    event: events.Album, scene: Scene, pages: Sequence[bytes], closing: Sequence[NoisePage] = ()
) -> list[Post]:
    """As many posts as the pages need. The last has the documents."""
    pictures = [
        picture(f"album-{number}", page, _("Page {page} of the album, as `album.md` says.", page=number))
        for number, page in enumerate(pages, 1)
    ]
    pictures += [
        picture(f"album-{number}", page.picture, lines(labels.what_noise_did(), *map(_tally, page.tallies)))
        for number, page in enumerate(closing, len(pages) + 1)
    ]
    documents = [
        File("album.md", _in_words(event).encode()),
        File("results.csv", results_csv(event.stories, in_waves=event.scores.in_waves)),
        File("game.json", event.record.encode()),
    ]
    earlier = []
    while len(pictures) + len(documents) > MAX_FILES:
        earlier.append(Post("📖 " + _("The album"), files=pictures[:MAX_FILES]))
        del pictures[:MAX_FILES]
    size = ngettext(
        "The album: {count} sketch. Save what you like: I soon delete my copy.",
        "The album: {count} sketches. Save what you like: I soon delete my copy.",
        sum(has_sketch(told) for story in event.stories for told in story.rounds),
    )
    guide = _("`album.md` tells it in words, and `results.csv` opens in a spreadsheet.")
    why = _("You dealt this game, and I could not post it in {channel}.", channel=f"<#{scene.place.channel}>")
    return [
        *earlier,
        Post(
            lines(f"📖 {size}", why if event.to else None, small(guide)),
            files=[*pictures, *documents],
            controls=[button(Verb.TAKE_DOWN, scene.place.game)],
        ),
    ]


def _tally(tally: NoiseTally) -> str:
    return f"{labels.noise_name(tally.noise)} · {labels.got_through(tally.through, tally.sent)}"


def _in_words(event: events.Album) -> str:
    parts = ["# " + _("The album")]
    for story in event.stories:
        parts += ["## " + _("Turn {turn}", turn=story.turn), *filter(None, story_text(story).split("\n"))]
    if tallies := noise_tallies(event.stories):
        parts += ["## " + labels.what_noise_did(), *map(_tally, tallies)]
    text = paragraphs(*parts, "## " + _("Final score card"), *score_rows(event.scores))
    return _MARKDOWN.sub(r"\1\\", text) + "\n"
