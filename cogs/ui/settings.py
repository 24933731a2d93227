"""A game's settings, and the names of their choices."""

from bot.decks.noise import noise_cards
from bot.language import _, deferred, duration, listed, ngettext, pgettext
from bot.language.cards import noise_card, pack_name
from bot.language.shipped import native_name
from bot.rules.model.cards import NoiseKind
from bot.rules.model.daily import Daily
from bot.rules.model.settings import TIMERS, GameMode, Mix, Pace, Settings
from cogs.ui.daily import schedule
from cogs.ui.modes import wording_of
from cogs.ui.post import MESSAGE, NOISE, Panel, Post
from cogs.ui.refusals import Objection
from cogs.ui.text import bold, lines, paragraphs, safe

ALL_NOISE = deferred("All noise")
KINDS = {
    NoiseKind.LINE: deferred("On the line"),
    NoiseKind.HAND: deferred("On the hand"),
    NoiseKind.MEANING: deferred("On the meaning"),
    NoiseKind.CLOCK: deferred("On the clock"),
}
_KIND_MEANS = {
    NoiseKind.LINE: deferred(
        "**On the line** noise alters the picture, and can be unfair to players with a visual impairment:"
    ),
    NoiseKind.HAND: deferred(
        "**On the hand** noise limits how one draws, and can be unfair to players with a motor impairment:"
    ),
    NoiseKind.MEANING: deferred("**On the meaning** noise bends how the idea may be shown:"),
    NoiseKind.CLOCK: deferred("**On the clock** noise changes the time or the guesses:"),
}
_PACE_LABELS = {
    Pace.QUICK: deferred("Pace: quick"),
    Pace.NORMAL: deferred("Pace: normal"),
    Pace.BY_POST: deferred("Pace: by post"),
}
_MIX_LABELS = {
    Mix.EASY: deferred("Difficulty: easy"),
    Mix.STANDARD: deferred("Difficulty: easy and medium"),
    Mix.MEDIUM: deferred("Difficulty: medium"),
    Mix.HARD: deferred("Difficulty: hard"),
    Mix.ALL: deferred("Difficulty: all"),
}


def pace(choice: Pace) -> str:
    timers = TIMERS[choice]
    times = {"draw": duration(timers.draw[0]), "guess": duration(timers.guess[0])}
    return {
        Pace.QUICK: _("Quick: {draw} to draw, {guess} to guess", **times),
        Pace.NORMAL: _("Normal: {draw} to draw, {guess} to guess", **times),
        # Translators: a slow game, as chess is played by post.
        Pace.BY_POST: _("By post: {draw} to draw, {guess} to guess", **times),
    }[choice]


def mode(choice: GameMode) -> str:
    return str(wording_of(choice).CHOICE)


def difficulty(choice: Mix) -> str:
    return {
        Mix.EASY: pgettext("difficulty", "Easy"),
        Mix.STANDARD: pgettext("difficulty", "Easy and medium"),
        Mix.MEDIUM: pgettext("difficulty", "Medium"),
        Mix.HARD: pgettext("difficulty", "Hard"),
        Mix.ALL: pgettext("difficulty", "All"),
    }[choice]


def no_such_noise(name: str) -> Objection:
    return Objection(
        deferred(
            "{name} is not one of the choices. Pick one from the list as you type.", name=bold(name[:40])
        )
    )


def describe(chosen: Settings) -> str:
    packs = listed((safe(pack_name(name)) for name in chosen.packs), "unit")
    parts = [
        str(_PACE_LABELS[chosen.pace]),
        _("Packs: {packs}", packs=packs) if packs else _("Packs: all built-in"),
        str(_MIX_LABELS[chosen.mix]),
        _("Cards to win: {cards}", cards=chosen.cards_to_win),
    ]
    if chosen.minutes:
        parts.append(ngettext("Time limit: {count} minute", "Time limit: {count} minutes", chosen.minutes))
    if not chosen.dealer_plays:
        parts.append(_("The dealer only deals"))
    if (off := len(chosen.noise_off)) >= len(noise_cards()):
        parts.append(_("No noise"))
    elif off:
        parts.append(ngettext("{count} NOISE card left out", "{count} NOISE cards left out", off))
    if not chosen.counting:
        parts.append(_("Senders cannot count guesses"))
    return " · ".join(parts)


def overview(chosen: Settings, daily: Daily | None, *, changed: bool) -> Post:
    defaults = lines(
        str(wording_of(chosen.mode).SETTING),
        _("Language: {language}", language=native_name(chosen.language))
        if chosen.language
        else _("Language: English, and each lobby offers that of whoever opens it"),
        _("Built-in cards: {language}", language=native_name(chosen.card_language))
        if chosen.card_language
        else None,
        describe(chosen),
        _("Change these with `/settings defaults` and `/settings counting`."),
    )
    noise = paragraphs(
        *(_noise_of_kind(kind, chosen) for kind in NoiseKind),
        _("Turn them off or on with `/settings noise`."),
    )
    return Post(
        _("Saved. It holds from the next `/game new` on.") if changed else "",
        [
            Panel(_("Defaults"), defaults, MESSAGE),
            schedule.in_overview(daily),
            Panel(_("NOISE"), noise, NOISE),
        ],
    )


def _noise_of_kind(kind: NoiseKind, chosen: Settings) -> str:
    cards = [noise_card(card) for card in noise_cards().values() if card.kind is kind]
    names = (
        # Translators: a NOISE card that is turned off.
        _("~~{card}~~ (off)", card=card.name) if card.key in chosen.noise_off else card.name
        for card in cards
    )
    return lines(_KIND_MEANS[kind], listed(names, "unit"))
