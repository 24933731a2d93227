"""How fair, quick and small the judge is. Run as `python -m tests.benchmarks.judge`, on Linux."""

import argparse
import os
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.decks.packs import built_in_packs
from bot.rules.judge import Verdict, detect, judge, judge_pair, warm_up
from bot.rules.judge.profile import profile
from bot.rules.judge.words import plain
from bot.rules.model.cards import Message
from tests.rules.judge.sets import FOLDER, lines, missed, mistaken, wins
from tests.rules.judge.test_judge_guesses import SETS, labelled

LANGUAGES = ("en", "es", "pt", "fr", "de", "it", "pl", "tr", "ru", "ja")
CARDS_IN_A_GAME = 200


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def report_loading() -> None:
    print(f"{'Loading':<10}{'CPU s':>8}{'MB':>8}")
    empty = resident_mb()
    for code in LANGUAGES:
        before, start = resident_mb(), time.thread_time()
        warm_up(code)
        print(f"{code:<10}{time.thread_time() - start:>8.2f}{resident_mb() - before:>8.0f}")
    print(f"{'all':<18}{resident_mb() - empty:>8.0f}")


def report_times(name: str, calls: Sequence[Callable[[], object]]) -> None:
    """Each call is timed once, in this thread's processor time, so that other programs do not count."""
    times = []
    for call in calls:
        start = time.thread_time()
        call()
        times.append((time.thread_time() - start) * 1000)
    times.sort()
    figures = median(times), times[len(times) * 99 // 100], times[-1]
    print(f"{name:<34}{len(times):>7}", *(f"{figure:>10.3f}" for figure in figures))


def report_speed(paths: Sequence[Path]) -> None:
    """Each guess is the first at its card, so that no cache has the card or its words."""
    print(f"\n{'':<34}{'calls':>7}{'median ms':>11}{'99% ms':>11}{'worst ms':>11}")
    pairs, rambles = [], []
    for path in paths:
        cards = [card for pack in built_in_packs(path.stem).values() for card in pack]
        others = cards[:: max(1, len(cards) // CARDS_IN_A_GAME)][:CARDS_IN_A_GAME]
        guesses = lines(path, "yes") + lines(path, "no")
        calls = [(" + " in card, partial(wins, card, guess, path.stem, others)) for card, guess in guesses]
        report_times(f"{path.stem}, one message", [call for two, call in calls if not two])
        pairs += [call for two, call in calls if two]
        texts = (" ".join(guess for _, guess in guesses[at:])[:200] for at in range(0, 100, 5))
        rambles += [partial(judge_pair, text, others[0], others[1]) for text in texts]
    report_times("two messages in one guess", pairs)
    report_times("200 characters, two messages", rambles)
    report_times("only links, 20 answers of 80", [*map(worst_case, LANGUAGES)])


def worst_case(code: str) -> Callable[[], object]:
    """A guess that can be parted anywhere, at the longest cards, which are made of the same word."""
    text = f"{(profile(code).conjunctions or 'and').split()[0]} " * 100
    first, second = (
        Message(f"{text[:78]}{x}a", tuple(text[:78] + x + y for y in ascii_lowercase[1:20]), language=code)
        for x in "bc"
    )
    return partial(judge_pair, text[:200], first, second)


def report_sets(paths: Sequence[Path], show: bool) -> None:
    print(f"\n{'Model-labelled guesses':<24}{'fair taken':>14}{'wrong taken':>14}")
    for path in paths:
        fair, wrong = len(lines(path, "yes")), len(lines(path, "no"))
        misses, mistakes = missed(path), mistaken(path)
        print(f"{path.stem:<24}{f'{fair - len(misses)}/{fair}':>14}{f'{len(mistakes)}/{wrong}':>14}")
        for label, failures in (("missed", misses), ("taken", mistakes)) if show else ():
            for card, guess in failures:
                print(f"    {label}: {card} ← {guess}")


def report_english_sets() -> None:
    for path in SETS:
        fair, wrong = (
            [judge(guess, [text], language="en") is Verdict.RIGHT for text, guess in labelled(path, label)]
            for label in ("fair", "wrong")
        )
        print(f"{f'en, {path.stem}':<24}{f'{sum(fair)}/{len(fair)}':>14}{f'{sum(wrong)}/{len(wrong)}':>14}")


def report_near_pairs(folder: Path, show: bool) -> None:
    """Each word of a list is guessed for every other within two edits, with no other cards to go by."""
    print(f"\n{'Word list':<12}{'detected':>9}{'near pairs':>12}{'taken':>8}")
    for path in sorted(folder.iterdir()):
        code = {"ua": "uk"}.get(path.name, path.name[:2])
        words = sorted({line.strip() for line in path.read_text(encoding="utf-8").splitlines()} - {""})
        bare = [plain(word.lower()) for word in words]
        pairs = [
            (card, words[at])
            for card, letters in zip(words, bare, strict=True)
            for _, _, at in process.extract(
                letters, bare, scorer=OSA.distance, score_cutoff=1 if len(card) < 6 else 2, limit=None
            )
            if words[at].lower() != card.lower()
        ]
        taken = [pair for pair in pairs if judge(pair[1], [pair[0]], language=code) is Verdict.RIGHT]
        found = detect([Message(word) for word in words])
        print(f"{path.name:<12}{found:>9}{len(pairs):>12}{len(taken):>8}")
        if show:
            print("   ", " · ".join(f"{card} ← {guess}" for card, guess in taken))


def single_slips(word: str, keyboard: str, chance: random.Random) -> dict[str, str]:
    """One slip of each kind, at a random letter of the word."""
    at = chance.randrange(len(word) - 1)
    slips = {"swapped": word[:at] + word[at + 1] + word[at] + word[at + 2 :]}
    at = chance.randrange(len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    slips |= {"dropped": before + after, "doubled": before + letter * 2 + after}
    pairs = (pair for pair in pairwise(keyboard) if letter in pair and " " not in pair)
    if beside := [key for pair in pairs for key in pair if key != letter]:
        slips["next key"] = before + chance.choice(beside) + after
    return {kind: slip for kind, slip in slips.items() if slip != word}


def share_taken(pairs: Sequence[tuple[str, str]], code: str) -> str:
    taken = sum(judge(guess, [card], language=code) is Verdict.RIGHT for card, guess in pairs)
    return f"{taken / len(pairs):.0%} of {len(pairs)}"


def one_word_cards(code: str) -> list[str]:
    texts = {card.text.lower() for pack in built_in_packs(code).values() for card in pack}
    return sorted(text for text in texts if text.isalpha() and len(text) > 2)


def report_slips() -> None:
    """Slips of the hand, made by chance in every one-word card. Some of them are other words."""
    print(f"{'Slips taken':<12}{'5+ letters':>17}{'3 or 4':>17}{'3 or 4, swapped':>17}")
    for code in (code for code in LANGUAGES if code != "ja"):
        chance = random.Random(0)
        slips = [
            (card, slip, kind)
            for card in one_word_cards(code)
            for kind, slip in single_slips(card, profile(code).keyboard, chance).items()
        ]
        long = [(card, slip) for card, slip, _ in slips if len(card) > 4]
        short = [(card, slip) for card, slip, _ in slips if len(card) <= 4]
        swapped = [(card, slip) for card, slip, kind in slips if len(card) <= 4 and kind == "swapped"]
        print(f"{code:<12}", *(f"{share_taken(pairs, code):>16}" for pairs in (long, short, swapped)))


def report_misspellings(path: Path) -> None:
    """People's misspellings of the English cards, from a file with lines like `fur: furr, fer*2`."""
    cards = set(one_word_cards("en"))
    rows = (line.lower().partition(": ") for line in path.read_text(encoding="utf-8").splitlines())
    pairs = {
        (word, typed.split("*")[0])
        for word, _, listed in rows
        if word in cards
        for typed in listed.split(", ")
    }
    for name, is_long in (("5+ letters", True), ("3 or 4 letters", False)):
        for edits in (1, 2, 3):
            chosen = [
                pair for pair in pairs if (len(pair[0]) > 4) == is_long and OSA.distance(*pair) == edits
            ]
            print(f"{name}, {edits} wrong: {share_taken(chosen, 'en')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=Path, help="only score this folder of CODE.tsv files")
    parser.add_argument(
        "--word-lists", type=Path, help="only count near pairs, in a folder of lists named CODE"
    )
    parser.add_argument(
        "--slips", action="store_true", help="only count the slips of the hand that are taken"
    )
    parser.add_argument("--misspellings", type=Path, help="only score this list of English misspellings")
    parser.add_argument("--show", action="store_true", help="print the lines that fail")
    arguments = parser.parse_args()
    paths = sorted((arguments.sets or FOLDER).glob("*.tsv"))
    if arguments.word_lists:
        report_near_pairs(arguments.word_lists, arguments.show)
    elif arguments.slips:
        report_slips()
    elif arguments.misspellings:
        report_misspellings(arguments.misspellings)
    elif arguments.sets:
        report_sets(paths, arguments.show)
    else:
        empty = resident_mb()
        report_loading()
        report_speed(paths)
        report_sets(paths, arguments.show)
        report_english_sets()
        print(f"\nWith the cards and after all these guesses: {resident_mb() - empty:.0f} MB")


if __name__ == "__main__":
    main()
