"""The answers to a picture or a message that a player sends to the bot."""

from collections.abc import Sequence

from bot.engine.sketches.sheets import Uploaded
from bot.language import _, deferred, listed
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import Hand, Person
from cogs.ui.controls import Verb, back_to_game, button
from cogs.ui.daily import ending
from cogs.ui.modes import wording_of
from cogs.ui.post import Post
from cogs.ui.text import sentences

SENT_FOR_NOW = deferred(
    "Sent! Your sketch to guess comes when the others are done. Until then you can send another."
)
NO_PICTURE = deferred("I found no picture in that. Attach a photo or an image file and send it again.")
ONLY_PICTURES = deferred("It is your turn to draw: send me the picture itself, as an attachment.")
MESSAGE_GONE = deferred("That message is gone. Please send it again.")


def uploaded(done: Uploaded) -> Post:
    place = done.place
    if TRAITS[place.mode].alone:
        return ending.sent(place)
    if done.replaceable:
        again = button(Verb.UPLOAD, place.game, done.round, label=_("Send another"), quiet=True)
        return Post(f"✅ {SENT_FOR_NOW}", controls=[again, back_to_game(place)])
    return wording_of(place.mode).uploaded(done)


def nothing_to_draw(channels: Sequence[int]) -> str:
    if channels:
        advice = _(
            "Guesses and chat go in {channels}.", channels=listed(f"<#{channel}>" for channel in channels[:5])
        )
    else:
        advice = _("To play, type `/game new` in a server. To try it alone, `/practice`.")
    return sentences(_("You have nothing to draw just now."), advice)


def which_game(verb: Verb, choices: Sequence[tuple[str, str, Hand]], message: int) -> Post:
    """Each choice is a channel's name, its game, and the player's hand in it."""
    buttons = [
        button(
            verb,
            game,
            cards.round.key,
            label=f"#{channel[:30]}: {' + '.join(cards.messages)}",
            detail=str(message),
        )
        for channel, game, cards in choices[:25]
    ]
    return Post(_("Which game is that for?"), controls=buttons)


def told_in_channel(who: Person, post: Post) -> Post:
    """The same answer in the channel, for a player whose DMs are closed."""
    return Post(f"<@{who.id}> {post.content}", files=post.files, controls=post.controls, pings=[who])
