import random

import numpy as np

from mdp_cli.network import Network
from mdp_cli.paper.layouts import PrimingLayout
from mdp_cli.paper.pieces import Pieces
from mdp_cli.paper.prompts import MARKERS, Primer
from mdp_cli.paper.ranking import half_overlapping
from mdp_cli.paper.segments import cut, encoder_inputs, read_segments
from mdp_cli.units import find_units
from tests.support import messy_text


def test_units_get_the_pieces_of_running_text(backend, unit_tokenizer):
    text = " Police said (reportedly), the driver fled."
    pieces = unit_tokenizer.encode(find_units(text, "en"))
    assert pieces.ids.tolist() == backend.encode(text, add_special_tokens=False).ids


def test_every_unit_has_a_piece_and_no_text_spells_a_special_one(unit_tokenizer):
    rng = random.Random(0)
    special = {unit_tokenizer.opening, unit_tokenizer.closing, *unit_tokenizer.markers(*MARKERS)}
    for _ in range(100):
        units = find_units(messy_text(rng) + " <AUTHOR> [SEP]", rng.choice(["en", "zh"]))
        pieces = unit_tokenizer.encode(units)
        assert len(pieces.starts) == len(units) + 1
        assert np.diff(pieces.starts).min() > 0
        assert special.isdisjoint(pieces.ids.tolist())


def test_segments_start_a_stride_apart(unit_tokenizer):
    segments = cut(unit_tokenizer, np.arange(500), 384, 64, prompt=[7] * 30)
    assert [(each.covers.start, len(each)) for each in segments] == [
        (0, 384),
        (64, 384),
        (128, 384),
        (192, 341),
    ]


def test_ranking_segments_overlap_by_half(unit_tokenizer):
    first, second = half_overlapping(unit_tokenizer, Pieces(np.arange(500), np.arange(501)), 384)
    assert (len(first), first.covers.stop - second.covers.start) == (384, 192)


def test_reading_segments_averages_and_loses_no_piece(unit_tokenizer):
    class Echo(Network):
        def run(self, graph, input_ids, **_):
            return [input_ids[..., None].astype(np.float32)]

    rng = random.Random(1)
    for _ in range(100):
        run = np.arange(rng.randint(1, 200))
        segments = cut(unit_tokenizer, run, 24, rng.randint(1, 40), [7] * rng.randint(0, 12))
        assert max(map(len, segments)) <= 24
        np.testing.assert_allclose(read_segments(Echo(), "any", segments)[0][:, 0], run, rtol=1e-5)


def test_the_context_is_the_window_of_sentences(unit_tokenizer):
    units = find_units("It fell. " * 9, "en")

    def sentences(before, after):
        primed = Primer(units, unit_tokenizer, PrimingLayout(384, before, after, 64)).prime(
            (13, 14)
        )
        return set(units.sentence_ids[primed.context].tolist())

    assert sentences(1, 2) == {3, 4, 5, 6}
    assert sentences("all", 0) == {0, 1, 2, 3, 4}
    assert sentences(0, "all") == {4, 5, 6, 7, 8}


def test_an_endless_sentence_keeps_its_event_marked_and_its_work_bounded(unit_tokenizer):
    units = find_units("the " * 3000, "en")
    primer = Primer(units, unit_tokenizer, PrimingLayout(32, 1, 1, 16))
    for event in [(0, 1), (1500, 1501), (2999, 3000), (100, 900)]:
        primed = primer.prime(event)
        assert event[0] in primed.context
        assert len(primed.segments) < 12
        for ids in encoder_inputs(primed.segments)["input_ids"].tolist():
            assert len(ids) <= 32
            assert set(unit_tokenizer.markers("<EVENT>", "</EVENT>")) <= set(ids)
