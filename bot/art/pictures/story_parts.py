"""The pieces that a finished round is shown with, in the reveal and in the album."""

from io import BytesIO
from math import ceil

from PIL import Image

from bot.art.picture import Sketch
from bot.art.pictures import labels
from bot.art.pictures.card_faces import noise_icon
from bot.art.toolkit import drawable_text, pixels
from bot.art.toolkit.icons import icon
from bot.art.toolkit.lettering import LEADING, fit_line, fit_lines
from bot.art.toolkit.surface import Box, Point, Surface
from bot.art.toolkit.theme import BLUE, CREASE, GREEN, GREY, INK, MANILA, ORANGE, PENCIL
from bot.language import _
from bot.rules.model.cards import Noise, NoiseKind
from bot.rules.model.views import Outcome, Person, RoundStory, Said, Story

_FRAME = 4


def artists(round_: RoundStory) -> tuple[Person, ...]:
    """Who drew, or who should have."""
    view = round_.round
    return (view.illustrator,) if view.illustrator else view.senders


def byline(round_: RoundStory) -> str:
    names = drawable_text.names(artists(round_))
    return labels.drawn_by(names) if round_.was_drawn else labels.dealt_to(names)


def route(story: Story) -> list[Person]:
    """Returns the players that a party's turn passed through. The receiver of round 1 draws round 2."""
    return [story.rounds[0].round.senders[0], *(told.round.receivers[0] for told in story.rounds)]


def best_wrong(story: Story) -> Said | None:
    """Returns the best wrong guess of the latest round that had one."""
    return next((told.wrong[0] for told in reversed(story.rounds) if told.wrong), None)


def why_no_sketch(round_: RoundStory) -> str:
    if round_.held:
        return _("Reported")
    if round_.taken_down:
        return _("Sketch taken down")
    if round_.was_drawn:
        return _("Sketch not kept")
    return _("The round was cut short") if round_.cut_short else _("No sketch was sent")


def altered(round_: RoundStory, sketch: Sketch) -> bool:
    """Whether the noise changed the picture. If it did not, the sketch is shown only once."""
    noise = round_.round.noise
    return noise is not None and noise.kind is NoiseKind.LINE and sketch.received != sketch.drawn


def sheet(surface: Surface, box: Box, picture: bytes) -> None:
    """A sketch in a square frame."""
    surface.rounded(box.moved(0, 6), 8, CREASE)
    surface.rounded(box, 8, INK)
    surface.place(_thumbnail(picture, box.w - 2 * _FRAME), box.centre)


def title(surface: Surface, box: Box, messages: tuple[str, ...], size: int) -> None:
    """The round's messages, each with a fair share of the room."""
    texts = _printable(messages)
    whole = labels.together(texts)
    if len(texts) > 1 and not whole.endswith(fit_lines(whole, box.w, box.h, 27, 27)[-1].text):
        share = box.w * max(1, box.h // 32) * 8 // (10 * len(texts))
        whole = labels.together([fit_line(text, share, 27).text for text in texts])
    surface.paragraph(whole, box, size, BLUE.dark, smallest=27, align="left")


def title_height(messages: tuple[str, ...], width: int, most: int) -> int:
    """Returns the height that the messages need in the smallest font size, up to `most`."""
    lines = fit_lines(labels.together(_printable(messages)), width, most, 27, 27)
    return ceil(len(lines) * 27 * LEADING)


def _printable(messages: tuple[str, ...]) -> list[str]:
    return [drawable_text.phrase(message) or labels.see_post() for message in messages]


def verdict(surface: Surface, right_middle: Point, round_: RoundStory, size: int = 30) -> Box:
    """A badge with the round's outcome and the senders' points."""
    received = round_.outcome is Outcome.RECEIVED
    missed = round_.outcome is Outcome.MISSED and not round_.cut_short
    hue = GREEN if received else ORANGE if missed else GREY
    mark = "tick" if received else "door" if round_.cut_short else "cross"
    line = fit_line(labels.outcome(round_), 400, size, 30)
    half = size // 2 + 11
    box = Box(right_middle[0] - line.width - 76, right_middle[1] - half, line.width + 76, 2 * half)
    surface.outlined(box, half, hue.pale, hue.main)
    surface.place(icon(mark, 36, hue.main), (box.x + 27, box.cy))
    surface.write(line, (box.x + 54, box.cy), hue.dark)
    return box


def noise_medal(surface: Surface, centre: Point, radius: int, noise: Noise | None) -> None:
    hue = ORANGE if noise else GREY
    surface.disc(centre, radius, hue.main)
    surface.disc(centre, radius - 4, hue.pale)
    surface.place(noise_icon(noise, radius * 13 // 10), centre)


def tab(surface: Surface, left_middle: Point, text: str, colour: str) -> None:
    """A label that sits on the edge of a panel."""
    line = fit_line(text, 600, 30)
    box = Box(left_middle[0], left_middle[1] - 22, line.width + 48, 44)
    surface.outlined(box, 22, colour, INK)
    surface.write(line, box.centre, INK, "centre")


def notice(surface: Surface, box: Box, text: str) -> None:
    surface.rounded(box, 18, MANILA)
    surface.paragraph(text, box.inset(8), 30, PENCIL, bold=False)


def _thumbnail(picture: bytes, side: int) -> Image.Image:
    with Image.open(BytesIO(picture)) as image:
        # A JPEG decodes much faster at half or quarter size, and stretching it slightly does not show.
        image.draft(None, (side * 9 // 10, side * 9 // 10))
        # A wide picture has the first sketch on its left, and that is already shown with round 1.
        square = (max(0, image.width - image.height), 0, image.width, image.height)
        if image.mode == "P" and image.height > side:
            # Shrinking before converting to RGB is quickest. This many samples still catch a thin line.
            samples = max(2, image.height // (3 * side))
            picked = image.resize((side * samples, side * samples), Image.Resampling.NEAREST, square)
            return picked.convert("RGB").reduce(samples)
        opened = image if image.mode in ("L", "RGB") else image.convert("RGB")
        return pixels.scaled(opened, (side, side), square, Image.Resampling.HAMMING)
