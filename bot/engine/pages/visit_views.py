"""From the steps of a visit to the `Visit` that its page is sent."""

import zlib

from bot.engine.pages import visit_protocol
from bot.engine.pages.party_protocol import Guessed, Incoming, Quip, Route, ToldRound
from bot.engine.pages.visit_protocol import Visit
from bot.language import duration
from bot.language.cards import how_to_spell, noise_card
from bot.rules.model.daily_views import Fate
from bot.rules.model.incoming import Standing
from bot.rules.model.show_views import Applause
from bot.rules.model.steps import Done, Drawing, Feedback, Puzzle, Reveal
from bot.rules.model.views import RoundStory, RoundView

KEYS_A_VISIT = 10_000
OWN_SKETCH = 1
"""The key of what they drew in a visit that is over. No round has it."""


def page_key(game: str, key: int) -> int:
    """What a page calls a round.

    Every visit has the same keys, and one link carries them all. This keeps a picture that the page has kept,
    or a guess that it sends again, from being taken for another day's.
    """
    return zlib.crc32(game.encode()) * KEYS_A_VISIT + key


def running(step: Feedback | Puzzle | Reveal | Drawing, user: int) -> Visit:
    progress = step.progress
    game = progress.game
    fates = [fate for tale in step.tales for fate in tale.sketches] if isinstance(step, Feedback) else None
    return Visit(
        progress.day,
        progress.streak,
        progress.squares,
        game,
        progress.after,
        progress.first,
        feedback=None if fates is None else tuple(_fate(game, fate, user) for fate in fates),
        puzzle=_puzzle(step) if isinstance(step, Puzzle) else None,
        reveal=_reveal(step) if isinstance(step, Reveal) else None,
        doodle=_is_doodle(step),
    )


def over(done: Done, *, kept: bool, closed: bool) -> Visit:
    """`kept` is whether the pool still has their sketch."""
    summary = done.summary
    sketch = page_key(summary.sketch, OWN_SKETCH) if summary.sketch and kept else 0
    end = visit_protocol.VisitEnd(
        summary.points, done.season_points, done.place, bool(summary.sketch), sketch, closed
    )
    return Visit(summary.day, summary.streak, summary.squares, end=end)


def _is_doodle(step: Feedback | Puzzle | Reveal | Drawing) -> bool:
    round_ = step.round if isinstance(step, Puzzle) else step.told.round if isinstance(step, Reveal) else None
    return round_ is not None and round_.senders[0].computer


def _route(game: str, round_: RoundView) -> Route:
    noise = round_.noise and noise_card(round_.noise)
    return Route(page_key(game, round_.key), round_.number, round_.senders[0].name, "", noise)


def _puzzle(step: Puzzle) -> Incoming:
    return Incoming(
        _route(step.progress.game, step.round),
        Standing.OPEN,
        step.words,
        step.found,
        tuple(Guessed(str(guess.id), guess.text, guess.verdict) for guess in step.guesses),
        step.guesses_left,
        how_to_spell(step.spelling).replace("**", ""),
    )


def _reveal(step: Reveal) -> visit_protocol.Reveal:
    given = step.applauded
    applause = Applause(int(given), given, open=step.can_applaud and not (given or step.told.taken_down))
    told = _told(step.progress.game, step.told, applause)
    return visit_protocol.Reveal(told, step.points, duration(step.seconds) if step.draws_next else None)


def _fate(game: str, fate: Fate, user: int) -> visit_protocol.Fate:
    own = fate.told.round.senders[0].id == user
    return visit_protocol.Fate(
        _told(game, fate.told, Applause(fate.applause)),
        own,
        tuple(who.name for who in fate.found_by),
        tuple(who.name for who in fate.half_by),
        tuple(who.name for who in fate.missed_by),
        fate.points if own else 0,
        fate.open,
        fate.passed_to.name if fate.passed_to else None,
    )


def _told(game: str, told: RoundStory, applause: Applause) -> ToldRound:
    wrong = (Quip(str(i), said.by.name, said.text, False, Applause()) for i, said in enumerate(told.wrong))
    return ToldRound(
        _route(game, told.round),
        words=tuple(len(message.split()) for message in told.messages),
        sketch=not told.taken_down,
        withheld=told.taken_down,
        applause=applause,
        guesses=tuple(wrong),
        messages=told.messages,
        outcome=told.outcome,
        found=tuple(finder is not None for finder in told.finders),
        cut_short=told.cut_short,
    )
