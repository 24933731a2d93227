"""The posts that show a running timer: one in the channel, and a hand for each player who must act."""

from typing import TypeVar

from msgspec.structs import replace

from bot.rules.model.actions import HandsHeld, Repost
from bot.rules.model.events import HandClosed, HandsLate, Live, Lobby, Paused
from bot.rules.model.refusals import require
from bot.rules.model.round_state import only_people
from bot.rules.model.state import Game
from bot.rules.model.views import Phase, Presence
from bot.rules.play import visibility
from bot.rules.play.move import Move

L = TypeVar("L", bound=Live)


def repost(move: Move, _: Repost) -> None:
    game = move.game
    require(game.halt or game.phase is not Phase.SHOW, game.traits.during_show)
    serial = move.next_serial()
    move.set_posts(channel=serial, reposted=serial)
    rewrite(move)


def post(move: Move) -> None:
    """Make a new live post, which closes the one before it."""
    move.set_posts(channel=move.next_serial())
    rewrite(move)


def rewrite(move: Move) -> None:
    """Bring the channel's live post up to date."""
    move.set_posts(drift=0.0)
    game = move.game
    if game.phase is Phase.LOBBY:
        move.tell(_lobby(game))
    elif game.halt:
        away = tuple(player.person for player in game.players if player.presence is Presence.AWAY)
        move.tell(
            Paused(
                game.halt,
                game.dealer,
                away,
                game.hindrance,
                post=game.posts.channel,
                deadline=game.idle_until,
            )
        )
    elif game.live and (shown := move.mode.live_post(game)):
        move.tell(shown)


def with_timer(game: Game, shown: L) -> L:
    """Fill in the post's number and the timer, which makes it the channel's live post."""
    timer = game.timer
    assert timer is not None
    return replace(
        shown, post=game.posts.channel, deadline=timer.deadline, timer=timer.serial, seconds=timer.left
    )


def close_hands(move: Move, *, keep: tuple[int, ...] = ()) -> None:
    for holder in move.game.posts.holders:
        if holder not in keep:
            move.tell(HandClosed(to=holder))
    move.set_posts(holders=tuple(holder for holder in move.game.posts.holders if holder in keep))


def hands_held(move: Move, action: HandsHeld) -> None:
    """Players whose cards have not come by DM are told in the channel how to get them."""
    game = move.game
    waiting = tuple(user for user in action.players if user in game.must_act)
    if waiting and game.timer and game.timer.serial == action.serial and not game.halt:
        move.tell(HandsLate(visibility.people(game, waiting)))


def announce(move: Move) -> None:
    """The timer starts once the channel's post and the hands are delivered."""
    post(move)
    deal_hands(move)


def show_deadline(move: Move) -> None:
    rewrite(move)
    deal_hands(move)


def deal_hands(move: Move) -> None:
    """Send each player who must act their hand, or edit the one that they have."""
    hands = move.mode.hands(move.game) if move.game.live and not move.game.halt else []
    move.set_posts(
        holders=tuple(dict.fromkeys(only_people((*move.game.posts.holders, *(hand.to for hand in hands)))))
    )
    for hand in hands:
        move.tell(hand)


def _lobby(game: Game) -> Lobby:
    return Lobby(
        game.dealer,
        tuple(player.person for player in game.players),
        game.settings,
        len(game.messages),
        game.canvas,
        rematch=game.first_sender is not None,
        hindrance=game.hindrance,
        doodles=len(game.doodles),
        offer=game.offer,
        spelling=visibility.spelling(game.cards),
        post=game.posts.channel,
        deadline=game.idle_until,
    )
