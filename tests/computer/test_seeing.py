"""The real model in its real process."""

import os
import shutil
import subprocess
import sys
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from bot.art.sketch import blank_sheet, draw_sketch, make_sketch
from bot.computer import doodles
from bot.computer.eyes import Blind, Eyes, Sight
from bot.computer.protocol import Look
from bot.computer.vectors import LEARNT, Vectors
from tests.benchmarks.doodles import candidates

CARDS = candidates(1)


@pytest.fixture
async def eyes(model_folder):
    eyes = Eyes(model_folder, patience=120)
    yield eyes
    await eyes.close()


def received(key, noise=None):
    return draw_sketch(doodles.sketch(key, 0), noise=noise, seed=0).received


async def test_doodles_are_known_with_and_without_noise(eyes):
    for key, noise in ("pizza", None), ("cat", "keyhole"), ("banana", "jigsaw"), ("apple", "blinds"):
        (guesses,) = await eyes.look(Sight(received(key, noise), (CARDS,), noise), best=3)
        assert key in guesses
        assert noise not in guesses


async def test_the_same_picture_gets_the_same_guesses_in_whatever_order_the_cards_come(eyes):
    picture = received("cat", "static")
    first = await eyes.look(Sight(picture, (CARDS,), "static"))
    await eyes.look(Sight(received("pizza"), (CARDS,), None))
    assert await eyes.look(Sight(picture, (CARDS[::-1],), "static")) == first
    assert len(first[0]) == 10


async def test_two_messages_are_found_in_a_layer_and_side_by_side(eyes):
    first, photo = received("cat"), BytesIO()
    Image.open(BytesIO(received("pizza"))).convert("RGB").save(photo, "JPEG")
    for make, addition in (draw_sketch, doodles.layer("pizza", 0, first)), (make_sketch, photo.getvalue()):
        picture = make(addition, noise=None, seed=0, first=first).received
        older, newer = await eyes.look(Sight(picture, (CARDS, CARDS), None), best=5)
        assert {"cat", "pizza"} <= {*older, *newer}
        assert len({*older, *newer}) == 10


async def test_odd_sights_leave_the_process_running(eyes):
    assert await eyes.look(Sight(blank_sheet(), (("cat", "cat", "not learnt"), ()), None)) == (("cat",), ())
    pid = eyes.pid
    for broken in b"", b"words", received("cat")[:900]:
        with pytest.raises(Blind, match="cannot be read"):
            await eyes.look(Sight(broken, (CARDS,), None))
    assert await eyes.look(Sight(blank_sheet(), ((),), None)) == ((),)
    assert eyes.pid == pid


async def test_a_servers_own_cards_are_learnt_and_kept(model_folder, tmp_path):
    def link(source, target):
        try:
            os.link(source, target)
        except OSError:
            shutil.copyfile(source, target)

    folder = shutil.copytree(
        model_folder, tmp_path / "é model", copy_function=link, ignore=shutil.ignore_patterns(LEARNT)
    )
    deck = ("Ginger Kitten!", "pizza margherita", "{a} café 🙂", "very " * 80)
    eyes = Eyes(folder, patience=120)
    try:
        await eyes.learn(deck)
        for key, card in zip(("cat", "pizza"), deck, strict=False):
            assert await eyes.look(Sight(received(key), (deck,), None), best=1) == ((card,),)
    finally:
        await eyes.close()
    assert not await Eyes(folder).unknown(deck)


def test_the_shipped_vectors_are_what_the_model_makes(model_folder):
    import numpy as np

    from bot.computer.guesser import Guesser, unit

    guesser = Guesser(model_folder)
    for key, shipped in Vectors(model_folder).get(["ant", "angry teapot"]).items():
        made, kept = (unit(np.frombuffer(vector, np.int8)) for vector in (guesser.vector(key), shipped))
        assert made @ kept > 0.998


def test_the_process_ends_when_its_parent_is_gone_even_in_the_middle_of_a_request(model_folder):
    request = msgspec.json.encode(Look(b"", ((),), None, 1))
    command = [sys.executable, "-m", "bot.computer.worker", model_folder]
    ended = subprocess.run(command, input=request + b"\n" + request[:9], capture_output=True, check=True)
    assert len(ended.stdout.splitlines()) == 1
    assert not ended.stderr
