"""The lobby's post."""

from msgspec.structs import replace

from bot.language import _, duration, ngettext, using
from bot.language.cards import how_to_spell
from bot.language.shipped import language
from bot.rules.model import events
from bot.rules.model.events import Ending
from bot.rules.model.settings import MIN_MESSAGES, MIN_PLAYERS, TABLE_MODES, GameMode, Pace, Settings
from bot.rules.model.traits import TRAITS
from cogs.ui import computers, rules
from cogs.ui.controls import Control, Verb, button, in_row
from cogs.ui.modes import wording_of
from cogs.ui.post import GOLD, Panel, Post, Scene
from cogs.ui.settings import describe
from cogs.ui.text import countdown, lines, name, names, paragraphs, sentences, small

PARTY_FROM = 6
"""From this many players on, the lobby recommends the party."""


def lobby(event: events.Lobby, scene: Scene, *, closed: bool) -> Post:
    if event.canvas:
        drawing = _("The **Draw** button opens a canvas. Paper and a photo work too.")
    else:
        drawing = _("Have paper and a pen ready and send a photo, or use any paint program.")
    seats = names(event.players) if event.players else _("Nobody yet.")
    seats = lines(
        _("**Seats, {taken} of {seats}**", taken=len(event.players), seats=TRAITS[event.settings.mode].seats),
        seats,
    )
    if closed:
        past = _("{dealer} dealt a game of VisLang. This lobby is closed.", dealer=name(event.dealer))
        return Post(past, [Panel("VisLang", lines(seats, small(describe(event.settings))), GOLD)])
    text = paragraphs(
        rules.in_three_lines(event.settings),
        seats,
        lines(_("**To draw**"), drawing),
        lines(*(_mode(mode, event) for mode in TABLE_MODES), f"-# {describe(event.settings)}"),
        *filter(None, [how_to_spell(event.spelling)]),
        *_warnings(event),
        *computers.lobby_remarks(event),
    )
    panels = [Panel("VisLang", text, GOLD)]
    buttons = [button(verb, scene.place.game) for verb in (Verb.JOIN, Verb.LEAVE, Verb.START)]
    switches = [
        button(
            Verb.MODE,
            scene.place.game,
            label=str(wording_of(mode).SWITCH),
            detail=mode,
            quiet=not (_recommends_party(event) or computers.is_alone_at_the_tabletop(event)),
        )
        for mode in TABLE_MODES
        if mode is not event.settings.mode
    ]
    return Post(
        _invitation(event, scene),
        panels,
        controls=[
            *buttons,
            *switches,
            *in_row(1, [*_language_button(event, scene), *computers.lobby_buttons(event, scene.place.game)]),
            *([button(Verb.SCREEN, scene.place.game)] if event.canvas else []),
        ],
    )


def _language_button(event: events.Lobby, scene: Scene) -> list[Control]:
    if event.offer is None:
        return []
    with using(language(event.offer)):
        # Translators: a button. Name your own language here. It is shown on a lobby that is in another.
        label, quiet = _("Play in English"), bool(event.settings.language)
    return [button(Verb.LANGUAGE, scene.place.game, label=label, detail=event.offer, quiet=quiet, emoji="🌐")]


def _mode(mode: GameMode, event: events.Lobby) -> str:
    chosen, computers = event.settings, sum(who.computer for who in event.players)
    length = _likely_length(replace(chosen, mode=mode), computers / max(MIN_PLAYERS, len(event.players)))
    return f"{'✅' if mode is chosen.mode else '⬜'} {wording_of(mode).in_lobby(length)}"


def _recommends_party(event: events.Lobby) -> bool:
    people = sum(not who.computer for who in event.players)
    return event.settings.mode is GameMode.TABLETOP and people >= PARTY_FROM


def _invitation(event: events.Lobby, scene: Scene) -> str:
    assert event.deadline is not None
    dealer, missing = name(event.dealer), MIN_PLAYERS - len(event.players)
    if event.rematch:
        dealing = _(
            "{dealer} is dealing a rematch with the same seats, so **Leave** if you are done.", dealer=dealer
        )
    else:
        dealing = _("{dealer} is dealing a game of VisLang.", dealer=dealer)
    if missing > 0 and scene.has_computers() and not event.hindrance:
        move = _("**Join**, or {dealer} can **Start** with computers in the empty seats.", dealer=dealer)
    elif missing > 0:
        move = ngettext("{count} more must **Join**.", "{count} more must **Join**.", missing)
    else:
        move = _("**Join**, or {dealer} can **Start**.", dealer=dealer)
    # Translators: Discord fills in {countdown}, as in "in 5 minutes".
    closes = _("If nothing happens, the lobby closes {countdown}.", countdown=countdown(event.deadline))
    return lines("🎲 " + sentences(dealing, move), f"-# {closes}")


def _warnings(event: events.Lobby) -> list[str]:
    warnings = []
    if event.messages < MIN_MESSAGES:
        size = ngettext(
            "It has {count} card and a game needs {needed}.",
            "It has {count} cards and a game needs {needed}.",
            event.messages,
            needed=MIN_MESSAGES,
        )
        advice = _("Use `/game end`, then `/game new` with more packs or another difficulty.")
        warnings.append("⚠️ " + sentences(_("**The deck is too small.**"), size, advice))
    if _recommends_party(event):
        crowded = _(
            "With this many players, the tabletop game has long waits. "
            "{dealer} can **Switch to party**, where nobody sits out.",
            dealer=name(event.dealer),
        )
        warnings.append(f"💡 {crowded}")
    return warnings


def _likely_length(settings: Settings, computers: float) -> str:
    """`computers` is their share of the seats."""
    five_cards = wording_of(settings.mode).likely_seconds(
        TRAITS[settings.mode].timers[settings.pace], computers
    )
    seconds = five_cards * settings.cards_to_win / 5
    if settings.pace is not Pace.BY_POST:
        seconds = max(1, round(seconds / 300)) * 300
    return duration(min(seconds, 60 * settings.minutes) if settings.minutes else seconds)


def lobby_closed(event: events.LobbyClosed) -> Post:
    why = {
        Ending.IDLE: _("The lobby closed because nothing happened."),
        Ending.DESERTED: _("The lobby is empty."),
    }
    return Post(sentences(why.get(event.ending, _("The lobby was closed.")), _("`/game new` opens another.")))
