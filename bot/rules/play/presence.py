"""People coming and going."""

from collections.abc import Callable

from bot.rules.model import actions
from bot.rules.model.events import Ending, News, Notice
from bot.rules.model.names import called
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import only_people
from bot.rules.model.state import Game, Player
from bot.rules.model.views import Halt, Phase, Presence
from bot.rules.play import lifecycle, live_posts, timers
from bot.rules.play.move import Move


def join(move: Move, action: actions.Join) -> None:
    game, who = move.game, called(move.game, action.who)
    require(who.id not in game.kicked, Reason.KICKED)
    require(not game.only_deals(who.id), Reason.ONLY_DEALING)
    require(not game.is_here(who.id), Reason.ALREADY_SEATED)
    require(game.at_table(who.id) or lifecycle.seats_taken(game) < game.traits.seats, game.traits.when_full)
    move.set(forgotten=tuple(user for user in game.forgotten if user != who.id))
    returning = game.player(who.id) is not None
    if returning:
        move.set_player(who.id, person=who, presence=Presence.HERE, lapses=())
    else:
        player = Player(who, first_turn=game.cycle + 1, sheets=lifecycle.seats_taken(game) + 1)
        move.set(players=(*game.players, player))
    if game.phase is Phase.LOBBY:
        lobby_changed(move)
        return
    move.tell(Notice(News.BACK if returning else News.JOINED, who))
    lifecycle.pass_the_deal(move)
    if game.halt is Halt.NO_PEOPLE or (game.halt is Halt.TOO_FEW and lifecycle.enough_players(move.game)):
        lifecycle.go_on(move)


def leave(move: Move, action: actions.Leave) -> None:
    require(action.by not in move.game.kicked, Reason.KICKED)
    require(move.game.at_table(action.by), Reason.NOT_SEATED)
    remove(move, action.by, News.LEFT)


def forget(move: Move, action: actions.Forget) -> None:
    move.set(forgotten=(*move.game.forgotten, action.by))
    if move.game.at_table(action.by) and move.game.phase is not Phase.OVER:
        remove(move, action.by, News.LEFT)


def send_away(move: Move, action: actions.SendAway) -> None:
    """In a lobby they lose their seat, and a dealer who only deals passes the deal on."""
    require(move.game.is_here(action.player) or move.game.only_deals(action.player), Reason.NOT_SEATED)
    remove(move, action.player, News.SILENCED, presence=Presence.AWAY)


def remove(
    move: Move,
    user: int,
    news: News,
    first: Callable[[], None] = lambda: None,
    presence: Presence = Presence.LEFT,
) -> None:
    """`first` is called once they are gone, and before the game goes on without them."""
    game = move.game
    in_lobby = game.phase is Phase.LOBBY
    if not in_lobby:
        move.tell(Notice(news, game.person(user)))
        move.set_player(user, presence=presence)
    if user == game.dealer.id:
        lifecycle.pass_the_deal(move, leaving=True)
    if in_lobby:
        move.set(players=tuple(player for player in game.players if player.person.id != user))
    if _deserted(move.game, user):
        lifecycle.end_game(move, Ending.DESERTED)
    elif in_lobby:
        lobby_changed(move)
    else:
        first()
        if move.game.live:
            move.mode.mend(move)
        game = move.game
        if game.computers and not game.attended and not game.halt and game.phase is not Phase.OVER:
            timers.halt(move, Halt.NO_PEOPLE)


def _deserted(game: Game, gone: int) -> bool:
    """Whether the game should end. One with computers stays open while any person could come back."""
    if game.only_deals(gone):  # nobody was there to take over as dealer
        return True
    if game.phase is Phase.LOBBY:
        return not game.attended
    for_good = not game.attended and set(only_people(game.seated)) <= {*game.kicked, *game.forgotten}
    return for_good or not lifecycle.seats_taken(game)


def lobby_changed(move: Move) -> None:
    timers.wait_idle(move)
    live_posts.rewrite(move)
