"""The posts round the edges of a game: the lobby, a pause, and who comes and goes."""

import dataclasses
from functools import partial

from discord import ButtonStyle, ui
from msgspec.structs import replace

from bot.language import _, deferred, duration, ngettext, using
from bot.language.cards import how_to_spell
from bot.language.shipped import language
from bot.rules.model import events
from bot.rules.model.events import Ending, News
from bot.rules.model.settings import MIN_MESSAGES, MIN_PLAYERS, GameMode, Pace, Settings
from bot.rules.model.views import Halt, Person, Spelling
from cogs.ui import computers, rounds, rules
from cogs.ui.controls import Control, Verb, button
from cogs.ui.post import GOLD, Panel, Post, Scene, Words, as_post
from cogs.ui.settings import describe
from cogs.ui.text import countdown, lines, mentions, name, names, paragraphs, sentences, small

PARTY_FROM = 6
"""From this many players on, the lobby recommends the party."""

JOINED = deferred(
    "You have a seat. Your cards come by DM, and if your DMs are closed, **My cards** shows them here."
)
BACK = deferred("Welcome back. Your seat, cards and points are as you left them.")
LEFT = deferred("You have left the game. **Join** brings you back, with any cards and points that you had.")
OPENED = deferred("Your lobby is open. Press **Start** when the table is ready. Cards come by DM.")
OPENED_TO_DEAL = deferred(
    "Your lobby is open. You only deal: **My cards** shows you every hand. Press **Start** when ready."
)
REMATCH_OPENED = deferred("Everyone has their seat again. Press **Start** once those who are done have left.")
PRIVATE_THREAD = deferred("This is a private thread. If no lobby appears, @mention me here and try again.")
STARTED = deferred("The cards are being dealt.")
PAUSED = deferred("The game is paused, and keeps the time that was left. `/game resume` goes on.")
RESUMED = deferred("The game goes on.")
RESUMED_WITH_TOO_FEW = deferred(
    "No cards are dealt until {players} are playing. Anyone can press **Join**.", players=MIN_PLAYERS
)
SKIPPED = deferred("Skipped.")
SKIPPED_AND_SENT = deferred("The drawing time is over, and what was drawn so far is sent.")
KICKED = deferred("They are out of this game, and cannot join it again.")
ENDED = deferred("The game is ended.")
CLOSED = deferred("The lobby is closed.")
NOTHING_TO_LEAVE = deferred("That game is over, so there is nothing to leave.")
KEEP_THE_LANGUAGE = deferred("To start every game in one language, set `language` in `/settings defaults`.")
REPOSTED = deferred("The current post is at the bottom of the channel.")
TAKEN_DOWN = deferred("The sketch is down, and stays out of the reveal and the album.")
TOO_LATE_TO_TAKE_DOWN = deferred(
    "That game is over and I have deleted my copy. A moderator can delete its posts as usual."
)


def welcomed(who: Person, welcome: Words) -> Post:
    post = as_post(welcome)
    if not who.tag:
        return post
    renamed = _("Someone else has your name, so in this game you are {player}.", player=name(who))
    return dataclasses.replace(post, content=lines(post.content, renamed))


def joined_late(settings: Settings, spelling: Spelling) -> Post:
    content = (
        _("You have a seat from the next wave on. Your cards come by DM, or under **My cards**.")
        if settings.party
        else _(
            "You have a seat from the next turn on, and are pinged when it is your move. "
            "Your cards come by DM, or under **My cards**."
        )
    )
    return Post(
        content,
        [Panel(_("How to play"), lines(rules.in_three_lines(settings), how_to_spell(spelling)), GOLD)],
    )


