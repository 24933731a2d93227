"""A party's show: a post for one turn or for a gallery of several, and then the score card."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.art.pictures import labels
from bot.art.pictures.gallery import best_last
from bot.art.pictures.story_parts import best_wrong, route
from bot.art.toolkit import drawable_text
from bot.language import _, listed
from bot.rules.model import events
from bot.rules.model.names import tag_of
from bot.rules.model.views import Outcome, RoundStory, Story
from cogs.ui import party, results
from cogs.ui.controls import Verb, button
from cogs.ui.post import (
    MAX_CONTENT,
    MAX_DESCRIPTION,
    MESSAGE,
    NOISE,
    RECEIVER,
    File,
    Panel,
    Post,
    Scene,
    picture,
)
from cogs.ui.results.stories import wrong_guesses
from cogs.ui.text import bold, lines, name, safe, sentences, small

_LONGEST_PHRASE = 60
_LONGEST_NAME = 16
_LONGEST_AT_A_PINCH = 22
"""In characters. With phrases this short, a gallery's twelve lines stay within a panel's limit."""


class Page(NamedTuple):
    """A picture, and the rounds that it is of."""

    data: bytes
    rounds: Sequence[RoundStory]


def slide(event: events.Slide, scene: Scene, pages: Sequence[Page]) -> Post:
    """The words come before the pictures, which then stay in view at the foot of the channel."""
    game, first, gallery = scene.place.game, event.shown == len(event.stories), len(event.stories) > 1
    heading = "### 🎬 " + _("Wave {wave}: the show", wave=event.wave) if first else _progress(event)
    # Any post may be the one in view, so each lets the dealer move on.
    verbs = (Verb.NEXT, Verb.TAKE_DOWN_MENU) if first or gallery else (Verb.NEXT,)
    buttons = [button(verb, game, event.wave) for verb in verbs]
    if gallery:
        return Post(heading, _gallery(event.stories, pages), controls=buttons)
    (story,) = event.stories
    files = {page.rounds[0].round.number: _file(page) for page in pages}
    content = lines(heading, small(_round_text(story.rounds[0])))
    if len(story.rounds) == 1 and len(content) <= MAX_CONTENT:
        # Outside a panel a picture has the post's whole width.
        return Post(content, files=list(files.values()), controls=buttons)
    panels = [
        Panel(
            None,
            _round_text(told),
            RECEIVER if told.outcome is Outcome.RECEIVED else NOISE,
            files.get(told.round.number),
        )
        for told in story.rounds
    ]
    return Post(heading, panels, controls=buttons)


def wave_ended(event: events.WaveEnded, scene: Scene) -> Post:
    game = scene.place.game
    buttons = [
        button(Verb.JOIN, game, quiet=True),
        button(Verb.LEAVE, game),
        button(Verb.TAKE_DOWN_MENU, game, event.scores.turn),
    ]
    return Post(lines(results.score_line(event.scores), party.second_rounds(event.second)), controls=buttons)


def _progress(event: events.Slide) -> str:
    # Translators: how many of the show's turns are out.
    return small(_("Wave {wave}: {shown} of {turns}", wave=event.wave, shown=event.shown, turns=event.turns))


def _gallery(stories: Sequence[Story], pages: Sequence[Page]) -> list[Panel]:
    """A line for each turn. The wrong guesses are in the pictures and their alt text."""
    ordered = best_last(stories)
    text = small(*(lines(_line(story), *map(_counted, story.rounds)) for story in ordered))
    if len(text) > MAX_DESCRIPTION:
        text = small(*(_line(story, _LONGEST_AT_A_PINCH) for story in ordered))
    files = [_file(page) for page in pages]
    # Every panel has some text, or it would be empty if the post had to go without its pictures.
    later = (
        Panel(None, small(labels.page(n, len(pages))), MESSAGE, file) for n, file in enumerate(files[1:], 2)
    )
    return [Panel(None, text, MESSAGE, files[0] if files else None), *later]


def _line(story: Story, longest: int = _LONGEST_PHRASE) -> str:
    """One line for a turn: whether it got through, its messages, and the players it passed through."""
    last, wrong = story.rounds[-1], best_wrong(story)
    mark = "✅" if last.outcome is Outcome.RECEIVED else "❌"
    parts = [
        " + ".join(bold(_short(message, longest)) for message in last.messages),
        " → ".join(safe(_short(person.name, _LONGEST_NAME)) for person in route(story)),
    ]
    if wrong and not drawable_text.phrase(wrong.text):  # the picture says "see the post"
        parts.append(f"❌ {safe(_short(wrong.text, longest))}")
    if any(told.taken_down for told in story.rounds):
        parts.append(_("Sketch taken down"))
    elif last.cut_short:
        parts.append(labels.outcome(last))
    elif not last.was_drawn:
        parts.append(_("No sketch") if last.round.number == 1 else _("No sketch in round 2"))
    return f"{mark} {' · '.join(parts)}"


def _round_text(told: RoundStory) -> str:
    """The wrong guesses go without names, since all are the one receiver's."""
    bare = Story(told.round.turn, (replace(told, wrong=(), more_wrong=0, counted=()),))
    wrong = wrong_guesses([_guess(said.text) for said in told.wrong], told.more_wrong)
    return lines(sentences(results.story_text(bare), _counted(told)), wrong)


def _counted(told: RoundStory) -> str:
    return sentences(
        *(
            _("{player} counted “{guess}” as right.", player=name(said.by), guess=_guess(said.text))
            if said.text
            else _("{player} counted a guess that was said aloud.", player=name(said.by))
            for said in told.counted
        )
    )


def _file(page: Page) -> File:
    alt = sentences(*map(_described, page.rounds))
    return picture(f"show-{page.rounds[0].round.key}", page.data, alt)


def _described(told: RoundStory) -> str:
    artist, messages = told.round.senders[0].name, listed(told.messages)
    if not told.wrong:
        # Translators: describes a picture for those who cannot see it, as does the next one.
        return _("{artist}'s sketch of {messages}.", artist=artist, messages=messages)
    guess = _short(told.wrong[0].text, _LONGEST_PHRASE)
    return _(
        "{artist}'s sketch of {messages}, taken for “{guess}”.", artist=artist, messages=messages, guess=guess
    )


def _guess(text: str) -> str:
    return safe(_short(text, _LONGEST_PHRASE))


def _short(text: str, most: int) -> str:
    ending = "…" + tag_of(text)
    return text if len(text) <= most else text[: most - len(ending)].rstrip() + ending
