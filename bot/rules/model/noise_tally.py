"""What the noise did in a game: for each NOISE card, how many of its sketches got through."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, zip_longest

from msgspec import Struct

from bot.rules.model.cards import Noise, NoiseKind
from bot.rules.model.views import Outcome, RoundStory, Story


class NoiseTally(Struct, frozen=True):
    noise: Noise
    sent: int
    through: int
    examples: tuple[RoundStory, ...]
    """The rounds whose sketches may be shown. Misses and finds take turns, and a miss comes first."""

    @property
    def alters_picture(self) -> bool:
        """If not, the receivers saw the sketch as it was drawn, and there is only one picture to show."""
        return self.noise.kind is NoiseKind.LINE


def noise_tallies(stories: Iterable[Story]) -> list[NoiseTally]:
    """The cards that alter the picture and then the others, each with the hardest first.

    Only rounds that were guessed to their end, and are not void, count. A game without noise has no tallies.
    """
    by_card: dict[Noise, list[RoundStory]] = defaultdict(list)
    for told in (told for story in stories for told in story.rounds):
        if told.round.noise and told.outcome is not Outcome.UNSENT and not (told.cut_short or told.void):
            by_card[told.round.noise].append(told)
    return sorted(
        (_tally(noise, rounds) for noise, rounds in by_card.items()),
        key=lambda tally: (not tally.alters_picture, tally.through / tally.sent, -tally.sent),
    )


def _tally(noise: Noise, rounds: list[RoundStory]) -> NoiseTally:
    # A round 1 shows best what the card did, since it has one message and one artist.
    shown = sorted(
        (told for told in rounds if not told.taken_down), key=lambda told: (told.round.number, not told.wrong)
    )
    misses, finds = (
        [told for told in shown if told.outcome is each] for each in (Outcome.MISSED, Outcome.RECEIVED)
    )
    return NoiseTally(
        noise,
        sent=len(rounds),
        through=sum(told.outcome is Outcome.RECEIVED for told in rounds),
        examples=tuple(filter(None, chain.from_iterable(zip_longest(misses, finds)))),
    )
