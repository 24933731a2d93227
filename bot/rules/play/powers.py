"""What the dealer may do to a table, and so may the server's moderators."""

from msgspec.structs import replace

from bot.rules.model import actions
from bot.rules.model.events import Ending, News, Notice
from bot.rules.model.refusals import Reason, require
from bot.rules.model.settings import MIN_MESSAGES
from bot.rules.model.state import Game
from bot.rules.model.traits import TRAITS
from bot.rules.model.views import Cause, Halt, Phase
from bot.rules.play import computer_seats, lifecycle, presence, timers
from bot.rules.play.move import Move

_OF_THE_LOBBY = (
    actions.Start,
    actions.SwitchMode,
    actions.SwitchLanguage,
    actions.AddComputers,
    actions.RemoveComputer,
)


def check_power(game: Game, action: actions.Power) -> None:
    require(not game.traits.alone, Reason.NOT_DEALER)
    # Whoever calls a rematch may start it, since its dealer may have gone to bed.
    called_it = (
        isinstance(action, _OF_THE_LOBBY)
        and game.phase is Phase.LOBBY
        and action.by.id == game.opener
        and game.is_here(game.opener)
    )
    deals = action.by.id == game.dealer.id and action.by.id not in game.kicked
    require(action.moderator or deals or called_it, Reason.NOT_DEALER)


def start(move: Move, _: actions.Start) -> None:
    game = move.game
    require(game.phase is Phase.LOBBY, Reason.ALREADY_STARTED)
    require(len(game.messages) >= MIN_MESSAGES, Reason.TOO_FEW_CARDS)
    require(lifecycle.enough_players(game), Reason.TOO_FEW_PLAYERS)
    minutes = game.settings.minutes
    move.set(
        players=tuple(replace(player, sheets=len(game.players)) for player in game.players),
        opener=game.dealer.id,
        idle_until=None,
        time_limit=move.now + 60 * minutes if minutes else None,
    )
    lifecycle.deal_next(move)


def switch_mode(move: Move, action: actions.SwitchMode) -> None:
    require(move.game.phase is Phase.LOBBY, Reason.ALREADY_STARTED)
    settings = replace(move.game.settings, mode=action.mode)
    require(len(move.game.players) <= TRAITS[action.mode].seats, Reason.TOO_MANY_FOR_TABLETOP)
    move.set(settings=settings)
    presence.lobby_changed(move)


def switch_language(move: Move, action: actions.SwitchLanguage) -> None:
    """Switch to the language that the lobby offers. It then offers the previous one."""
    game = move.game
    require(game.phase is Phase.LOBBY, Reason.ALREADY_STARTED)
    if action.language == game.offer:
        settings = replace(game.settings, language=action.language)
        move.set(
            settings=settings, offer=game.settings.language or "en", messages=action.messages, doodles=()
        )
        computer_seats.set_doodles_aside(move, action.doodles)
        presence.lobby_changed(move)


def pause(move: Move, _: actions.Pause) -> None:
    _check_running(move.game)
    timers.halt(move, Halt.ASKED)


def resume(move: Move, _: actions.Resume) -> None:
    require(move.game.halt, Reason.NOT_PAUSED)
    require(move.game.halt is not Halt.TOO_FEW, Reason.TOO_FEW_PLAYERS)
    require(move.game.attended or not move.game.computers, Reason.NO_PEOPLE)
    lifecycle.go_on(move)


def skip(move: Move, action: actions.Skip) -> None:
    game = move.game
    require(action.show is None or (game.phase, game.cycle) == (Phase.SHOW, action.show), Reason.SHOW_OVER)
    _check_running(game)
    move.mode.move_on(move, Cause.SKIPPED)


def end(move: Move, action: actions.End) -> None:
    require(move.game.phase is Phase.LOBBY or not action.lobby_only, Reason.ALREADY_STARTED)
    lifecycle.end_game(move, Ending.ASKED)


def lose_access(move: Move, _: actions.LoseAccess) -> None:
    if move.game.phase is Phase.LOBBY:
        lifecycle.end_game(move, Ending.DESERTED)
        move.tell(Notice(News.NO_LOBBY, move.game.dealer, to=move.game.dealer.id))
    elif not move.game.halt:
        timers.halt(move, Halt.NO_ACCESS)
        move.tell(Notice(News.NO_ACCESS, move.game.dealer, to=move.game.dealer.id))


def lose_channel(move: Move, _: actions.LoseChannel) -> None:
    lifecycle.end_game(move, Ending.DESERTED)


def _check_running(game: Game) -> None:
    require(game.phase is not Phase.LOBBY, Reason.NOT_STARTED)
    require(not game.halt, Reason.PAUSED)
