"""A practice hand, and its result."""

from bot.engine.sketches.sheets import PracticeSheet
from bot.language import _, deferred
from bot.language.cards import noise_card
from bot.store.practices import Practice
from cogs.ui.controls import Verb, button
from cogs.ui.hand_panels import HandPictures, cards_panel, how_to_send, sheet_panel, ways_to_send
from cogs.ui.post import Post, picture
from cogs.ui.text import bold, lines

PRACTICE_DM_FAILED = deferred(
    "Your DMs are closed to me, which is fine: in a game, **My cards** shows your hand like this."
)
PRACTICE_DM_SENT = deferred("This hand is in your DMs too, as it would be in a game.")


def practice_hand(
    sheet: PracticeSheet, pictures: HandPictures, canvas: str | None, *, in_channel: bool
) -> Post:
    message, noise = sheet.practice.message, sheet.practice.noise
    call = _(
        "Practice: draw {message}, and see it as a receiver would. There is no timer and no score.",
        message=bold(message),
    )
    how = how_to_send(noise, canvas=bool(canvas), first_sketch=False, in_channel=in_channel)
    return Post(
        lines(f"✏️ {call}", how),
        [
            cards_panel(_("Practice"), (message,), noise, "🟢 " + _("RECEIVER: just you."), pictures),
            sheet_panel(noise, pictures, canvas=bool(canvas), sheets=None),
        ],
        controls=ways_to_send(*sheet.name, canvas),
    )


def practice_result(practice: Practice, received: bytes) -> Post:
    return Post(
        _(
            "This is how {message} arrives through **{noise}**. Would you guess it?",
            message=bold(practice.message),
            noise=noise_card(practice.noise).name,
        ),
        files=[picture("sketch", received, _("Your sketch, as it is received."))],
        controls=[button(Verb.PRACTICE)],
    )
