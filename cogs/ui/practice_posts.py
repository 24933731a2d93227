"""A practice's hand, and what becomes of its sketch."""

from bot.language import _, deferred
from bot.language.cards import noise_card
from bot.rules.model.practice import LIVES, PracticeStep, Stage, Tally
from cogs.ui.controls import Control, Verb, button
from cogs.ui.hand_panels import HandPictures, cards_panel, how_to_send, sheet_panel, ways_to_send
from cogs.ui.post import Post, picture
from cogs.ui.text import bold, lines, safe, small

PRACTICE_DM_FAILED = deferred(
    "Your DMs are closed to me, which is fine: in a game, **My cards** shows your hand like this."
)
PRACTICE_DM_SENT = deferred("This hand is in your DMs too, as it would be in a game.")


def hand(
    game: str, step: PracticeStep, pictures: HandPictures, canvas: str | None, *, in_channel: bool
) -> Post:
    message, noise = bold(step.message), step.noise
    if step.computer:
        call = _(
            "Draw {message}, and {computer} guesses. There is no timer.",
            message=message,
            computer=step.computer,
        )
    else:
        call = _(
            "Practice: draw {message}, and see it as a receiver would. There is no timer and no score.",
            message=message,
        )
    how = how_to_send(noise, canvas=bool(canvas), first_sketch=False, in_channel=in_channel)
    receiver = _("RECEIVER: {player}", player=step.computer) if step.computer else _("RECEIVER: just you.")
    # The page moves on without this post, and this button catches up with it.
    catch_up = [_refresh(game)] if canvas else []
    return Post(
        lines(_standing(step.tally), _goal(step.tally), f"✏️ {call}", how),
        [
            cards_panel(_("Practice"), (step.message,), noise, f"🟢 {receiver}", pictures),
            sheet_panel(noise, pictures, canvas=bool(canvas), sheets=None),
        ],
        controls=[*ways_to_send(game, step.round, canvas), *catch_up],
    )


def result(game: str, step: PracticeStep, received: bytes | None) -> Post:
    right = len(step.guesses) - 1 if step.stage is Stage.THROUGH else None
    guesses = "  ".join(
        f"{'✅' if index == right else '❌'} {safe(guess)}" for index, guess in enumerate(step.guesses)
    )
    tally = step.tally
    return Post(
        lines(_standing(tally), guesses, _verdict(step), _ending(tally)),
        files=[picture("sketch", received, _("Your sketch, as it is received."))] if received else [],
        controls=[_go_on(game, step)],
    )


def best_run(score: int) -> str:
    return _("Best practice run: {score}", score=score)


def _standing(tally: Tally | None) -> str | None:
    if tally is None:
        return None
    hearts = "❤️" * tally.lives + "🖤" * (LIVES - tally.lives)
    score = _("Score: {score}", score=tally.score)
    return f"{hearts}  **{score}**"


def _goal(tally: Tally | None) -> str | None:
    if tally is None or tally.score or tally.lives < LIVES:
        return None
    return small(_("Each sketch that is guessed scores a point, and each miss costs a heart."))


def _refresh(game: str) -> Control:
    # Translators: a button that brings a practice's post up to date.
    return button(Verb.PRACTICE, game, label=_("Refresh"), quiet=True)


def _verdict(step: PracticeStep) -> str:
    message = bold(step.message)
    match step.stage:
        case Stage.GUESSING:
            return _("{computer} is guessing…", computer=step.computer)
        case Stage.THROUGH:
            return _("“{message}” got through!", message=message)
        case Stage.MISSED:
            return _("“{message}” did not get through.", message=message)
        case Stage.UNSEEN:
            return _(
                "{computer} could not look just now, so this card does not count.", computer=step.computer
            )
    return _(
        "This is how {message} arrives through **{noise}**. Would you guess it?",
        message=message,
        noise=noise_card(step.noise).name if step.noise else _("No noise"),
    )


def _ending(tally: Tally | None) -> str | None:
    if tally is None or not tally.over:
        return None
    best = _("That is your best yet!") if tally.score > tally.best else best_run(tally.best)
    return lines("### 🏁 " + _("The run is over"), best if tally.score or tally.best else None)


def _go_on(game: str, step: PracticeStep) -> Control:
    """It is there during the guessing too, for when a restart leaves the post as it is."""
    if step.stage is Stage.GUESSING:
        return _refresh(game)
    if step.tally is None:
        return button(Verb.PRACTICE, game, step.round)
    return button(
        Verb.PRACTICE, game, step.round, label=_("Play again") if step.tally.over else _("Next card")
    )
