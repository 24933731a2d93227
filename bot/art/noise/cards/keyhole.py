"""Keyhole: the sketch is seen through a keyhole."""

from random import Random

from PIL import Image

from bot.art.noise import shapes
from bot.art.noise.completion import completed
from bot.art.noise.normalised import SIZE, Drawing, unfairness
from bot.art.toolkit import pixels, theme
from bot.art.toolkit.pixels import lay, paint

_EYE, _RADIUS = (SIZE / 2, 250), 190


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    hole = shapes.keyhole_stencil(_EYE, _RADIUS)
    is_open = hole.tobytes()

    def hiding(shift: tuple[int, int]) -> float:
        def visible(x: float, y: float) -> bool:
            x, y = int(x) + shift[0], int(y) + shift[1]
            return 0 <= x < SIZE and 0 <= y < SIZE and is_open[y * SIZE + x] > 0

        return unfairness(drawing.shown(visible))

    shifts = [(rng.randint(-170, 170), rng.randint(-170, 110)) for _ in range(12 * len(drawing.parts) ** 2)]
    behind = shapes.plain(drawing.ground)
    behind.paste(drawing.picture, min(shifts, key=hiding))
    scene = shapes.door(rng)
    paint(scene, theme.GOLD, shapes.keyhole_stencil(_EYE, _RADIUS, rim=24))
    paint(scene, "#8A6210", hole, (3, 6))
    lay(scene, behind, hole)
    return scene


def look(picture: Image.Image) -> list[Image.Image]:
    """Leaves out the door, and closes the outlines that it cuts off."""
    door = pixels.dilate(pixels.below(shapes.keyhole_stencil(_EYE, _RADIUS), 255), 4)
    return [completed(picture, door, reach=500)]
