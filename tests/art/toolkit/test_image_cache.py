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
