"""Seating computers, and sending them away."""

from collections.abc import Sequence

from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.computers import check_doodles, unseated
from bot.rules.model.events import News, Notice
from bot.rules.model.refusals import Reason, require
from bot.rules.model.settings import MIN_PLAYERS
from bot.rules.model.state import Player
from bot.rules.model.views import Halt, Phase
from bot.rules.play import lifecycle, presence
from bot.rules.play.move import Move


def add(move: Move, action: actions.AddComputers) -> None:
    """Computers can be added in the lobby, or to a game that is paused for lack of players."""
    game = move.game
    require(game.phase is Phase.LOBBY or game.halt is Halt.TOO_FEW, Reason.ALREADY_STARTED)
    free, taken = unseated(game.computers), lifecycle.seats_taken(game)
    count = max(0, MIN_PLAYERS - lifecycle.players_here(game)) if action.fill else 1
    require(count <= len(free), Reason.TOO_MANY_COMPUTERS)
    require(taken + count <= game.traits.seats, game.traits.when_full)
    set_doodles_aside(move, action.doodles)
    seated = (Player(who, first_turn=game.cycle + 1, sheets=taken + 1) for who in free[:count])
    move.set(players=(*game.players, *seated))
    check_doodles(move.game.doodles, len(move.game.computers))
    if game.phase is Phase.LOBBY:
        presence.lobby_changed(move)
        return
    for who in free[:count]:
        move.tell(Notice(News.JOINED, who))
    if lifecycle.enough_players(move.game):
        lifecycle.go_on(move)


def remove(move: Move, _: actions.RemoveComputer) -> None:
    game = move.game
    require(game.phase is Phase.LOBBY, Reason.ALREADY_STARTED)
    require(game.computers, Reason.NO_COMPUTER)
    move.set(players=tuple(player for player in game.players if player.person != game.computers[-1]))
    presence.lobby_changed(move)


def set_doodles_aside(move: Move, doodles: Sequence[Message]) -> None:
    """Cards with a doodle go to the bottom of the people's deck, so that computers get them first."""
    game = move.game
    if not game.doodles:
        played = {card.text for round_ in game.rounds for card in round_.messages}
        pile = tuple(card for card in doodles if card.text not in played)
        aside = {card.text for card in pile}
        move.set(doodles=pile, messages=tuple(sorted(game.messages, key=lambda card: card.text in aside)))
