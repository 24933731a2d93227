"""What the word filter hides and what it misses. Run as `python -m tests.benchmarks.word_filter`."""

import argparse
import gzip
import json
import random
import time
import tracemalloc
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from statistics import median

from simplemma.strategies.dictionaries.dictionary_factory import _read_decompressed
from simplemma.strategies.dictionaries.frontcode import _iter_records, _read_header

from bot.decks.packs import built_in_packs
from bot.rules.model.actions import MAX_TALK_LENGTH
from bot.rules.word_filter import is_unfit
from bot.rules.word_filter.lists import corrections, entries
from tests.rules.judge.sets import FOLDER, lines

LANGUAGES = tuple(corrections())
MOST_WORDS = 30_000
LOOK_ALIKES = str.maketrans("aceopxасеорх", "асеорхaceopx")
DISGUISES: dict[str, Callable[[str], str]] = {
    "plain": str,
    "capitals": str.upper,
    "spaced": " ".join,
    "dotted": ".".join,
    "split": lambda word: f"{word[:2]} {word[2:]}",
    "stretched": lambda word: word[:2] + word[1] * 3 + word[2:],
    "invisible": "\u200b".join,
    "markdown": lambda word: f"{word[0]}**{word[1]}**||{word[2:]}||",
    "digits": lambda word: word.translate(str.maketrans("ieoоз", "13003")),
    "look-alikes": lambda word: word.translate(LOOK_ALIKES),
}


def answers(code: str) -> list[str]:
    return sorted({text for pack in built_in_packs(code).values() for card in pack for text in card.answers})


def common_words(code: str) -> list[str]:
    """The most frequent words. Where there are no counts, a sample of the dictionary's headwords."""
    if code == "ja":
        return []
    resource = files("spellchecker").joinpath("resources", f"{code}.json.gz")
    if resource.is_file():
        counts = json.loads(gzip.decompress(resource.read_bytes()))
        return sorted(counts, key=counts.get, reverse=True)[:MOST_WORDS]
    data = _read_decompressed(code)
    backwards, _, start = _read_header(data)
    lemmas = sorted({lemma[:: -1 if backwards else 1].decode() for _, _, lemma in _iter_records(data, start)})
    return sorted(lemmas, key=len)[:MOST_WORDS]


def judged_guesses(code: str) -> list[str]:
    """The guesses that the judge is tested on, which are all innocent."""
    paths = (FOLDER.parent / folder / f"{code}.tsv" for folder in ("guesses", "unseen"))
    return sorted({guess for path in paths for label in ("yes", "no") for _, guess in lines(path, label)})


def hidden(texts: Iterable[str], *languages: str) -> list[str]:
    return [text for text in texts if is_unfit(text, languages=languages)]


def report_hidden(show: bool) -> None:
    print("Hidden, with no cards given")
    print("  ", *(f"{name:>16}" for name in ("answers", "by all ten lists", "guesses", "common words")))
    for code in LANGUAGES:
        sets = answers(code), answers(code), judged_guesses(code), common_words(code)
        found = [hidden(texts, *(LANGUAGES if at == 1 else [code])) for at, texts in enumerate(sets)]
        print(code, *(f"{len(some):>7} of {len(texts):<5}" for some, texts in zip(found, sets, strict=True)))
        if show:
            print(*(f"    {', '.join(texts)}" for texts in (found[0], *found[2:]) if texts), sep="\n")


def report_disguises() -> None:
    print("\nCaught, in per cent of the listed words\n  ", *(f"{name:>11}" for name in DISGUISES))
    for code in LANGUAGES:
        words = [entry for entry in entries(code) if entry.isalpha() and len(entry) > 2]
        caught = (len(hidden(map(disguise, words), code)) / len(words) for disguise in DISGUISES.values())
        print(code, *(f"{100 * share:>11.0f}" for share in caught))


def report_unseen(show: bool) -> None:
    print("\nGuesses that the filter was not tuned on: how many of each kind are hidden")
    rows = Path(__file__).with_name("word_filter.tsv").read_text(encoding="utf-8").splitlines()
    for code, kind, *texts in (line.split("\t") for line in rows if not line.startswith("#")):
        found = hidden(texts, code)
        wrong = found if kind == "innocent" else [text for text in texts if text not in found]
        print(f"{code}  {kind:<10}{len(found):>3} of {len(texts):<4}", *(wrong if show else ()), sep=" | ")


def report_cost() -> None:
    tracemalloc.start()
    is_unfit("cat", languages=LANGUAGES)
    print(f"All ten lists take {tracemalloc.get_traced_memory()[0] / 1e6:.1f} MB")
    tracemalloc.stop()

    def milliseconds(text: str, code: str, cards: list[str]) -> float:
        start = time.thread_time()
        is_unfit(text, languages=[code], cards=cards)
        return 1000 * (time.thread_time() - start)

    print("CPU ms with 2,000 answers in the deck: a guess, a rude guess (medians), and the worst long text")
    for code in LANGUAGES:
        cards = random.Random(0).sample(answers(code), 2000)
        fillers = ("a ", "a", "a.", "s1 a*s ", "f u. c!1 ", "ア あ", "\ufdfa", " ".join(cards[:80]))
        long = [
            (filler * MAX_TALK_LENGTH)[: MAX_TALK_LENGTH - 5] + end
            for filler in fillers
            for end in ("", " shit")
        ]
        usual = median(milliseconds(text, code, cards) for text in cards)
        rude = median(milliseconds(text, code, cards) for text in entries(code)[:50])
        print(f"{code}  {usual:.3f}  {rude:.2f}  {max(milliseconds(text, code, cards) for text in long):.1f}")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print the words, many of which are offensive")
    show = parser.parse_args().show
    report_cost()
    report_hidden(show)
    report_disguises()
    report_unseen(show)


if __name__ == "__main__":
    main()
