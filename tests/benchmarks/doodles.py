"""Where the eyes place each doodle, and what they take it for. Run as `python -m tests.benchmarks.doodles`.

A doodle is ranked among the cards that a table would pick from: the default mix and the card's own
difficulty, with the number of words known. It passes if every seed places it within five.
"""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from functools import cache

from bot.art.sketch import draw_sketch
from bot.computer import doodles
from bot.computer.eyes import Eyes, Sight
from bot.config import load_config
from bot.decks.packs import built_in_packs
from bot.rules.judge import word_count
from bot.rules.model.cards import Difficulty, Message

GUESSES = 5


@cache
def candidates(words: int | None = None, difficulty: Difficulty | None = None) -> tuple[str, ...]:
    """The default mix, and the cards of `difficulty`."""
    wanted = {Difficulty.EASY, Difficulty.MEDIUM, difficulty}
    cards = (card for pack in built_in_packs().values() for card in pack if card.difficulty in wanted)
    return tuple(card.text for card in cards if words in (None, word_count(card.text)))


async def report(cards: Sequence[Message], seeds: int) -> list[str]:
    """Prints a line for each card, and returns those that fail."""
    eyes, failed, places = Eyes(load_config().model_dir, patience=300), [], []
    try:
        for card in cards:
            among = candidates(word_count(card.text), card.difficulty)
            drawings = (doodles.sketch(card.text, seed) for seed in range(seeds))
            sights = (Sight(draw_sketch(each, noise=None, seed=0).drawn, (among,), None) for each in drawings)
            rankings = [(await eyes.look(sight, best=len(among)))[0] for sight in sights]
            ranks = [ranking.index(card.text) + 1 for ranking in rankings]
            places += ranks
            worst = max(ranks)
            if worst > GUESSES:
                failed.append(card.text)
            taken_for = ", ".join(rankings[ranks.index(worst)][: min(worst - 1, 4)])
            verdict, shown = "FAIL" if worst > GUESSES else "ok", "".join(f"{rank:>4}" for rank in ranks)
            print(f"{verdict:<5}{card.text:<32}{shown}  {taken_for}".rstrip(), flush=True)
    finally:
        await eyes.close()
    first, five = (sum(place <= limit for place in places) / len(places) for limit in (1, GUESSES))
    print(f"\n{len(cards)} doodles, {len(places)} pictures: {first:.1%} first, {five:.1%} within five")
    return failed


def main() -> None:
    packs = built_in_packs()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", metavar="PACK", help="by default, all")
    parser.add_argument("--cards", nargs="+", default=[], metavar="KEY")
    parser.add_argument("--seeds", type=int, default=3, metavar="N")
    arguments = parser.parse_args()
    if strangers := set(arguments.packs) - set(packs):
        parser.error(f"No such pack: {', '.join(sorted(strangers))}")
    cards = [card for pack in arguments.packs or packs for card in packs[pack]]
    cards = [card for card in cards if card.text in doodles.drawable()]
    if missing := set(arguments.cards) - {card.text for card in cards}:
        parser.error(f"No doodle of a card: {', '.join(sorted(missing))}")
    cards = [card for card in cards if card.text in arguments.cards or not arguments.cards]
    if not cards or arguments.seeds < 1:
        parser.error("There is nothing to look at.")
    if not Eyes(load_config().model_dir).ready:
        parser.error("There is no model. `vislang model` fetches it.")
    if failed := asyncio.run(report(cards, arguments.seeds)):
        sys.exit(f"Not within five: {', '.join(failed)}")


if __name__ == "__main__":
    main()