def lobby(event: events.Lobby, scene: Scene, *, closed: bool) -> Post:
    if event.canvas:
        drawing = _("The **Draw** button opens a canvas. Paper and a photo work too.")
    else:
        drawing = _("Have paper and a pen ready and send a photo, or use any paint program.")
    seats = names(event.players) if event.players else _("Nobody yet.")
    seats = lines(
        _("**Seats, {taken} of {seats}**", taken=len(event.players), seats=event.settings.seats), seats
    )
    if closed:
        past = _("{dealer} dealt a game of VisLang. This lobby is closed.", dealer=name(event.dealer))
        return Post(past, [Panel("VisLang", lines(seats, small(describe(event.settings))), GOLD)])
    text = paragraphs(
        rules.in_three_lines(event.settings),
        seats,
        lines(_("**To draw**"), drawing),
        lines(*(_mode(mode, event) for mode in GameMode), f"-# {describe(event.settings)}"),
        *filter(None, [how_to_spell(event.spelling)]),
        *_warnings(event),
        *computers.lobby_remarks(event),
    )
    panels = [Panel("VisLang", text, GOLD)]
    buttons = [button(verb, scene.place.game) for verb in (Verb.JOIN, Verb.LEAVE, Verb.START)]
    other = GameMode.TABLETOP if event.settings.party else GameMode.PARTY
    mode = partial(button, Verb.MODE, scene.place.game, detail=other, quiet=not _recommends_party(event))
    switch = mode(label=_("Switch to tabletop")) if event.settings.party else mode(label=_("Switch to party"))
    return Post(
        _invitation(event, scene),
        panels,
        controls=[
            *buttons,
            switch,
            *_language_button(event, scene),
            *computers.lobby_buttons(event, scene.place.game),
        ],
    )


def _language_button(event: events.Lobby, scene: Scene) -> list[Control]:
    if event.offer is None:
        return []
    with using(language(event.offer)):
        # Translators: name your own language here. It is shown on a lobby that is in another.
        offer = button(Verb.LANGUAGE, scene.place.game, label=_("Play in English"), detail=event.offer)
    assert isinstance(offer, ui.Button)
    offer.row, offer.emoji = 1, "🌐"
    if event.settings.language:
        offer.style = ButtonStyle.secondary
    return [offer]


def _mode(mode: GameMode, event: events.Lobby) -> str:
    chosen, computers = event.settings, sum(who.computer for who in event.players)
    length = _likely_length(replace(chosen, mode=mode), computers / max(MIN_PLAYERS, len(event.players)))
    if mode is GameMode.PARTY:
        what = _("**Party:** everyone draws at once. About {duration}.", duration=length)
    else:
        what = _("**Tabletop:** one draws at a time. About {duration}.", duration=length)
    return f"{'✅' if mode is chosen.mode else '⬜'} {what}"


def _recommends_party(event: events.Lobby) -> bool:
    return not event.settings.party and sum(not who.computer for who in event.players) >= PARTY_FROM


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
    """Five cards take about 13 turns of 1.4 rounds or 4.5 waves, with their breathers and shows.

    `computers` is their share of the seats. They are quick, but a wave still waits for its people.
    """
    timers = settings.timers
    if settings.party:
        five_cards = 4.5 * (0.85 * (timers.draw[1] + timers.guess[1]) + 35) * (1 - 0.4 * computers)
    else:
        five_cards = 13 * (1.4 * 0.6 * (timers.draw[0] + timers.guess[0]) + 8) * (1 - 0.8 * computers)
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


def paused(event: events.Paused, scene: Scene, *, closed: bool) -> Post:
    if closed:
        return Post("⏸️ " + _("The game was paused here."))
    assert event.deadline is not None
    # Translators: Discord fills in {countdown}, as in "in 5 minutes".
    ends = _(
        "If it stays paused, it ends {countdown}, scored as it stands.", countdown=countdown(event.deadline)
    )
    verbs = [Verb.JOIN, Verb.LEAVE]
    if event.halt is Halt.TOO_FEW:
        why = _("The game waits until {players} are playing. Anyone can press **Join**.", players=MIN_PLAYERS)
        more = _("Away: {players}.", players=names(event.away)) if event.away else None
        verbs += [Verb.ADD_COMPUTER] if scene.has_computers() and not event.hindrance else []
    elif event.halt is Halt.NO_PEOPLE:
        why, more = _("Only computers are left, so the game waits. Anyone can press **Join**."), None
    else:
        if event.halt is Halt.NO_ACCESS:
            why = _("The game is paused because I could not post here.")
        elif event.halt is Halt.OUTAGE:
            why = _(
                "I was offline for a while, so the game is paused. "
                "Anything sent meanwhile has to be sent again."
            )
        else:
            why = _("The game is paused and the timer stands still.")
        more = _("{dealer} or a moderator can **Resume** it.", dealer=name(event.dealer))
        verbs.insert(0, Verb.RESUME)
    return Post(
        lines("⏸️ " + sentences(why, more), f"-# {ends}"),
        controls=[button(verb, scene.place.game) for verb in verbs],
    )


