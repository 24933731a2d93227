"""A party's show: a post for each staged round, galleries of the other turns, and then the score card."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.art.pictures import labels
from bot.art.pictures.gallery import best_last
from bot.art.pictures.story_parts import best_wrong, route
from bot.art.toolkit import drawable_text
from bot.language import _, ngettext
from bot.rules.model import events, show_views
from bot.rules.model.views import Outcome, Person, RoundStory, Said, Story
from cogs.ui import applause, party, results, rounds
from cogs.ui.controls import Control, Verb, button, in_row
from cogs.ui.post import MAX_DESCRIPTION, MESSAGE, File, Panel, Post, Scene, picture
from cogs.ui.results.stories import described, has_sketch, wrong_guesses
from cogs.ui.text import bold, countdown, few_names, lines, name, safe, sentences, short, small

_LONGEST_PHRASE = 60
_LONGEST_NAME = 16
_LONGEST_AT_A_PINCH = 22
"""In characters. With phrases this short, a gallery's twelve lines stay within a panel's limit."""


class Page(NamedTuple):
    """A picture, and the rounds that it is of."""

    data: bytes
    rounds: Sequence[RoundStory]


def round_told(event: events.RoundTold, scene: Scene, image: bytes | None, *, closed: bool) -> Post:
    """`image` is the received sketch until the message is due, and the round's reveal from then on."""
    game, told, held = scene.place.game, event.told, event.held and not closed
    first, key = (event.place, event.number) == (1, 1), told.round.key
    if event.due:
        story = lines(_added(told), _round_text(told), _also_found(event.also_found))
        files = [_file(Page(image, [told]))] if image else []
    else:
        story = _riddle(event)
        alt = _("{artist}'s sketch, as it was received.", artist=told.round.senders[0].name)
        files = [picture(f"received-{key}", image, alt)] if image else []
    heading = _heading(event.wave) if first else _progress(event.wave, event.place, event.staged)
    seen = has_sketch(told)
    claps = [applause.clap(game, key, event.applause)] if seen else []
    buttons = [
        *in_row(0, [*claps, *applause.guess_buttons(game, key, event.guesses)]),
        *in_row(1, _steering(game, event.wave, held=held)),
        *in_row(2, [button(Verb.REPORT, game, key)] if seen else []),
        *in_row(2, [button(Verb.TAKE_DOWN_MENU, game, event.wave)] if first else []),
    ]
    return Post(lines(heading, story, _held(event.deadline) if held else None), files=files, controls=buttons)


def slide(event: events.Slide, scene: Scene, pages: Sequence[Page]) -> Post:
    """The words come before the pictures, which then stay in view at the foot of the channel."""
    game, first = scene.place.game, event.shown == len(event.stories)
    heading = _heading(event.wave) if first else small(_("Also in this wave"))
    drawn = [told for story in event.stories for told in story.rounds if has_sketch(told)]
    guesses = [(quip.round, quip.id, quip.said.text) for quip in event.guesses]
    buttons = [
        *in_row(0, applause.sketch_menu(game, drawn)),
        *in_row(1, applause.guess_menu(game, guesses)),
        *in_row(2, _steering(game, event.wave, held=False)),
        *in_row(3, [button(Verb.REPORT, game)] if drawn else []),
        *in_row(3, [button(Verb.TAKE_DOWN_MENU, game, event.wave)]),
    ]
    return Post(heading, _gallery(event.stories, pages), controls=buttons)


def held_at_the_end(game: str, wave: int, deadline: float) -> Post:
    """For the dealer, since the galleries and the score card are not edited."""
    return Post(_held(deadline), controls=_steering(game, wave, held=True))


def wave_ended(event: events.WaveEnded, scene: Scene) -> Post:
    game = scene.place.game
    buttons = [
        button(Verb.JOIN, game, quiet=True),
        button(Verb.LEAVE, game),
        button(Verb.TAKE_DOWN_MENU, game, event.scores.turn),
    ]
    return Post(lines(results.score_line(event.scores), party.second_rounds(event.second)), controls=buttons)


