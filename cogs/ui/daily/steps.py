"""The steps of a visit of the daily. Each is one private message, which the next one replaces."""

from typing import NamedTuple

from bot.language import _, deferred, duration, listed, ngettext
from bot.language.cards import how_to_spell
from bot.rules.model.daily import SKETCHES
from bot.rules.model.refusals import Reason
from bot.rules.model.steps import Drawing, Progress, Puzzle, Reveal
from bot.rules.model.views import Outcome, RoundStory, Withheld, round_key
from cogs.ui import rounds, verdicts
from cogs.ui.controls import Control, Verb, button, in_row, link
from cogs.ui.daily.phrases import APPLAUSE, points_won, standing
from cogs.ui.hand_panels import HandPictures, cards_panel, draw_button, how_to_send, sheet_panel, what_to_add
from cogs.ui.post import MESSAGE, RECEIVER, Panel, Post, picture
from cogs.ui.refusals import SENTENCES
from cogs.ui.report_posts import why_withheld
from cogs.ui.results.stories import drawn_by, wrong_guesses
from cogs.ui.text import bold, lines, name, safe, sentences, small

TOO_LATE = deferred("That came too late, so it was not taken.")
NOTHING_TO_GUESS = deferred("No sketch waits for your guess just now.")
NOTHING_TO_DRAW = deferred("You have nothing to draw just now.")
REPORT_IT = deferred("Report this sketch as offensive? A moderator sees that the report is yours.")


class Ways(NamedTuple):
    """What a visitor's steps may offer, so that they offer only what will work."""

    page: str | None
    """Their link, which carries the whole visit."""
    why_no_uploads: Reason | None = None

    @property
    def to_page(self) -> list[Control]:
        # Translators: a button that opens a visit of the daily in the browser.
        return [link(label=_("Open the page"), url=self.page)] if self.page else []


def go_on(progress: Progress, label: str) -> Control:
    return button(Verb.VISIT_ON, progress.game, progress.after, label=label)


def puzzle(step: Puzzle, sketch: bytes | None, ways: Ways) -> Post:
    """It has no panel, so that a wrong guess changes its words and leaves its picture in place."""
    round_, progress = step.round, step.progress
    assert round_.illustrator is not None
    artist, number = name(round_.illustrator), len(progress.squares) + 1
    if round_.number == 1:
        question = _("What did {artist} draw?", artist=artist)
    else:
        question = _("{artist} drew on a sketch that was missed. Find **both** messages.", artist=artist)
    welcome = _("Welcome! Guess three sketches, with no timer. Then draw one for the next visitor.")
    heading = _("Sketch {number} of {all}", number=number, all=SKETCHES)
    content = lines(
        standing(progress),
        f"👋 {welcome}" if progress.first and number == 1 and not step.guesses else None,
        f"### {heading}",
        sentences(question, rounds.lengths(step.words)),
        how_to_spell(step.spelling),
        small(
            _doodle_note(progress) if round_.illustrator.computer else None,
            rounds.noise_line(round_.noise) if round_.noise else None,
        ),
        *(verdicts.tried(guess.text, guess.verdict) for guess in step.guesses),
        verdicts.ONE_OF_TWO if any(step.found) else None,
        verdicts.guesses_left(step.guesses_left),
    )
    game, key = progress.game, round_.key
    report = [] if round_.illustrator.computer else in_row(1, [button(Verb.VISIT_REPORT, game, key)])
    return Post(
        content,
        files=[picture("sketch", sketch, _("The sketch, as it is received."))] if sketch else [],
        controls=[
            button(Verb.VISIT_GUESS, game, key),
            button(Verb.VISIT_GIVE_UP, game, key),
            *ways.to_page,
            *report,
        ],
    )


def _doodle_note(progress: Progress) -> str:
    if progress.first and not progress.squares:
        return _("No member's sketch is waiting for you, so a computer steps in.")
    return _("A computer's doodle.")


