"""`vislang deck` prints a file's cards to standard output, and notes on them to standard error."""

import sys
from collections.abc import Iterator
from pathlib import Path

from bot.decks.doubts import Choices
from bot.decks.load import MAX_DECK_BYTES, Deck, UnusableDeck, read_deck
from bot.failure import Failure
from bot.language import current
from bot.language.shipped import language_name
from bot.rules.judge import detect

SAMPLE = 6


def check_deck(path: Path, choices: Choices) -> int:
    try:
        with path.open("rb") as file:
            deck = read_deck(file.read(MAX_DECK_BYTES + 1), path.name, choices=choices)
    except OSError as error:
        raise Failure(f"{path} cannot be read ({error.strerror}).") from error
    except UnusableDeck as error:
        raise Failure(str(error)) from error
    for question, answer in choices.items():
        if not any(doubt.question is question and doubt.chosen == answer for doubt in deck.doubts):
            raise Failure(f"{path} has no reading {question}={answer}. Leave that out to see those it has.")
    print("\n".join(card.text for card in deck.cards))
    print("\n".join(_remarks(deck)), file=sys.stderr)
    return 0


def _remarks(deck: Deck) -> Iterator[str]:
    for card in deck.sample(SAMPLE) if deck.doubts or deck.examples else ():
        yield f"“{card.text}” is won by: {' | '.join(card.answers)}"
    for doubt in deck.doubts:
        yield doubt.told
        yield from (
            f"  --read {doubt.question}={answer:<8} {label}" for answer, label in doubt.others.items()
        )
    yield from deck.notes
    for skipped in deck.skipped:
        yield f"Line {skipped.line} is skipped ({skipped.text!r}): {skipped.reason}"
    code = deck.language or detect(deck.cards, current().code)
    yield f"Language detected: {f'{name} ({code})' if (name := language_name(code)) else 'unknown'}"
    yield f"Cards read: {len(deck.cards)}"
