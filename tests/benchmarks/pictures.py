"""What the table's pictures cost: `python -m tests.benchmarks.pictures`.

Every picture is of a new table, with names and words that have not been drawn before: the worst case.
Name any of `daily`, `animations` and `tables` to measure only those.
"""

import resource
import sys
import time
from collections import defaultdict
from itertools import count, cycle, islice
from random import Random
from statistics import median, quantiles

from PIL import Image

from bot.art.animation import animate
from bot.art.pictures.album import album_pages, draw_album_page
from bot.art.pictures.board import draw_board
from bot.art.pictures.day_pages import LARGE, day_pages, draw_day_page
from bot.art.pictures.day_standings import draw_standings
from bot.art.pictures.gallery import draw_gallery, gallery_pages
from bot.art.pictures.hand import draw_hand
from bot.art.pictures.noise_pages import draw_noise_page, noise_pages
from bot.art.pictures.party_album import draw_party_page, party_album_pages
from bot.art.pictures.reveal import draw_reveal, draw_round
from bot.art.pictures.score_card import draw_score_card
from bot.art.sketch import draw_sketch, make_sketch
from bot.art.toolkit import pixels
from bot.computer import doodles
from bot.decks.noise import noise_cards
from bot.demo.doodles import doodle
from bot.rules.model.cards import NoiseKind, Receiver
from bot.rules.model.marks import MAX_MARKS, SIDE, Fill, Stroke, Tool, to_json
from bot.rules.model.noise_tally import noise_tallies
from bot.rules.model.views import Hand, Outcome
from tests.art.drawings import COSTLY, ring, usual
from tests.art.pictures import days
from tests.art.pictures import table_views as views

RUNS = 40
NOISES = list(noise_cards())
TABLES = count()


def party(turns, players, sketches, words):
    """A third of the turns have two rounds, and every sketch went through noise on the line."""
    stories = [
        views.party_story(
            (players * 2)[turn % len(players) :],
            *([] if turn % 3 else [Outcome.MISSED]),
            Outcome.RECEIVED,
            turn=turn,
            wave=turn // len(players) + 2,
            messages=[f"{word}{turn}" for word in words],
            guesses=[f"{word}{turn}" for word in words[3:]],
        )
        for turn in range(turns)
    ]
    return stories, {(each.turn, number): sketches[number] for each in stories for number in (1, 2)}


def party_album(turns, players, sketches):
    people = views.people(players)
    stories, found = party(turns, people, sketches, views.WORDS)
    scores, start = views.score_card(people, final=True), time.thread_time()
    pages = party_album_pages(stories)
    size = sum(
        len(draw_party_page(page, found, page=number, pages=len(pages), scores=scores))
        for number, page in enumerate(pages, 1)
    )
    taken = time.thread_time() - start
    print(f"party album, {turns} turns: {len(pages)} pages, {size / 1e6:.1f} MB, {taken:.2f} s of CPU")


def cases(sketches):
    """For each kind of picture, how to draw it for a new table."""
    table = next(TABLES)
    names = [f"{name}{table}" for name in views.NAMES]
    words = [f"{word} {table}" for word in views.WORDS]
    six, twenty, forty = (views.people(size, names, first_id=table * 43) for size in (6, 20, 40))
    cards = {"noise": NOISES[table % len(NOISES)], "card": list(Receiver)[table % len(Receiver)]}
    told = {"messages": words, "guesses": words[3:]}
    short = views.story(six, Outcome.RECEIVED, **told)
    long = [views.story(six, Outcome.MISSED, Outcome.RECEIVED, turn=turn, **told) for turn in (1, 2)]
    album = {(turn, number): sketch for turn in (1, 2) for number, sketch in sketches.items()}
    final = views.score_card(six, final=True, words=words)
    turns, wave = party(12, forty, sketches, words)
    return {
        "hand": lambda: draw_hand(Hand(views.round_view(six, **cards), (words[1],))),
        "board, 6 players": lambda: draw_board(views.board(six, **cards)),
        "board, 20 players": lambda: draw_board(views.board(twenty, receivers=9, **cards)),
        "score card, 6 players": lambda: draw_score_card(views.score_card(six, words=words)),
        "score card, 20 players": lambda: draw_score_card(views.score_card(twenty, words=words)),
        "score card, 40 players": lambda: draw_score_card(views.score_card(forty, words=words)),
        "final score card": lambda: draw_score_card(final),
        "reveal, one round": lambda: draw_reveal(short, sketches),
        "reveal, two rounds": lambda: draw_reveal(long[0], sketches),
        "show, one round": lambda: draw_round(turns[1], turns[1].rounds[0], sketches[1]),
        "show, gallery of 12": lambda: b"".join(draw_gallery(page, wave) for page in gallery_pages(turns)),
        "what the noise did": lambda: draw_noise_page(
            noise_pages(noise_tallies(long))[0], album, page=1, pages=2
        ),
        "album page, four rounds": lambda: draw_album_page(
            album_pages(long)[0], album, page=1, pages=1, scores=final
        ),
    }


