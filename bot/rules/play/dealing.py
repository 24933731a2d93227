"""Drawing cards from the three decks."""

from collections.abc import Collection, Sequence

from bot.rules.judge import clash
from bot.rules.model import computers
from bot.rules.model.cards import Message, Noise, NoiseKind, Receiver
from bot.rules.model.state import Game
from bot.rules.model.views import is_computer
from bot.rules.play.move import Move
from bot.rules.play.seating import RECEIVER_DECK, Ring, read_card


def pile_for(game: Game, user: int, receivers: Collection[int]) -> Sequence[Message]:
    """The cards in the order of dealing. Those that do not suit the receivers are the last resort."""
    pile = game.doodles if is_computer(user) else game.messages
    if all(map(is_computer, receivers)):
        return sorted(pile, key=lambda card: not computers.can_receive(card))
    return pile


def take(move: Move, card: Message) -> None:
    """Remove a card from both piles. Where cards are reused, a doodle goes to the bottom of its pile."""
    game = move.game
    messages, doodles = (
        tuple([each for each in pile if each.text != card.text]) for pile in (game.messages, game.doodles)
    )
    if game.traits.reuses_messages:
        doodles += tuple(each for each in game.doodles if each.text == card.text)
    move.set(messages=messages, doodles=doodles)


def draw_message(
    move: Move, user: int, receivers: Collection[int], beside: Message | None = None
) -> Message | None:
    """Take the top card that accepts none of the same guesses as `beside`. This never reshuffles."""
    for card in pile_for(move.game, user, receivers):
        if beside is None or not clash(beside, card):
            take(move, card)
            return card
    return None


def draw_noise(move: Move, user: int, receivers: Collection[int]) -> Noise | None:
    """Take the top NOISE card that can be played.

    Cards that a computer could not obey, or could not see through, stay on the pile for the next person.
    """
    game = move.game
    playable = [index for index, card in enumerate(game.noise) if _is_playable(game, card)]
    suiting = {index for index in playable if computers.suits(game.noise[index], user, receivers)}
    if not suiting:
        return None
    pile = [index for index in game.noise_pile if index in playable]
    if suiting.isdisjoint(pile):
        pile += move.shuffled(index for index in playable if index not in pile)
    top = next(index for index in pile if index in suiting)
    move.set(noise_pile=tuple(index for index in pile if index != top))
    return game.noise[top]


def _is_playable(game: Game, card: Noise) -> bool:
    changes_timing = card.kind is NoiseKind.CLOCK and not card.guesses
    return (
        game.settings.deals(card)
        and (game.canvas or not card.canvas_only)
        and (game.traits.timer_noise or not changes_timing)
    )


def draw_receiver(move: Move, ring: Ring, *, spare: int) -> Receiver:
    """The top card that names somebody in the ring and leaves `spare` of it unnamed."""
    assert len(ring) > spare
    while True:
        top, *rest = move.game.receiver_pile or move.shuffled(RECEIVER_DECK)
        move.set(receiver_pile=tuple(rest))
        if 0 < len(read_card(top, ring, move.game)) <= len(ring) - spare:
            return top
