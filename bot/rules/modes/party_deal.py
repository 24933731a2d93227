"""Dealing a party's wave: one RECEIVER card for everyone, and a message for each."""

from collections.abc import Collection, Mapping

from bot.rules.judge import clash
from bot.rules.model import actions
from bot.rules.model.cards import Message, Receiver
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.play import checks, dealing, lifecycle, seating, visibility
from bot.rules.play.move import Move

RECEIVER_CARDS = (Receiver.LEFT, Receiver.RIGHT, Receiver.SECOND_LEFT, Receiver.SECOND_RIGHT, Receiver.ACROSS)

Route = Mapping[int, int]
"""Each player's receiver."""


def deal_wave(move: Move) -> None:
    game = move.game
    move.set_party(wave=game.party.wave + 1, waiting=())
    players = seating.clockwise(game, -1, move.game.party.wave)
    missed = (game.rounds_of(turn)[0] for turn in game.party.waiting)
    carried = {first.receivers[0]: first for first in missed if first.receivers[0] in players}
    card, route = _turn_receiver_card(move, players, carried)
    for user in _spoiled(game, route, carried):
        del carried[user]

    held = {user: carried[user].messages if user in carried else () for user in players}
    # Round 1 first: its message may be carried into the next wave, so it gets the cards that are not in play.
    for user in sorted(players, key=carried.__contains__):
        new = _draw_message(move, user, route[user], _neighbours_cards(user, route, held), held)
        if new is None:  # every card of the deck clashes
            carried.pop(user, None)
            held[user], new = (), _draw_message(move, user, route[user], (), held)
        assert new is not None
        held[user] = (*held[user], new)

    for user in players:
        turn = carried[user].turn if user in carried else move.game.turn + 1
        round_ = Round(
            turn=turn,
            number=len(held[user]),
            senders=(user,),
            messages=held[user],
            noise=dealing.draw_noise(move, user, (route[user],)),
            card=card,
            finders=(None,) * len(held[user]),
            illustrator=user,
            receivers=(route[user],),
            wave=move.game.party.wave,
        )
        move.set(rounds=(*move.game.rounds, round_))
        lifecycle.hand_paper(move, user)
    going_on = {first.turn for first in carried.values()}
    dead = tuple(turn for turn in game.party.waiting if turn not in going_on)
    move.set_party(unshown=(*game.party.unshown, *dead))


def swap(move: Move, action: actions.Swap) -> None:
    game, round_ = move.game, checks.check_swapping(move.game, action.by, action.round)
    wave = [each for each in game.rounds if each.wave == round_.wave]
    route = {each.senders[0]: each.receivers[0] for each in wave}
    held = {each.senders[0]: each.messages for each in wave}
    new = _draw_message(move, action.by, route[action.by], _neighbours_cards(action.by, route, held), held)
    require(new, Reason.NO_SWAP)
    *kept, old = round_.messages
    move.set(messages=(*(card for card in move.game.messages if card != old), old))
    move.set_player(action.by, swapped=True)
    round_ = move.set_round(round_.key, messages=(*kept, new))
    move.tell(visibility.hand_dealt(move.game, round_, action.by))


def _turn_receiver_card(
    move: Move, players: tuple[int, ...], carried: Mapping[int, Round]
) -> tuple[Receiver, Route]:
    """Draw the top card among those that spoil the fewest turns: none, unless people have come or gone."""
    routes = {card: _route(move.game, card, players) for card in RECEIVER_CARDS}
    spoils = {card: len(_spoiled(move.game, route, carried)) for card, route in routes.items()}
    while True:
        top, *rest = move.game.receiver_pile or move.shuffled(RECEIVER_CARDS)
        move.set(receiver_pile=tuple(rest))
        if spoils.get(top) == min(spoils.values()):
            return top, routes[top]


def _route(game: Game, card: Receiver, players: tuple[int, ...]) -> Route:
    """The card names the same place from every seat, so each player sends one sketch and receives one."""
    (named,) = seating.read_card(card, players[1:], game)
    places = players.index(named)
    return {user: players[(seat + places) % len(players)] for seat, user in enumerate(players)}


def _spoiled(game: Game, route: Route, carried: Mapping[int, Round]) -> list[int]:
    """Those whose round 2 would go to someone who knows its first message."""

    def knows(receiver: int, first: Round) -> bool:
        own = carried[receiver].messages if receiver in carried else ()
        saw_it = game.dealt_from_outside(receiver, first) or receiver == first.reviewer
        return receiver in first.senders or saw_it or not _goes_with(first.messages[0], own)

    return [user for user, first in carried.items() if knows(route[user], first)]


def _neighbours_cards(user: int, route: Route, held: Mapping[int, tuple[Message, ...]]) -> list[Message]:
    """What a player holds, and what their receiver and their sender do."""
    return [
        card
        for other in held
        if user in (other, route[other]) or other == route[user]
        for card in held[other]
    ]


def _draw_message(
    move: Move, user: int, receiver: int, avoid: Collection[Message], held: Mapping[int, tuple[Message, ...]]
) -> Message | None:
    """Draw the top card that nobody holds. If there is none, reshuffle, and at worst repeat a held card."""
    in_play = dict.fromkeys(card for cards in held.values() for card in cards)

    def top(unless: Collection[Message]) -> Message | None:
        pile = dealing.pile_for(move.game, user, (receiver,))
        return next((c for c in pile if c not in unless and _goes_with(c, avoid)), None)

    card = top(in_play)
    if card is None:
        pile = move.game.messages
        used = dict.fromkeys(card for round_ in move.game.rounds for card in round_.messages) | in_play
        move.set(messages=pile + move.shuffled(card for card in used if card not in pile))
        card = top(in_play) or top(())
    if card:
        dealing.take(move, card)
    return card


def _goes_with(card: Message, others: Collection[Message]) -> bool:
    return not any(card == other or clash(card, other) for other in others)
