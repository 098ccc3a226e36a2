import random

import numpy as np
import pytest

from mdp_cli.connectives.features import WordTokenizer, joined
from mdp_cli.connectives.patterns import apart, covered, find_candidates, lower_words, pattern_at
from mdp_cli.errors import InputError
from mdp_cli.units import find_units
from mdp_training.connectives.marks import mark_units
from mdp_training.connectives.patterns import learn_modified, learn_patterns
from mdp_training.connectives.vectors import read_vectors
from tests.connectives.support import DOCUMENTS, bracketed


def marked(*texts):
    return [mark_units(bracketed(text)) for text in texts]


def test_patterns_are_learned_from_the_labels():
    patterns = learn_patterns(list(map(mark_units, DOCUMENTS)))
    assert patterns == ["after", "and", "if", "if … then", "since", "因 为 … 所 以"]


@pytest.mark.parametrize(
    ("written", "head"),
    [
        ("[at least when]", "when"),
        ("[Usually when]", "when"),
        ("[only two days after]", "after"),
        ("[not because]", "because"),
        ("[even if] so, {then}", "if … then"),
        ("[as soon as]", "as soon as"),
        ("[not only] so, {but}", "not only … but"),
        ("[not only]", "not only"),
        ("[only] so, {then}", "only … then"),
        ("[finally]", "finally"),
        ("[正是因为]", "因 为"),
    ],
)
def test_modifiers_are_normalized_to_the_head(written, head):
    assert learn_patterns(marked(f"It fell {written} we came.")) == [head]


def test_a_slip_of_the_labeller_makes_no_pattern():
    assert learn_patterns(marked("[The] end [so] far. " + "The end. " * 200)) == ["so"]


def test_a_modifier_is_reported_only_if_it_is_mostly_labelled():
    texts = ["Go [even if] it is.", "Go [just as] it is.", *["Go just [as] it is."] * 2]
    assert learn_modified(marked(*texts)) == ["even if"]


def test_candidates_overlap_but_stay_in_a_sentence():
    units = find_units("If so, then go, then rest. If not, stay. Then stop.", "en")
    found = find_candidates(units, ["if", "if … then", "stay . then"])
    assert [parts for parts, _ in found] == [((0, 1),), ((0, 1), (3, 4)), ((9, 10),)]


def test_chosen_candidates_hold_their_patterns_and_never_overlap():
    rng = random.Random(6)
    patterns, modified = ["a", "a b", "b … c", "c … a … a"], ["d a", "c d a", "d b … c"]
    for _ in range(200):
        units = find_units(" ".join(rng.choices("AabcdD.", k=rng.randint(0, 30))), "en")
        words, found = lower_words(units), find_candidates(units, patterns)
        assert all(pattern_at(words, parts) == pattern for parts, pattern in found)
        assert sum(pattern == "a" for _, pattern in found) == words.count("a")
        ranked = [parts for parts, _ in rng.sample(found, len(found))]
        chosen = [parts for _, parts in apart(units, ranked, modified)]
        taken = [unit for parts in chosen for unit in covered(parts)]
        assert len(taken) == len(set(taken))
        assert all(pattern_at(words, parts) in patterns + modified for parts in chosen)
        assert all(set(covered(parts)) & set(taken) for parts in ranked)


@pytest.mark.parametrize(("context", "row"), [(0, [3.5]), (1, [1, 3.5, 6]), (2, [0, 1, 3.5, 6, 0])])
def test_the_input_is_the_mean_between_its_context(context, row):
    words = np.arange(1, 7, dtype=np.float32)[:, None]
    assert joined(words, ((1, 2), (4, 5)), context).tolist() == row


def looked_up(path, text, most=0):
    table, description = read_vectors(str(path), most)
    pieces = WordTokenizer(description).encode(find_units(text, "en"))
    return table[pieces.ids].tolist()


def test_glove_is_read_in_lower_case(tmp_path):
    (tmp_path / "v").write_text("so 1 0\n, 0 1\n. . . 9 9\nnot 2 5\nso 7 7\n")
    assert looked_up(tmp_path / "v", "So, do n't") == [[1, 0], [0, 1], [1, 2], [2, 5]]


def test_fasttext_has_a_header_and_keeps_case(tmp_path):
    (tmp_path / "v").write_bytes(b"4 2\r\nSo 1 0 \r\n\xff 5 5 \r\nso 3 2 \r\nrare 9 9 \r\n")
    assert looked_up(tmp_path / "v", "So so rare", most=2) == [[1, 0], [3, 2], [2, 1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it holds no word vectors"),
        ("so\n", "line 1: not a word and its vector"),
        ("so 1 2\nas 1\n", "line 2: not a word and its vector"),
        ("so 1 2\nas 1 nan\n", "line 2: not a word and its vector"),
        ("Just some prose.\n", "line 1: not a word and its vector"),
    ],
)
def test_bad_vectors_are_named(tmp_path, content, cause):
    (tmp_path / "v.txt").write_text(content)
    with pytest.raises(InputError, match=rf"v\.txt: {cause}"):
        read_vectors(str(tmp_path / "v.txt"))
