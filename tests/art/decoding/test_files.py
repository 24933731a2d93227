"""Which files are taken, and which are refused."""

import struct
import warnings
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from bot.art.decoding import reader
from bot.art.intake.prepare import MAX_UPLOAD_BYTES, UnusableSketch, check_size, prepare_sketch
from tests.art.uploads import at, difference, heic, house, near, patched, raw_png, saved

WHITE = (255, 255, 255)
HOUSE = house((256, 256))


def animated(kind):
    return saved(HOUSE, kind, save_all=True, append_images=[Image.new("RGB", HOUSE.size, "blue")])


FILES = {
    "png": lambda: saved(HOUSE),
    "palette png": lambda: saved(HOUSE.quantize(4)),
    "opaque rgba png": lambda: saved(HOUSE.convert("RGBA")),
    "animated png": lambda: animated("PNG"),
    "jpeg": lambda: saved(HOUSE, "JPEG"),
    "progressive jpeg": lambda: saved(HOUSE, "JPEG", progressive=True),
    "cmyk jpeg": lambda: saved(HOUSE.convert("CMYK"), "JPEG"),
    "jpeg with a second picture": lambda: animated("MPO"),
    "jpeg with a film after it": lambda: saved(HOUSE, "JPEG") + b"\0\0\0\x18ftypmp42" * 50,
    "jpeg with damaged exif": lambda: saved(HOUSE, "JPEG", exif=b"Exif\0\0nonsense"),
    "webp": lambda: saved(HOUSE, "WEBP"),
    "lossless webp": lambda: saved(HOUSE, "WEBP", lossless=True),
    "animated webp": lambda: animated("WEBP"),
    "animated gif": lambda: animated("GIF"),
    "bmp": lambda: saved(HOUSE, "BMP"),
    "avif": lambda: saved(HOUSE, "AVIF", speed=10),
    "heic": lambda: heic(HOUSE),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_sheet(kind):
    sheet = prepare_sketch(FILES[kind]())
    assert (sheet.mode, sheet.size) == ("RGB", (1024, 1024))
    assert difference(sheet, HOUSE.resize(sheet.size)) < 2.5


@pytest.mark.parametrize("mode", ["1", "L", "LA"])
def test_grey_pngs_are_read(mode):
    lines = house(door=None)
    assert difference(prepare_sketch(saved(lines.convert(mode))), lines.resize((1024, 1024))) < 1


def test_sixteen_bit_greys_are_scaled_and_not_clipped():
    row = struct.pack(">4H", 0, 0x4040, 0x8080, 0xFFFF)
    sheet = prepare_sketch(raw_png((4, 4), 16, 0, [row] * 4))
    assert near([at(sheet, x / 8, 0.5)[0] for x in (1, 3, 5, 7)], (0, 64, 128, 255), 1)


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "key"),
    [
        (2, 0, b"\x55\x00", b"\0\x01"),
        (4, 0, b"\x77\x77\0\0", b"\0\x07"),
        (8, 0, b"\x77" * 4 + b"\0" * 4, b"\0\x77"),
        (16, 0, b"\x77\x12" * 4 + b"\0\0" * 4, b"\x77\x12"),
        (8, 2, b"\x20\x40\x60" * 4 + b"\0" * 12, b"\0\x20\0\x40\0\x60"),
        (16, 2, b"\x20\x01\x40\x02\x60\x03" * 4 + b"\0" * 24, b"\x20\x01\x40\x02\x60\x03"),
    ],
)
def test_a_transparent_colour_comes_out_white_at_every_depth(depth, colour_type, row, key):
    sheet = prepare_sketch(raw_png((8, 8), depth, colour_type, [row] * 8, key))
    assert (at(sheet, 0.1, 0.5), at(sheet, 0.9, 0.5)) == (WHITE, (0, 0, 0))


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP", "AVIF", "HEIC"])
def test_transparency_comes_out_white(kind):
    layer = house((256, 256), "#0000", mode="RGBA")
    sheet = prepare_sketch(heic(layer) if kind == "HEIC" else saved(layer, kind))
    assert at(sheet, 0.05, 0.05) == WHITE
    assert near(at(sheet, 0.4, 0.7), (220, 30, 30))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = house((120, 80), pen=2)
    stored.info["exif"] = exif.tobytes()
    data = (
        heic(stored, exif=exif.tobytes())
        if kind == "HEIC"
        else saved(stored, kind, exif=exif.tobytes(), quality=95, speed=10)
    )
    assert difference(prepare_sketch(data), prepare_sketch(saved(ImageOps.exif_transpose(stored)))) < 2


