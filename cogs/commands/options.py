"""The options that `/game new` and `/settings defaults` share."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice, locale_str
from msgspec.structs import replace

from bot.command_sync import ComputedName
from bot.decks.names import find_deck, matching_decks
from bot.decks.packs import built_in_packs, translated_codes
from bot.language import ENGLISH, _, current, pgettext, using
from bot.language.cards import pack_name
from bot.language.shipped import codes, language, native_name
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.settings import MAX_CARDS_TO_WIN, TABLE_MODES, GameMode, Mix, Pace, Settings
from cogs.base import Interaction, guild_of
from cogs.ui.decks import no_such_deck
from cogs.ui.settings import difficulty as difficulty_name
from cogs.ui.settings import mode as mode_name
from cogs.ui.settings import pace as pace_name

ALL_PACKS = "all"
AS_THE_TABLE = "table"
COMMA = re.compile("[,，、]")
_LONGEST_CHOICE = 100
MAX_MINUTES = 7 * 24 * 60

CardsToWin = app_commands.Range[int, 1, MAX_CARDS_TO_WIN]
Computers = app_commands.Range[int, 0, len(COMPUTERS)]
Minutes = app_commands.Range[int, 0, MAX_MINUTES]

T = TypeVar("T")


described = app_commands.describe(
    pace=locale_str("How long the timers are"),
    packs=locale_str("Built-in packs or this server's decks, with commas between"),
    difficulty=locale_str("Which cards are dealt"),
    cards_to_win=locale_str("The game ends when someone holds this many cards"),
    minutes=locale_str("A time limit, checked between turns; 0 for none"),
    dealer_plays=locale_str("False to only deal and see every hand, as a teacher would"),
    mode=locale_str("Whether one draws at a time, or everyone at once"),
    language=locale_str("The language of the table's posts and built-in cards"),
    card_language=locale_str("Built-in cards in another language than the table's, as for a class"),
)
choices = app_commands.choices(
    pace=[Choice(name=ComputedName(partial(pace_name, pace)), value=pace.value) for pace in Pace],
    difficulty=[Choice(name=ComputedName(partial(difficulty_name, mix)), value=mix.value) for mix in Mix],
    mode=[Choice(name=ComputedName(partial(mode_name, mode)), value=mode.value) for mode in TABLE_MODES],
    language=[Choice(name=native_name(code), value=code) for code in codes()],
    card_language=[
        Choice(name=ComputedName(lambda: _("The table's language")), value=AS_THE_TABLE),
        *(Choice(name=native_name(code), value=code) for code in ("en", *sorted(translated_codes()))),
    ],
)


async def with_options(settings: Settings, interaction: Interaction) -> Settings:
    """Apply the options that a command was given. The other settings stay as they are."""
    given, own = interaction.namespace, await interaction.client.engine.packs.own(guild_of(interaction))
    card_language = given.card_language or settings.card_language
    return replace(
        settings,
        pace=Pace(given.pace or settings.pace),
        packs=settings.packs if given.packs is None else packs_named(given.packs, own),
        mix=Mix(given.difficulty or settings.mix),
        cards_to_win=given.cards_to_win or settings.cards_to_win,
        minutes=settings.minutes if given.minutes is None else given.minutes or None,
        dealer_plays=settings.dealer_plays if given.dealer_plays is None else given.dealer_plays,
        mode=GameMode(given.mode or settings.mode),
        language=given.language or settings.language,
        card_language=None if card_language == AS_THE_TABLE else card_language,
    )


def shown_names(own: Collection[str]) -> dict[str, str]:
    """Map the names that the user sees, for `all`, each deck and each pack, to the stored names."""
    translations = {pgettext("in place of a list of packs", "all"): ALL_PACKS}
    translations |= {pack_name(name): name for name in built_in_packs()}
    names = {name: shown for shown, name in translations.items() if shown not in own}
    return {
        name if name in own else names.get(name, name): name for name in (ALL_PACKS, *own, *built_in_packs())
    }


def named_deck(typed: str, own: Collection[str]) -> str:
    """Find a deck's stored name. A built-in pack can be named in any language, the user's first."""
    names = {name: name for name in (*own, *built_in_packs())}
    if (found := find_deck(typed, names)) in names:
        return found
    for code in current().code, *codes():
        with using(language(code)):
            shown = shown_names(own)
        if name := shown.get(find_deck(typed, shown)):
            return name
    return found


def packs_named(typed: str, own: Collection[str]) -> tuple[str, ...]:
    known, found = [*own, *built_in_packs()], []
    for part in dict.fromkeys(COMMA.split(typed)):
        if name := named_deck(part, own):
            if name != ALL_PACKS and name not in known:
                raise no_such_deck(name)
            found.append(name)
    names = tuple(dict.fromkeys(found))
    if ALL_PACKS not in names:
        return names
    # A server's deck hides a newer built-in pack of the same name, and is dealt only when it is named.
    named = tuple(name for name in names if name in own)
    return (*(name for name in built_in_packs() if name not in own), *named) if named else ()


async def complete_packs(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Completes the last name of a list. A choice's name is its value, so that typing can go on after it."""
    if len(typed) > _LONGEST_CHOICE:
        return []
    known = list(shown_names(await interaction.client.engine.packs.own(guild_of(interaction))))
    *before, last = (find_deck(part, known) for part in COMMA.split(typed))
    if last in known:
        offers = [
            [*before, last],
            *([*before, last, name] for name in known[1:] if name not in (*before, last)),
        ]
    else:
        offers = [[*before, name] for name in matching_decks(last, known) if name not in before]
    return offered(", ".join(filter(None, offer)) for offer in offers)


def offered(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in names if len(name) <= _LONGEST_CHOICE][:25]


def offered_from(named: Callable[[], Mapping[str, object]], typed: str) -> list[Choice[str]]:
    """`named` gives the choices by their names in the current language."""
    return offered(name for name in named() if typed.casefold() in name.casefold())


def picked_from(named: Callable[[], Mapping[str, T]], typed: str) -> T | None:
    """Find a choice by its name in the current language, or else in English."""
    with using(ENGLISH):
        english = named()
    choices = {name.casefold(): choice for name, choice in (*english.items(), *named().items())}
    return choices.get(typed.strip().casefold())
