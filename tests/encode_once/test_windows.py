import json
import random

import numpy as np
import pytest

from mdp_cli.encode_once.blocks import Layout, plan_blocks
from mdp_cli.encode_once.pieces import STAND_IN
from mdp_cli.encode_once.windows import Feature, WindowMaker
from mdp_cli.units import find_units
from tests.support import messy_text


@pytest.fixture(scope="module")
def vocabulary(tokenizer):
    return [piece for piece, _ in json.loads(tokenizer.description)["model"]["vocab"]]


def test_windows_hold_each_unit_once_at_its_own_piece(tokenizer, vocabulary):
    rng = random.Random(2)
    for _ in range(150):
        size = rng.choice([8, 24, 160])
        units = find_units(messy_text(rng, 200), rng.choice(["en", "zh"]))
        covered = []
        for window in WindowMaker(tokenizer, size).windows(units):
            assert len(window.pieces) <= size
            assert (window.pieces[0], window.pieces[-1]) == (tokenizer.opening, tokenizer.closing)
            assert tokenizer.closing not in window.pieces[:-1]
            for unit, features in enumerate(window.features, window.first):
                piece = vocabulary[window.pieces[features[Feature.FIRST_PIECE]]]
                assert piece == STAND_IN or units.spelling[units.spelled[unit, 0]] in piece
                covered.append(unit)
        assert covered == list(range(len(units)))


def test_characters_know_their_place_in_a_shared_piece(tokenizer, vocabulary):
    [window] = WindowMaker(tokenizer, 160).windows(find_units("龙表示。", "zh"))
    first, second = window.features[1:3]
    assert vocabulary[window.pieces[first[Feature.FIRST_PIECE]]] == "表示"
    assert (first[Feature.PLACE], second[Feature.PLACE]) == (2, 1)
    assert vocabulary[second[Feature.CHARACTER]] == "示"


def test_windows_end_with_sentences(tokenizer):
    units = find_units("The old bridge fell on Monday. " * 50, "en")
    windows = list(WindowMaker(tokenizer, 40).windows(units))
    assert len(windows) > 1
    assert np.all([units.starts_sentence(window.first) for window in windows])


def test_blocks_are_bounded_and_give_every_unit_its_context():
    rng = random.Random(3)
    for _ in range(100):
        layout = Layout(block=rng.randint(31, 80), look_back=20, look_ahead=10)
        units = find_units(messy_text(rng, 400), "en")
        blocks = list(plan_blocks(units, layout))
        assert [unit for block in blocks for unit in block.core] == list(range(len(units)))
        for block in blocks:
            assert block.stop - block.first <= layout.block
            assert block.first <= max(0, block.core.start - layout.look_back)
            assert block.stop >= min(len(units), block.core.stop + layout.look_ahead)