def test_no_metadata_is_kept():
    exif = Image.Exif()
    exif[0x013B] = "A. Player"
    sheet = prepare_sketch(
        saved(house((1024, 1024)), "JPEG", exif=exif, comment="home", icc_profile=b"x" * 200)
    )
    assert not sheet.info
    assert not sheet.getexif()


@pytest.mark.parametrize("size", [(3001, 1499), (200, 100), (5000, 3)])
def test_a_wide_picture_is_fitted_whole_on_white(size):
    picture = Image.new("RGB", size, "#003080")
    picture.paste("#ff0000", (0, 0, size[0] // 20, size[1]))
    sheet = prepare_sketch(saved(picture, compress_level=1))
    assert at(sheet, 0.5, 0.24) == at(sheet, 0.5, 0.76) == WHITE
    assert (sheet.getpixel((0, 511)), sheet.getpixel((1023, 511))) == ((255, 0, 0), (0, 48, 128))


@pytest.mark.parametrize(
    "data",
    [b"", b"a cat", b"%PDF-1.7", b"<svg/>", b"\0\0\0\x18ftypmp42", saved(HOUSE, "TIFF"), saved(HOUSE, "EPS")],
    ids=lambda data: repr(data[:8]),
)
def test_any_other_file_is_refused(data):
    with pytest.raises(UnusableSketch, match="not a picture"):
        prepare_sketch(data)


@pytest.mark.parametrize("kind", ["png", "jpeg", "progressive jpeg", "webp", "bmp", "avif", "heic"])
@pytest.mark.parametrize("part", [0.05, 0.6])
def test_a_file_that_was_cut_short_is_refused(kind, part):
    data = FILES[kind]()
    with pytest.raises(UnusableSketch, match="damaged"):
        prepare_sketch(data[: int(len(data) * part)])


TINY = [saved(house((48, 48), pen=2), kind) for kind in ("PNG", "JPEG", "GIF", "WEBP", "BMP")]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.sampled_from(TINY), st.dictionaries(st.integers(0, 200), st.integers(0, 255), max_size=3))
def test_a_damaged_file_is_read_or_refused_and_never_a_bug(sound, damage):
    data = bytearray(sound)
    for place, value in damage.items():
        data[place % len(data)] = value
    with suppress(UnusableSketch):
        assert prepare_sketch(bytes(data)).size == (1024, 1024)


def test_without_the_extra_a_heic_gets_advice(monkeypatch):
    monkeypatch.setattr(reader, "_formats", list)
    with pytest.raises(UnusableSketch, match=r"HEIC.*JPEG"):
        reader.read(heic(HOUSE), 1024)


def test_an_oversized_file_is_refused_alike_before_and_after_its_download():
    check_size(MAX_UPLOAD_BYTES)
    with pytest.raises(UnusableSketch, match="25 MB") as before:
        check_size(MAX_UPLOAD_BYTES + 1)
    with pytest.raises(UnusableSketch) as after:
        prepare_sketch(saved(HOUSE).ljust(MAX_UPLOAD_BYTES + 1))
    assert str(before.value) == str(after.value)


def jpeg_claiming(width, height, *, progressive=False):
    data = saved(HOUSE, "JPEG", progressive=progressive)
    frame = data.index(b"\xff\xc2" if progressive else b"\xff\xc0")
    return patched(data, frame + 5, struct.pack(">HH", height, width))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (raw_png((5001, 5000), 8, 2, []), "25 megapixels"),
        (raw_png((90_000, 90_000), 8, 2, []), "25 megapixels"),
        (raw_png((1, 20_000_000), 8, 2, []), "too long"),
        (patched(saved(HOUSE, "GIF"), 6, struct.pack("<HH", 60_000, 60_000)), "25 megapixels"),
        (patched(saved(HOUSE, "BMP"), 18, struct.pack("<II", 6000, 5000)), "25 megapixels"),
        (patched(saved(HOUSE, "WEBP"), 26, struct.pack("<HH", 8000, 6250)), "25 megapixels"),
        (jpeg_claiming(6000, 5000, progressive=True), "25 megapixels"),
        (jpeg_claiming(11_001, 10_000), "110 megapixels"),
    ],
    ids=["png", "vast png", "thin png", "gif", "bmp", "webp", "progressive", "baseline"],
)
def test_too_many_pixels_are_refused_from_the_header_alone(data, reason):
    with pytest.raises(UnusableSketch, match=reason):
        prepare_sketch(data)


def test_a_108_megapixel_jpeg_is_taken_without_a_warning_or_lifting_pillows_guard():
    data = saved(house((12_000, 9_000), mode="L", pen=100), "JPEG")
    with warnings.catch_warnings(action="error"):
        assert at(prepare_sketch(data), 0.25, 0.6)[0] < 20
    assert Image.MAX_IMAGE_PIXELS < 12_000 * 9_000
