"""The lobby's buttons and remarks about computer players."""

from bot.engine.lobbies import Opened
from bot.language import _, ngettext
from bot.rules.model import events
from bot.rules.model.computers import MARK, unseated
from bot.rules.model.settings import MIN_PLAYERS, GameMode
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import Hindrance, Phase, PlayerView
from cogs.ui.controls import Control, Verb, button
from cogs.ui.post import Post
from cogs.ui.refusals import SENTENCES
from cogs.ui.text import lines, sentences, small

DOODLES_A_CARD = 3
"""About how many doodles two computers use in a tabletop game, for each card that it takes to win."""


def lobby_buttons(event: events.Lobby, game: str) -> list[Control]:
    """Add a computer is shown even without the model, and then says how to install it."""
    room = len(event.players) < TRAITS[event.settings.mode].seats and unseated(event.players)
    buttons = [button(Verb.ADD_COMPUTER, game, emoji=MARK)] if room and not event.hindrance else []
    if any(who.computer for who in event.players):
        buttons.append(button(Verb.REMOVE_COMPUTER, game, emoji=MARK))
    return buttons


def lobby_remarks(event: events.Lobby) -> list[str]:
    people = sum(not who.computer for who in event.players)
    if event.hindrance is Hindrance.LANGUAGE:
        remark = _("Computers cannot play here: they know a server's own deck only in English.")
    elif event.hindrance is Hindrance.FEW_DOODLES:
        remark = _("Computers cannot play here: they can draw too few of this deck's cards.")
    elif people < len(event.players):
        remark = sentences(
            _("A computer guesses from the picture, the NOISE card and the number of words alone."),
            _("With fewer than {people} people, the leaderboard leaves this game out.", people=MIN_PLAYERS)
            if people < MIN_PLAYERS
            else None,
        )
    else:
        return []
    remarks = [small(f"{MARK} {remark}")]
    if is_alone_at_the_tabletop(event):
        remarks.append(_party_advice())
    if (
        not (event.hindrance or TRAITS[event.settings.mode].reuses_messages)
        and event.doodles < DOODLES_A_CARD * event.settings.cards_to_win
    ):
        few = _(
            "Computers can draw only some of these cards, so the game may end early. "
            "More `packs`, or a party, would last."
        )
        remarks.append(f"⚠️ {few}")
    return remarks


def offer_to_fill(game: str, view: PlayerView) -> Post:
    question = _(
        "It takes {players} players. Shall computers take the empty seats? Friends can still **Join** later.",
        players=MIN_PLAYERS,
    )
    return party_first(question, game, view) or Post(question, controls=[button(Verb.FILL_SEATS, game)])


def party_first(words: str, game: str, view: PlayerView) -> Post | None:
    """Adds the two ways to start, if one person is about to play the tabletop game with computers."""
    alone = view.presence is not None and not view.has_company
    if not (alone and view.phase is Phase.LOBBY and view.settings.mode is GameMode.TABLETOP):
        return None
    return Post(
        lines(words, _party_advice()),
        controls=[
            button(Verb.FILL_SEATS, game, label=_("Start a party"), detail=GameMode.PARTY),
            button(Verb.FILL_SEATS, game, label=_("Start the tabletop game"), quiet=True),
        ],
    )


def is_alone_at_the_tabletop(event: events.Lobby) -> bool:
    people = sum(not who.computer for who in event.players)
    return event.settings.mode is GameMode.TABLETOP and 1 == people < len(event.players)


def _party_advice() -> str:
    return "💡 " + _(
        "With only computers for company, a party is best: you draw and guess in every round. "
        "In the tabletop game you often just watch."
    )


def still_learning(cards: int) -> str | None:
    if not cards:
        return None
    return ngettext(
        "The computers are still learning {count} card of this deck, and cannot guess it yet.",
        "The computers are still learning {count} cards of this deck, and cannot guess those yet.",
        cards,
    )


def on_opening(opened: Opened) -> str | None:
    if opened.left_out:
        return lines("⚠️ " + _("The lobby has no computers."), SENTENCES[opened.left_out])
    return still_learning(opened.unlearnt)
