"""A server's own decks, as `/deck` shows them."""

import re
from collections.abc import Mapping, Sequence

from bot.decks.load import MAX_DECK_BYTES
from bot.language import _, deferred, ngettext, number
from bot.language.cards import pack_name
from bot.language.shipped import language_name
from bot.rules.model.cards import Message
from bot.store.decks import MAX_DECKS, Judging
from cogs.ui.post import MESSAGE, File, Panel, Post
from cogs.ui.refusals import Objection
from cogs.ui.text import bold, lines, safe, sentences

BAD_NAME = deferred("That name is kept for the built-in packs, or has no letters in it. Choose another.")
NOT_YOURS = deferred(
    "Built-in packs cannot be changed. `card_language` in `/game new` chooses their language."
)
BUILT_IN = deferred(
    "Built-in packs cannot be removed. To play without one, choose packs in `/settings defaults`."
)
TOO_MANY_DECKS = deferred("A server can keep {decks} decks. Make room with `/deck remove`.", decks=MAX_DECKS)
FILE_OR_WORDS = deferred("Give me either a file or a list of words, and try again.")
DECK_TOO_LARGE = deferred(
    "A deck file can be {size} MB at most. Keep just the words, or split it up.", size=MAX_DECK_BYTES >> 20
)
LINES_RUN_TOGETHER = deferred(
    "Discord joins lines that are pasted into `words`, so I cannot tell where each card ends. "
    "Put a comma after each card, or use `/deck add` with only a name to get a box that keeps lines."
)

CARDS_SHOWN = 150


def no_such_deck(name: str) -> Objection:
    return Objection(
        deferred("There is no pack or deck called {deck}. `/deck list` shows them all.", deck=bold(name[:40]))
    )


def name_taken(name: str) -> Objection:
    return Objection(
        deferred(
            "There is already a deck called {deck}. Choose another name, or set `replace` to True.",
            deck=bold(name),
        )
    )


def _its_language(judged: Judging) -> str:
    if called := language_name(judged.language):
        return _("Its language: **{language}**.", language=called)
    return _("I could not tell its language, so no slips or plurals are forgiven.")


def how_judged(judged: Judging) -> str:
    language = _its_language(judged)
    exact = _("Spelling must be exact, accents too.") if judged.exact else None
    return "🌐 " + sentences(
        language, exact, _("`/deck edit` sets its language, or asks for exact spelling.")
    )


def deck_edited(name: str, judged: Judging) -> str:
    return lines(
        "✅ " + _("{deck} is saved, and judged so from the next game on.", deck=bold(name)),
        how_judged(judged),
    )


def no_such_language(typed: str) -> Objection:
    return Objection(
        deferred(
            "I know no language called {name}. "
            "Pick one from the list as you type, or give its two-letter code.",
            name=bold(typed[:40]),
        )
    )


def deck_size(name: str, cards: int) -> str:
    return ngettext("{deck} has {count} card.", "{deck} has {count} cards.", cards, deck=bold(name))


def deck_list(own: Mapping[str, int], built_in: Mapping[str, int]) -> Post:
    def sizes(decks: Mapping[str, int]) -> str:
        return " · ".join(f"{bold(name)} {number(size)}" for name, size in decks.items())

    built_in = {pack_name(name): size for name, size in built_in.items()}
    return Post(
        _("Choose any of these under `packs` in `/game new`. The numbers are cards."),
        [
            Panel(
                _("This server's decks"),
                sizes(own) or _("None yet. `/deck add` brings your own words."),
                MESSAGE,
            ),
            Panel(_("Built-in packs"), sizes(built_in), MESSAGE),
        ],
    )


def deck_shown(name: str, cards: Sequence[Message], judged: Judging | None) -> Post:
    """`judged` is None for a built-in pack."""
    rows = [" · ".join(safe(card.text) for card in cards[at : at + 5]) for at in range(0, CARDS_SHOWN, 5)]
    size = deck_size(name if judged else pack_name(name), len(cards))
    content = sentences(size, _("`/deck export` gives them all, with their answers."))
    return Post(lines(content, how_judged(judged) if judged else None), [Panel(None, lines(*rows), MESSAGE)])


def deck_exported(name: str, file: bytes) -> Post:
    return Post(
        _("Here is {deck}. Edit it in any spreadsheet, and `/deck add` reads it back.", deck=bold(name)),
        files=[_csv(name, file)],
    )


def deck_removed(name: str, file: bytes) -> Post:
    return Post(
        _("{deck} is removed. Here is a copy, which `/deck add` reads back.", deck=bold(name)),
        files=[_csv(name, file)],
    )


def _csv(name: str, file: bytes) -> File:
    return File(f"{re.sub(r'[^a-z0-9]+', '-', name).strip('-') or 'deck'}.csv", file)
