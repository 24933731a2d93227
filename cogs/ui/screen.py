"""The private answers that give a link to the big screen, and to the dealer's desk."""

from dataclasses import replace

from bot.language import _, deferred
from cogs.ui.controls import Control, link
from cogs.ui.post import Post
from cogs.ui.text import paragraphs

NO_CANVAS = deferred("The big screen needs the canvas, which is off. Whoever runs the bot can turn it on.")


def links(screen: str, desk: str | None) -> Post:
    about = "📺 " + _(
        "Open **Big screen** on a projector or a stream. It shows no secret and can make no move, "
        "so you can pass its link on."
    )
    post = Post(about, controls=[link(label=_("Big screen"), url=screen)])
    if desk is None:
        return post
    private = "🔒 " + _("**All sheets** shows every sheet as it is drawn. Keep that link to yourself.")
    return with_desk(replace(post, content=paragraphs(about, private)), desk)


def with_desk(post: Post, url: str | None) -> Post:
    return replace(post, controls=[*post.controls, _desk_button(url)]) if url else post


def _desk_button(url: str) -> Control:
    # Translators: a button that opens the dealer's private page.
    return link(label=_("All sheets"), url=url)