def notice(event: events.Notice, scene: Scene) -> Post:
    who, channel = name(event.who), f"<#{scene.place.channel}>"
    if event.news is News.AWAY:
        away = _(
            "{player}, your timer ran out twice, so you are marked as away. Your seat and points are kept.",
            player=mentions([event.who]),
        )
        back = button(Verb.JOIN, scene.place.game, label=_("I'm back"))
        return Post(f"💤 {away}", controls=[back], pings=[event.who])
    if event.news is News.GAVE_UP:
        return rounds.gave_up(event.who)
    if event.news is News.SKETCH_LOST:
        lost = _(
            "{player}, I could not read the picture that you sent. "
            "Please send another. You have a fresh timer.",
            player=mentions([event.who]),
        )
        return Post(f"🔌 {lost}", pings=[event.who])
    return Post(
        {
            News.JOINED: "👋 " + _("{player} joins, and plays from the next deal on.", player=who),
            News.NO_SKETCH: _(
                "No sketch from {player} has reached you, "
                "so you have nothing to guess in {channel} this wave.",
                player=who,
                channel=channel,
            ),
            News.NO_RECEIVER: _(
                "{player} has left, so your cards of this wave in {channel} are dead.",
                player=who,
                channel=channel,
            ),
            News.BLIND: "🔌 "
            + _(
                "The computers cannot see at the moment, so they make no guess. "
                "A sketch that only computers receive is nobody's miss."
            ),
            News.BACK: "👋 " + _("{player} is back.", player=who),
            News.LEFT: "🚪 " + _("{player} has left the game.", player=who),
            News.KICKED: "🚪 " + _("{player} was removed from the game.", player=who),
            News.DEALS: "🎲 " + _("{player} is the dealer now.", player=who),
            News.NO_LOBBY: _(
                "I cannot post in {channel}, so your lobby there is closed. Have my "
                "permissions checked, or in a private thread @mention me. Then use `/game new` again.",
                channel=channel,
            ),
            News.NO_ACCESS: "⏸️ "
            + _(
                "I can no longer post in {channel}, so your game there is paused. Have its "
                "permissions restored or its thread unlocked, then use `/game resume` there.",
                channel=channel,
            ),
        }[event.news]
    )


def taken_down(event: events.TakenDown) -> Post:
    if event.taken_back:
        return Post("↩️ " + _("{player} took that picture back, and draws on.", player=name(event.by)))
    return Post("🚫 " + _("{player} took a sketch down.", player=name(event.by)))


def ask_to_leave(game: str, *, deals: bool, plays: bool) -> Post:
    question = lines(
        _("Leave the game?"),
        _("This round needs you, and its cards may be lost.") if plays else None,
        _("The next person becomes the dealer, and stays so if you come back.") if deals else None,
    )
    return Post(question, controls=[button(Verb.LEAVE_SURE, game)])


def ask_to_close(game: str) -> Post:
    return Post(_("Close this lobby?"), controls=[button(Verb.END, game, label=_("Close the lobby"))])


def ask_to_end(game: str, round_: int, *, started_since: bool = False) -> Post:
    """Its button names a round, which tells it from the one that closes a lobby."""
    question = _(
        "End the game for everyone? It is scored as it stands, and the score card and album are posted."
    )
    return Post(
        lines(_("The game is under way now.") if started_since else None, question),
        controls=[button(Verb.END, game, round_)],
    )


def offer_newer_game(game: str, *, seated: bool) -> Post:
    if seated:
        question = _("That game is over, but you are in the one that is on here now. Leave that one?")
        return Post(question, controls=[button(Verb.LEAVE, game)])
    return Post(_("That game is over, but another is on here now."), controls=[button(Verb.JOIN, game)])


def ask_to_take_down(game: str, round_: int) -> Post:
    return Post(
        _(
            "Take this sketch down? It is deleted for good, with any sketch that was drawn on top of it. "
            "If it is still being guessed, its cards are dead."
        ),
        controls=[button(Verb.TAKE_DOWN_SURE, game, round_)],
    )
