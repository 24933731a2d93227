import json

import pytest

from bot.art.noise.effects import EFFECTS
from bot.computer import model, readiness
from bot.computer import vectors as module
from bot.computer.vectors import BACKDROPS, LEARNT, SHIPPED, VectorFile, Vectors, name_of
from bot.decks.packs import built_in_packs, translated_codes

ONE, TWO = bytes([1]) * model.WIDTH, bytes([2]) * model.WIDTH


def test_the_shipped_vectors_match_the_packs():
    shelf = VectorFile(SHIPPED)
    shelf.refresh()
    packs = (pack for code in (None, *translated_codes()) for pack in built_in_packs(code).values())
    names = {name_of(card.key) for pack in packs for card in pack}
    assert set(shelf.places) == names, "Run `python -m bot.computer.shipped`."


def test_each_noise_has_a_backdrop():
    shape = f"({1 + len(EFFECTS)}, 2, {model.WIDTH})".encode()
    assert shape in BACKDROPS.read_bytes()[:128], "Run `python -m bot.computer.shipped --backdrops`."


def test_a_learnt_card_is_found_by_another_reader_in_any_case(tmp_path):
    reader = Vectors(tmp_path)
    assert reader.get(["Our Mascot"]) == {}
    Vectors(tmp_path).add("our mascot", ONE)
    assert reader.get(["Our Mascot", "not learnt"]) == {"Our Mascot": ONE}


@pytest.mark.parametrize("damage", [lambda data: data[:-300], lambda data: data[:-300] + bytes(300)])
def test_a_write_that_was_cut_short_loses_only_its_own_card(tmp_path, damage):
    vectors, path = Vectors(tmp_path), tmp_path / LEARNT
    vectors.add("card 1", ONE)
    vectors.add("card 2", ONE)
    path.write_bytes(damage(path.read_bytes()))
    assert vectors.unknown(["card 1", "card 2"]) == {"card 2"}
    vectors.add("card 2", TWO)
    assert vectors.get(["card 1", "card 2"]) == {"card 1": ONE, "card 2": TWO}


def test_cards_are_learnt_again_if_the_file_is_deleted(tmp_path):
    vectors = Vectors(tmp_path)
    vectors.add("card 1", ONE)
    assert not vectors.unknown(["card 1"])
    (tmp_path / LEARNT).unlink()
    assert vectors.unknown(["card 1"]) == {"card 1"}


def test_a_vector_from_other_prompts_is_not_used(tmp_path, monkeypatch):
    Vectors(tmp_path).add("card 1", ONE)
    monkeypatch.setattr(module, "PROMPTS", ("a painting of {}",))
    assert Vectors(tmp_path).unknown(["card 1"]) == {"card 1"}


def test_a_folder_is_built_only_if_it_is_whole_and_of_this_edition(tmp_path):
    def built(edition):
        (tmp_path / model.MANIFEST).write_text(json.dumps({"edition": edition, "sizes": sizes}))
        return readiness.is_built(tmp_path)

    sizes = dict.fromkeys((model.VISION, model.TEXT, model.TOKENS), 2)
    for name in sizes:
        (tmp_path / name).write_bytes(b"12")
    assert not readiness.is_built(tmp_path)
    assert built(model.EDITION)
    assert not built(model.EDITION - 1)
    (tmp_path / model.TEXT).write_bytes(b"1")
    assert not built(model.EDITION)
