"""Chooses a scripted player's sketch from the ready-made doodles, and the guesses at it."""

from bot.demo.doodles import doodle, key_of, layer, mistaken_for
from bot.language import _, deferred
from bot.language.cards import noise_card
from bot.rules.model.cards import Noise, NoiseKind
from bot.rules.model.round_state import Round

FAT_MARKER = "fat-marker"
# Translators: said by a player of the demo.
NO_DOODLE = deferred("I am scripted, and have no doodle of this card. Take my seat to draw it!")


def can_obey(noise: Noise) -> bool:
    return noise.kind not in (NoiseKind.HAND, NoiseKind.MEANING) or noise.key == FAT_MARKER


def can_draw(round_: Round) -> bool:
    return key_of(round_.messages[-1]) is not None


def excuse(round_: Round) -> str | None:
    """Returns what the player says if their sketch cannot follow the cards, or else None."""
    if not can_draw(round_):
        return str(NO_DOODLE)
    if round_.noise and not can_obey(round_.noise):
        return _(
            "My doodles are ready-made, so I cannot obey {noise}. When you draw, you must!",
            noise=noise_card(round_.noise).name,
        )
    return None


def sketch(round_: Round, seed: int) -> tuple[str, bytes]:
    """Returns the sketch's file name and bytes."""
    first, last = key_of(round_.messages[0]), key_of(round_.messages[-1])
    assert last is not None
    if round_.noise and round_.noise.key == FAT_MARKER:
        return "doodle.png", doodle(last, seed, pen=2.5)
    if round_.number == 1:
        return "doodle.png", doodle(last, seed)
    return "doodle.png", layer(last, seed, over=first)


def unfound(round_: Round) -> list[str]:
    return [m.text for m, finder in zip(round_.messages, round_.finders, strict=True) if finder is None]


def mistakes(round_: Round) -> list[str]:
    """Returns wrong guesses for the messages that have not been guessed yet."""
    return [guess for card in round_.messages if card.text in unfound(round_) for guess in mistaken_for(card)]
