"""Why a round ended without its message."""

from bot.language import _, deferred
from bot.rules.model.views import Cause
from cogs.ui.text import sentences

_CAUSES = {
    Cause.TIME: ("⌛", deferred("Time ran out.")),
    Cause.GAVE_UP: ("❌", deferred("Missed.")),
    Cause.NO_GUESSES: ("❌", deferred("The guesses ran out.")),
    Cause.SKIPPED: ("⏭️", deferred("The rest of the time was skipped.")),
    Cause.SENDER_LEFT: ("🚪", deferred("Nobody is left to draw.")),
    Cause.NO_RECEIVER: ("🚪", deferred("Nobody is left to receive.")),
    Cause.TAKEN_DOWN: ("🚫", deferred("The sketch was taken down.")),
    Cause.VOID: ("🔤", deferred("The round is void.")),
    Cause.UNSEEN: ("🔌", deferred("The round was cut short.")),
}


def why_it_ended(cause: Cause) -> str:
    emoji, sentence = _CAUSES[cause]
    return f"{emoji} {sentence}"


def missed(cause: Cause) -> str:
    return sentences(why_it_ended(cause), _("The message stays secret, and goes on to **round 2**."))
