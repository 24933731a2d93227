"""Whatever else a file holds, its picture is read, or it is refused at a limit."""

import struct
import zlib
from contextlib import closing
from functools import partial

import pytest
from PIL import Image

from bot.art.decoding import isolation
from bot.art.decoding.decode import decode
from bot.art.decoding.isolation import LIMITS
from bot.art.decoding.reader import Heavy, unless_heavy
from bot.art.intake import UnusableSketch, prepare_sketch
from bot.art.workers.worker import Limits, Worker
from tests.art.decoding.costly_files import COSTLY, HOUSE, TAKEN, overlapping_exif, png_with, repeated_scans
from tests.art.uploads import chunk, difference, heic, house, patched, saved

TURNED = HOUSE.transpose(Image.Transpose.ROTATE_270)
XMP = b'<rdf:Description tiff:Orientation="6"/>'


@pytest.mark.parametrize("kind", TAKEN)
def test_a_sound_picture_is_taken_whatever_else_its_file_holds(kind):
    assert difference(decode(TAKEN[kind](), 1024), HOUSE) < 2.5


def hexadecimal_exif():
    return b"\nexif\n 32\n" + overlapping_exif(0).hex("\n", 36).encode()


@pytest.mark.parametrize(
    "data",
    [
        saved(HOUSE, "JPEG", xmp=XMP),
        saved(HOUSE, "WEBP", xmp=XMP),
        png_with(chunk(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + XMP)),
        png_with(chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(XMP.ljust(3_000_000)))),
        png_with(chunk(b"zTXt", b"Raw profile type exif\0\0" + zlib.compress(hexadecimal_exif()))),
        png_with(chunk(b"eXIf", overlapping_exif(0)[6:]), late=True),
    ],
    ids=["jpeg xmp", "webp xmp", "png xmp", "large png xmp", "png text", "late png exif"],
)
def test_a_turn_is_found_wherever_editors_put_it(data):
    assert difference(decode(data, 1024), TURNED) < 2.5


def test_a_vast_avif_is_refused_from_its_header():
    data = saved(HOUSE, "AVIF", speed=10)
    with pytest.raises(UnusableSketch, match="25 megapixels"):
        prepare_sketch(patched(data, data.index(b"ispe") + 8, struct.pack(">II", 8064, 6048)))


@pytest.mark.parametrize(("limits", "reason"), [(Limits(0.2, 280), "seconds"), (Limits(30, 45), "memory")])
def test_a_decode_that_passes_a_limit_is_stopped_and_refused(monkeypatch, limits, reason):
    endless = repeated_scans(100_000, Image.new("L", (4000, 4000)))  # It cannot end before it is noticed.
    decode(saved(HOUSE), 1024)  # The lasting worker starts with the real limits.
    monkeypatch.setattr(isolation, "LIMITS", limits)
    with pytest.raises(UnusableSketch, match=f"{reason}.*screenshot"):
        prepare_sketch(endless)


def test_a_heavy_file_is_noticed_without_killing_the_worker_and_an_ordinary_one_is_read():
    large = house((2500, 2000), mode="L")
    heavy = [saved(large), saved(large, "JPEG", progressive=True)]
    heavy += [COSTLY[name]() for name in ("jpeg of 100,000 scans", "png of private chunks")]
    with closing(Worker(LIMITS)) as worker:
        for data in heavy:
            with pytest.raises(Heavy):
                worker.run(partial(unless_heavy, partial(decode, data, 1024)))
        for data in (saved(large, "JPEG"), saved(house((1170, 2532))), heic(HOUSE)):
            assert worker.run(partial(unless_heavy, partial(decode, data, 1024))).mode == "RGB"
