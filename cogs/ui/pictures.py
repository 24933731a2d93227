"""What is said about a player's own picture: taking it back, and taking it out of the channel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.language import Sentence, _, deferred
from cogs.ui.controls import Control, Press, Verb, button
from cogs.ui.post import File, Post
from cogs.ui.text import lines

LEFT = "⚠️"
TAKEN = deferred("The picture that you posted is your sketch.")
HANDED_BACK = deferred("I removed your picture from the channel, where it could spoil the round. Here it is.")
DELETE_IF_A_SKETCH = deferred(
    "If that picture shows your sketch, please delete it: everyone can see it in the channel."
)
HAND_STAYS = deferred("Everyone can see your cards in the channel. Please delete that picture.")
PICTURE_STAYS = deferred(
    "I could not delete your picture from the channel, so everyone can see it there as you drew it. "
    "Please delete it yourself, and send the next one by DM or with **Upload**."
)
NO_COPY = deferred("I have no copy of that picture for you. I keep one for a few minutes, for its owner.")


def take_back_button(game: str, round_: int) -> Control:
    # Translators: a button with which an illustrator withdraws the picture that they have just uploaded.
    return button(Verb.TAKE_BACK, game, round_, label=_("Wrong picture? Take it back"), quiet=True)


def taken_back(files: Sequence[File]) -> Post:
    return Post(
        _(
            "Here is your picture again. Post it once your sketch is sent: "
            "until then, any picture that you post in the channel is taken as your sketch."
        ),
        files=files,
    )


def first_one_stands(game: str, round_: int) -> Post:
    return Post(
        _("Your first sketch stands. To replace it, press **Send another**."),
        controls=[button(Verb.UPLOAD, game, round_, label=_("Send another"))],
    )


def with_note(outcome: Post, note: Sentence | str) -> Post:
    return replace(outcome, content=lines(outcome.content, str(note)))


def removed(outcome: Post, copy: Press | None) -> Post:
    post = with_note(outcome, _("I removed your picture from the channel."))
    if copy is None:
        return post
    fetch = button(copy.verb, copy.game, copy.round, detail=copy.detail, label=_("Get a copy"), quiet=True)
    return replace(post, controls=[*post.controls, fetch])
