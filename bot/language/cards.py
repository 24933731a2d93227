"""Translates the names and texts of cards and packs, which games store in English."""

from msgspec.structs import replace

from bot.language.catalogue import current
from bot.language.formats import listed
from bot.language.sentences import _
from bot.language.shipped import language_name
from bot.rules.model.cards import Noise, Receiver
from bot.rules.model.views import Spelling

NOISE_NAME, NOISE_TEXT, RECEIVER = "NOISE card's name", "NOISE card's text", "RECEIVER card"
PACK = "pack"
"""The gettext contexts of these texts in the catalogue."""


def noise_card(card: Noise) -> Noise:
    translate = current().translations.pgettext
    return replace(card, name=translate(NOISE_NAME, card.name), text=translate(NOISE_TEXT, card.text))


def receiver_label(card: Receiver) -> str:
    return current().translations.pgettext(RECEIVER, card.label)


def pack_name(name: str) -> str:
    """Translates the name of a built-in pack. A server's own deck keeps its name."""
    return current().translations.pgettext(PACK, name)


def how_to_spell(spelling: Spelling) -> str:
    """Says how guesses must be written, unless the cards are in the reader's language and forgive slips."""
    named = [name for code in spelling.languages if (name := language_name(code))]
    remarks = []
    if named and spelling.languages != (current().code,):
        remarks.append(_("**Guess in this language:** {languages}.", languages=listed(named)))
    if spelling.exact:
        remarks.append(_("Spelling must be exact, accents too."))
    return " ".join(["🃏", *remarks]) if remarks else ""
