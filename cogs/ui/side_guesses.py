"""Side guesses in Discord: one private post, which is rewritten with each guess and each next sketch."""

from bot.language import _
from bot.language.cards import how_to_spell
from bot.rules.model.incoming import Incoming, Standing
from cogs.ui import applause, rounds, verdicts
from cogs.ui.controls import Verb, button
from cogs.ui.post import Post, picture
from cogs.ui.text import lines, name, sentences, small

AGAIN = "again"
"""Marks a button on the private post itself."""


def side(game: str, held: Incoming | None, sketch: bytes | None) -> Post:
    if held is None:
        return Post(
            _("No other sketch is won yet. Look again in a moment."),
            controls=[button(Verb.SIDE, game, label=_("Look again"), detail=AGAIN)],
        )
    round_, goes_on = held.round, held.standing is Standing.OPEN
    question = _(
        "**Side guess,** for no points: what did {artist} draw for {receiver}?",
        artist=name(round_.senders[0]),
        receiver=name(round_.receivers[0]),
    )
    content = lines(
        "👀 " + sentences(question, rounds.lengths(held.words)),
        how_to_spell(held.spelling),
        small(rounds.noise_line(round_.noise)),
        *(verdicts.tried(guess.text, guess.verdict) for guess in held.guesses),
        _standing(held),
    )
    buttons = [
        *([button(Verb.SIDE_GUESS, game, round_.key)] if goes_on else []),
        button(Verb.SIDE, game, round_.key, label=_("Next sketch"), detail=AGAIN, quiet=goes_on),
        applause.clap(game, round_.key, held.applause.count if held.applause else 0),
        button(Verb.REPORT, game, round_.key),
    ]
    alt = _("The sketch that you are to guess, as it is received.")
    return Post(content, files=[picture("sketch", sketch, alt)] if sketch else [], controls=buttons)


def _standing(held: Incoming) -> str:
    if held.standing is Standing.FOUND:
        return _("You got it!")
    if not held.guesses_left:
        return sentences(_("That was your last guess."), _("The show tells you what it was."))
    return lines(verdicts.ONE_OF_TWO if any(held.found) else None, verdicts.guesses_left(held.guesses_left))