def reveal(step: Reveal, drawn: bytes | None, received: bytes | None, ways: Ways) -> Post:
    told, progress = step.told, step.progress
    game, key = progress.game, told.round.key
    text = lines(
        drawn_by(told),
        wrong_guesses([safe(said.text) for said in told.wrong], told.more_wrong),
        withheld(told),
    )
    panel = Panel(
        None,
        text,
        RECEIVER if step.points else MESSAGE,
        picture("drawn", drawn, _("The sketch, as it was drawn.")) if drawn else None,
        picture("received", received, _("The sketch, as it is received."))
        if received and received != drawn
        else None,
    )
    # Translators: a button that starts the drawing, and one that goes on with the guessing.
    controls = [go_on(progress, _("Deal my cards") if step.draws_next else _("Next sketch"))]
    if step.can_applaud and not told.taken_down:
        label = _("Applauded") if step.applauded else None
        applaud = button(Verb.VISIT_APPLAUD, game, key, label=label, emoji=APPLAUSE, disabled=step.applauded)
        report = button(Verb.VISIT_REPORT, game, key)
        controls += [applaud, *in_row(1, [*ways.to_page, report])]
    else:
        controls += ways.to_page
    panels = [panel, _drawing_is_next(step, ways)] if step.draws_next else [panel]
    return Post(lines(standing(progress), f"### {_verdict(step)}"), panels, controls=controls)


def _verdict(step: Reveal) -> str:
    told = step.told
    if told.outcome is Outcome.RECEIVED:
        return sentences(verdicts.RIGHT, _("You got it!"), points_won(step.points))
    messages = listed(map(safe, told.messages))
    return "💡 " + ngettext(
        "The message: {messages}", "The messages: {messages}", len(told.messages), messages=messages
    )


def withheld(told: RoundStory) -> str | None:
    return why_withheld(Withheld.REPORTED if told.held else Withheld.DOWN) if told.taken_down else None


def _drawing_is_next(step: Reveal, ways: Ways) -> Panel:
    """It is a panel of its own, so that it stands right above its button."""
    text = sentences(
        _(
            "Your turn to draw. **Deal my cards** starts a timer of at least {duration}.",
            duration=duration(step.seconds),
        ),
        None if ways.page else _("Have paper or a paint program ready."),
    )
    return Panel(None, f"✏️ {text}", MESSAGE)


def ask_to_report(game: str, key: int) -> Post:
    return Post(
        str(REPORT_IT),
        controls=[button(Verb.VISIT_REPORT_SURE, game, key), button(Verb.VISIT_BACK)],
    )


def hand(step: Drawing, pictures: HandPictures, ways: Ways) -> Post:
    dealt, game = step.dealt, step.progress.game
    round_, messages = dealt.hand.round, dealt.hand.messages
    heading = "✏️ " + _("Draw: {messages}", messages=listed(map(safe, messages)))
    task = None
    if pictures.first_sketch:
        task = sentences(
            _("You missed this one, so you pass it on with a second message."), what_to_add(messages)
        )
    how = how_to_send(
        round_.noise, canvas=bool(ways.page), first_sketch=pictures.first_sketch, in_channel=False
    )
    if ways.why_no_uploads:
        how = _("**Draw** opens the canvas.") if ways.page else str(SENTENCES[Reason.NO_WAY_TO_DRAW])
    receiver = "🟢 " + _("RECEIVER: whoever comes next.")
    panels = [cards_panel(None, messages, round_.noise, receiver, pictures)]
    if not ways.why_no_uploads or pictures.first_sketch:
        panels.append(sheet_panel(round_.noise, pictures, canvas=bool(ways.page), sheets=None))
    controls = [draw_button(ways.page)] if ways.page else []
    if not ways.why_no_uploads:
        controls.append(button(Verb.VISIT_UPLOAD, game, round_.key, quiet=bool(ways.page)))
    if dealt.can_swap:
        controls.append(button(Verb.VISIT_SWAP, game, round_.key))
    if pictures.first_sketch:
        controls += in_row(1, [button(Verb.VISIT_REPORT, game, round_key(round_.turn, 1))])
    timer = rounds.time_left(dealt.deadline) if dealt.deadline else None
    return Post(
        lines(standing(step.progress), f"### {heading}", task, timer, small(how)), panels, controls=controls
    )


def which_guess(text: str, game: tuple[str, int], visit: tuple[str, int]) -> Post:
    """For a `/guess` that two sketches wait for. Each is given by its game and its round."""
    return Post(
        _("Two sketches wait for your guess, so neither got {guess}. Which do you mean?", guess=bold(text)),
        controls=[
            button(Verb.GUESS, *game, label=_("The game in this channel")),
            button(Verb.VISIT_GUESS, *visit, label=_("The daily")),
        ],
    )