def speckle(seed):
    """A photograph that no GIF can compress."""
    grains = Image.frombytes("RGB", (SIDE // 2,) * 2, Random(seed).randbytes(3 * SIDE * SIDE // 4))
    return pixels.jpeg(grains.resize((SIDE, SIDE), Image.Resampling.NEAREST), 95), None


def scattered(mark):
    """As many marks as a sheet takes, each with a colour of its own, so that every step changes it all."""
    rng = Random(0)
    return [mark(f"#{8000 * n:06x}", rng.randrange(SIDE), rng.randrange(SIDE)) for n in range(MAX_MARKS)]


def animations():
    """Each sheet alone, as both rounds of a turn, and as a round 2 over the worst photograph."""
    drawings = {
        "doodle": doodles.sketch("lighthouse", 1),
        "usual drawing": to_json(usual()),
        "dots": to_json(scattered(lambda colour, x, y: Stroke(Tool.PEN, colour, 40, (x, y)))),
        "small fills": to_json(scattered(lambda colour, x, y: Fill(colour, (ring(complex(x, y), 20, 4),)))),
        "trembling pen": to_json([Stroke(Tool.PEN, "#000000", 9, (500, 500, 503, 503) * 30_000)]),
        **{name: to_json(make()) for name, make in COSTLY.items()},
    }
    sheets = {name: (draw_sketch(marks, noise=None, seed=0).drawn, marks) for name, marks in drawings.items()}
    sheets["photograph of speckle"], photo = speckle(1), speckle(2)
    players = views.people(4, views.AWKWARD_NAMES)
    rounds = views.party_story(players, Outcome.MISSED, Outcome.MISSED, messages=views.AWKWARD_WORDS).rounds
    print(f"{'animation':<34}{'alone':>16}{'twice':>16}{'over a photo':>16}   (CPU time)")
    for name, sheet in sheets.items():
        costs = []
        for stored in ({41: sheet}, {41: sheet, 42: sheet}, {41: photo, 42: sheet}):
            start = time.thread_time()
            size = len(animate(rounds[: len(stored)], stored))
            costs.append(f"{time.thread_time() - start:>7.2f} s{size / 1e6:>5.2f}MB")
        print(f"{name:<34}{''.join(costs)}")
    print(f"most memory held: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")


def day_post(post, found):
    """All the pictures of a post."""
    pages = enumerate(day_pages(post.tales))
    return [*(draw_day_page(page, found, large=place < LARGE) for place, page in pages), draw_standings(post)]


def day_posts():
    """A third of the turns have two rounds. The NOISE cards are those that the daily deals, in rotation."""
    noises = [key for key, card in noise_cards().items() if card.kind is not NoiseKind.CLOCK]
    Random(0).shuffle(noises)
    drawings = [to_json(usual()), *(doodles.sketch(key, 1) for key in ("lighthouse", "whale", "cat"))]
    drawn = {key: draw_sketch(drawings[n % 4], noise=key, seed=n) for n, key in enumerate(noises)}
    dealt = cycle(noises)
    print(f"{'the daily post':<26}{'median ms':>10}{'p90 ms':>8}{'kB':>6}{'pictures':>10}   (CPU time)")
    for turns, visits in ((0, 2), (1, 2), (3, 5), (6, 10), (12, 20), (12, 300)):
        times, sizes = [], []
        for table in islice(TABLES, RUNS // 2):
            players = views.people(visits, [f"{name}{table}" for name in views.NAMES], first_id=table * 43)
            tales = [
                days.tale(
                    players,
                    turn,
                    rounds=2 if turn % 3 == 1 else 1,
                    applause=turn % 3,
                    noises=(next(dealt), next(dealt)),
                    messages=[f"{word} {table}{turn}" for word in views.WORDS],
                    guesses=[f"{word} {table}{turn}" for word in views.WORDS[3:]],
                )
                for turn in range(turns)
            ]
            rounds = (fate.told.round for tale in tales for fate in tale.sketches)
            found = {(each.turn, each.number): drawn[each.noise.key] for each in rounds}
            start = time.thread_time()
            pictures = day_post(days.day(players, tales), found)
            times.append((time.thread_time() - start) * 1000)
            sizes.append(sum(map(len, pictures)) / 1000)
        name, slow = f"{turns} turns, {visits} visitors", quantiles(times, n=10)[-1]
        print(f"{name:<26}{median(times):>10.1f}{slow:>8.1f}{median(sizes):>6.0f}{len(pictures):>10}")


def tables():
    sketches = {
        1: make_sketch(doodle("lighthouse"), noise="fog", seed=1),
        2: make_sketch(doodle("cat"), noise="jigsaw", seed=2),
    }
    times, sizes = defaultdict(list), defaultdict(list)
    kinds = list(cases(sketches))
    for _ in range(RUNS):
        for name in kinds:
            draw = cases(sketches)[name]
            start = time.thread_time()
            sizes[name].append(len(draw()) / 1000)
            times[name].append((time.thread_time() - start) * 1000)
    print(f"{'picture':<26}{'median ms':>10}{'p90 ms':>8}{'kB':>6}   (CPU time, {RUNS} of each)")
    for name, taken in times.items():
        slow = quantiles(taken, n=10)[-1]
        print(f"{name:<26}{median(taken):>10.1f}{slow:>8.1f}{median(sizes[name]):>6.0f}")
    for turns, players in ((16, 4), (48, 12), (200, 40)):
        party_album(turns, players, sketches)


if __name__ == "__main__":
    parts = {"daily": day_posts, "animations": animations, "tables": tables}
    for name in sys.argv[1:] or parts:
        parts[name]()
