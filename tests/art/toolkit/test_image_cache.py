import sys
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from bot.art.toolkit.image_cache import ImageCache


def square(side):
    return Image.new("L", (side, side))


def test_the_least_recently_used_is_forgotten():
    cache, drawn = ImageCache(25_000), []

    @cache.keep
    def named(name):
        drawn.append(name)
        return square(100)

    for name in "abacab":
        named(name)
    assert drawn == list("abcb")
    assert cache.images.currsize <= 25_000


def test_two_functions_with_the_same_arguments_keep_their_own_images():
    cache = ImageCache(25_000)
    small, large = cache.keep(square), cache.keep(lambda side: square(2 * side))
    assert (small(10).width, large(10).width) == (10, 20)


def test_an_image_over_the_budget_is_drawn_and_pushes_nothing_out():
    kept = ImageCache(25_000).keep(square)
    small = kept(10)
    assert kept(500).width == 500
    assert kept(10) is small


def test_threads_can_share_a_cache():
    """Most tests of the bot draw in threads, in place of workers."""
    cache, sides, usual = ImageCache(25_000), list(range(1, 100)) * 20, sys.getswitchinterval()
    kept = cache.keep(square)
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            widths = list(pool.map(lambda _: [kept(side).width for side in sides], range(40)))
    finally:
        sys.setswitchinterval(usual)
    assert widths == [sides] * 40
    assert cache.images.currsize == sum(map(cache.images.getsizeof, cache.images.values())) <= 25_000
