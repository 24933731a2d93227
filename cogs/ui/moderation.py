"""A server's safeguards, as `/moderation` shows them."""

from collections.abc import Mapping
from dataclasses import replace

from bot.language import Sentence, _, deferred, ngettext
from bot.rules.model.safeguards import MAX_WORD_LENGTH, MAX_WORDS, Safeguards
from bot.rules.model.views import Person
from cogs.ui.controls import Verb, button
from cogs.ui.post import MESSAGE, NOISE, Panel, Post
from cogs.ui.refusals import Objection
from cogs.ui.text import bold, lines, name, safe, small

BLOCKED_SHOWN = 20
EVERYONE = "all"

SAVED = deferred("Saved. It holds at once, in running games too.")
RESULTS_REMOVED = deferred("The results are removed.")
WORDS_DO_NOT_FIT = deferred(
    "Nothing was added. A server can have {words} words or phrases of up to {length} characters each. "
    "Put commas between them.",
    words=MAX_WORDS,
    length=MAX_WORD_LENGTH,
)
NO_CANVAS = deferred(
    "This bot has no canvas just now, so nobody could draw. Ask whoever runs it to turn the canvas on."
)


_HOW_TO_BLOCK = deferred("With Manage Server, `/moderation block` keeps a member out of all games.")


def overview(chosen: Safeguards, *news: Sentence | str | None) -> Post:
    channel = chosen.reports_channel
    reports = (
        _("Reports go to {channel}.", channel=f"<#{channel}>")
        if channel
        else _("Reports go to each game's dealer.")
    )
    uploads = _("Uploaded pictures are refused.") if chosen.canvas_only else _("Pictures may be uploaded.")
    words = (
        _("I repeat no links, obscenities or slurs.")
        if chosen.built_in_words
        else _("I repeat no links. The built-in list of obscenities and slurs is **off**.")
    )
    state = lines(
        f"🚩 {reports}",
        small("`/moderation reports`"),
        f"✏️ {uploads}",
        small("`/moderation canvas-only`"),
        f"💬 {words}",
        small("`/moderation add-words` · `built-in-words`"),
        f"🚪 {_HOW_TO_BLOCK}",
    )
    panels = [Panel(_("Safeguards"), state, MESSAGE)]
    if chosen.words:
        title = _("Own words: {used} of {most}", used=len(chosen.words), most=MAX_WORDS)
        # Each line is a spoiler of its own, so that a list which is cut to fit stays covered.
        rows = (" · ".join(map(safe, chosen.words[at : at + 10])) for at in range(0, len(chosen.words), 10))
        panels.append(Panel(title, lines(*(f"||{row}||" for row in rows)), NOISE))
    return Post(lines(*news), panels)


def latest_blocked(chosen: Safeguards) -> tuple[int, ...]:
    return chosen.blocked[::-1][:BLOCKED_SHOWN]


def with_blocked(chosen: Safeguards, names: Mapping[int, Person]) -> Post:
    """Each has their id, which `/moderation unblock` takes for someone who has left the server."""
    post = overview(chosen)
    rows = [
        f"{name(names[user])} `{user}`" if user in names else f"`{user}`" for user in latest_blocked(chosen)
    ]
    if more := len(chosen.blocked) - len(rows):
        rows.append(ngettext("{count} other", "{count} others", more))
    blocked = [Panel(_("Blocked members"), lines(*rows), NOISE)] if rows else []
    return replace(post, panels=[*post.panels, *blocked])


def kicked() -> str:
    return lines(_("They are out of this game, and cannot join it again."), small(_HOW_TO_BLOCK))


def blocked(who: Person) -> str:
    return _(
        "{player} is out of all this server's games, until you use `/moderation unblock`.", player=name(who)
    )


def unblocked(who: Person) -> str:
    return _("{player} may play in new games again.", player=name(who))


def not_blocked(who: Person) -> Objection:
    return Objection(deferred("{player} is not blocked. `/moderation show` lists who is.", player=name(who)))


def cannot_be_filtered(word: str) -> Objection:
    return Objection(
        deferred("Nothing was added, since I cannot look for {word} in a guess.", word=bold(word))
    )


def no_such_word(word: str) -> Objection:
    return Objection(
        deferred(
            "Nothing was removed, since {word} is not one of this server's own words.",
            word=bold(word[:MAX_WORD_LENGTH]),
        )
    )


def open_to_all(channel: int) -> str:
    return "⚠️ " + _(
        "Everyone can read {channel}, and so will see the reported sketches. A private channel is better.",
        channel=f"<#{channel}>",
    )


def ask_to_remove_results(who: Person | None) -> Post:
    question = (
        _("Remove all of {player}'s results on this server? This cannot be undone.", player=name(who))
        if who
        else _("Remove **everyone's** results on this server? This cannot be undone.")
    )
    return Post(question, controls=[button(Verb.REMOVE_RESULTS, detail=str(who.id) if who else EVERYONE)])