def _steering(game: str, wave: int, *, held: bool) -> list[Control]:
    """Any post may be the one in view, so each lets the dealer steer."""
    # Translators: the dealer's buttons that stop a party's show, and let it go on.
    hold = (show_views.Control.GO_ON, _("Go on")) if held else (show_views.Control.HOLD, _("Hold"))
    steps = ((show_views.Control.BACK, "⏮"), hold, (show_views.Control.FORTH, "⏭"))
    return [
        *(button(Verb.STEER, game, wave, label=label, detail=step, quiet=True) for step, label in steps),
        button(Verb.NEXT, game, wave),
    ]


def _held(deadline: float | None) -> str:
    # Translators: Discord fills in {countdown}, as in "in 5 minutes".
    return "⏸️ " + _("The show is held. It goes on {countdown}.", countdown=countdown(deadline or 0))


def _heading(wave: int) -> str:
    return "### 🎬 " + _("Wave {wave}: the show", wave=wave)


def _progress(wave: int, shown: int, turns: int) -> str:
    # Translators: how many of the show's turns are out.
    return small(_("Wave {wave}: {shown} of {turns}", wave=wave, shown=shown, turns=turns))


def _riddle(event: events.RoundTold) -> str:
    """What the receiver had to go on, and made of it. Round 2's first message was told in the post before."""
    told = event.told
    people = {"artist": name(told.round.senders[0]), "receiver": name(told.round.receivers[0])}
    if event.number == 1:
        question = sentences(
            _("What did {artist} draw for {receiver}?", **people), rounds.lengths(event.words)
        )
    else:
        first = bold(told.messages[0])
        question = _("What did {artist} add to {message} for {receiver}?", message=first, **people)
    return lines(
        f"🔎 {question}",
        small(rounds.noise_line(told.round.noise)) if told.round.noise else None,
        wrong_guesses([_wrong(told, quip.said) for quip in event.guesses], 0),
        # Translators: {message} is hidden as a spoiler.
        _("The message: {message}", message=f"||{safe(told.messages[-1])}||"),
    )


def _added(told: RoundStory) -> str | None:
    if told.round.number == 1 or not told.was_drawn:
        return None
    first, new = map(bold, told.messages)
    return "➕ " + _("{new} was added to {first}.", new=new, first=first)


def _also_found(players: Sequence[Person]) -> str | None:
    if not players:
        return None
    return "👀 " + ngettext(
        "{players} also got it, with a side guess.",
        "{players} also got it, with side guesses.",
        len(players),
        players=few_names(players),
    )


def _wrong(told: RoundStory, said: Said) -> str:
    """Only a side guess goes with a name, since the others are all the one receiver's."""
    by = "" if said.by in told.round.receivers else f" ({safe(short(said.by.name, _LONGEST_NAME))})"
    return _guess(said.text) + by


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
        " + ".join(bold(short(message, longest)) for message in last.messages),
        " → ".join(safe(short(person.name, _LONGEST_NAME)) for person in route(story)),
    ]
    if wrong and not drawable_text.phrase(wrong.text):  # the picture says "see the post"
        parts.append(f"❌ {safe(short(wrong.text, longest))}")
    if any(told.taken_down for told in story.rounds):
        parts.append(_("Sketch taken down"))
    elif last.cut_short:
        parts.append(labels.outcome(last))
    elif not last.was_drawn:
        parts.append(_("No sketch") if last.round.number == 1 else _("No sketch in round 2"))
    return f"{mark} {' · '.join(parts)}"


def _round_text(told: RoundStory) -> str:
    bare = Story(told.round.turn, (replace(told, wrong=(), more_wrong=0, counted=()),))
    wrong = wrong_guesses([_wrong(told, said) for said in told.wrong], told.more_wrong)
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
    alt = sentences(*(described(told, _LONGEST_PHRASE) for told in page.rounds))
    return picture(f"show-{page.rounds[0].round.key}", page.data, alt)


def _guess(text: str) -> str:
    return safe(short(text, _LONGEST_PHRASE))
