"""Who the computer players are, and what they may be dealt."""

from collections.abc import Collection, Iterable, Sized

from bot.rules.model.cards import Message, Noise, NoiseKind
from bot.rules.model.refusals import Reason, require
from bot.rules.model.views import Person, is_computer

MARK = "🤖"
"""It is part of the name, so that no post, file or page can show a computer unmarked."""
COMPUTERS = tuple(
    Person(-number, f"{MARK} {name}", name)
    for number, name in enumerate(("Pixel", "Blip", "Nano", "Tiko", "Zuzu", "Robi", "Mika", "Volt"), 1)
)
DOODLES_EACH = 4
"""How many cards with a doodle a deck needs for each computer."""
NOISE_KINDS = (NoiseKind.LINE, NoiseKind.CLOCK)
"""The kinds of noise that a computer can be dealt: those that the bot enforces without the canvas."""


def can_receive(card: Message | Noise) -> bool:
    """Whether a computer has a fair chance to guess this message, or to see through this noise."""
    return not card.stumps_computers


def suits(noise: Noise, sender: int, receivers: Collection[int]) -> bool:
    """Whether the sender can obey the card. With a person among them, the receivers can take any."""
    obeyed = noise.kind in NOISE_KINDS or not is_computer(sender)
    return obeyed and (can_receive(noise) or not all(map(is_computer, receivers)))


def check_doodles(doodles: Sized, computers: int) -> None:
    require(len(doodles) >= DOODLES_EACH * computers, Reason.TOO_FEW_DOODLES)


def unseated(seated: Iterable[Person]) -> list[Person]:
    taken = {person.id for person in seated}
    return [computer for computer in COMPUTERS if computer.id not in taken]
