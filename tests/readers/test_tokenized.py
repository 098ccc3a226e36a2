"""CoNLL-U and edges, in and out."""

import random
import unicodedata
from dataclasses import replace

import conllu
import jieba
import pytest

from mdp_cli.readers.raw import RawDocument
from tests.support import DENIAL, example, labelled, messy_text, read, written

SHARED_TOKEN = labelled(
    "他说司机逃跑",
    ("c1", "他", "AUTHOR", "pos"),
    ("e1", "说", "AUTHOR", "pos"),
    ("e2", "逃跑", "c1", "prtneg"),
    lang="zh",
    tokens=[(0, 2), (2, 4), (4, 6)],
)


@pytest.fixture(scope="module")
def documents(parser):
    rng = random.Random(7)
    texts = [example("en"), example("zh"), *(messy_text(rng, 100) for _ in range(30))]
    return [document for document in parser.pipe(texts) if document.nodes]


def shape(document):
    """The tree without offsets, which a tokenized format need not keep."""
    return [(node.id, node.parent, node.strength) for node in document.nodes]


def forms(document):
    return [document.text[start:end] for start, end in document.tokens]


@pytest.mark.parametrize("name", ["conll", "edges"])
def test_any_tree_reads_back(tmp_path, documents, name):
    output = written(name, *documents)
    again = read(tmp_path / f"a.{name}", output)
    assert list(map(shape, again)) == list(map(shape, documents))
    assert [document.id for document in again] == [document.id for document in documents]
    for found, wanted in zip(again[:2], documents, strict=False):
        assert [node.text for node in found.nodes] == [node.text for node in wanted.nodes]
        assert written(name, found) == written(name, wanted)


def test_conll_keeps_the_text_and_offsets(tmp_path, documents):
    for document in (*documents[:2], SHARED_TOKEN):
        [again] = read(tmp_path / "a.conllu", written("conll", document))
        assert replace(again, tokens=document.tokens) == document


def test_conll_loads_in_the_conllu_library(documents):
    output = written("conll", *documents)
    assert unicodedata.is_normalized("NFC", output)
    rows = [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]
    assert all(len(row) == 10 and all(row) for row in rows)
    marked = [t["misc"] for tokens in conllu.parse(output) for t in tokens if "Node" in t["misc"]]
    assert [(misc["Node"], misc["Parent"], misc["Strength"]) for misc in marked] == [
        edge for document in documents for edge in shape(document)
    ]


def test_a_chinese_node_is_one_token_and_given_tokens_are_kept():
    for document, expected in (
        (replace(SHARED_TOKEN, tokens=None), "他 说 司 机 逃跑"),
        (SHARED_TOKEN, "他说 司机 逃跑"),
    ):
        [sentence] = conllu.parse(written("conll", document))
        assert " ".join(token["form"] for token in sentence) == expected


def test_edges_names_the_node_that_it_has_no_place_for():
    warnings = []
    assert written("edges", SHARED_TOKEN, warn=warnings.append).splitlines() == [
        "filename:<doc id=a>:SNT_LIST",
        "他说 司机 逃跑",
        "EDGE_LIST",
        "-3_-3_-3\tConceiver\t-1_-1_-1\tDepend-on",
        "0_0_0\tConceiver\t-3_-3_-3\tpos",
        "0_2_2\tEvent\t0_0_0\tneg_prt",
        "",
    ]
    [warning] = warnings
    assert warning.startswith("a: 说 is left out: it shares the token 0_0_0 with 他")


@pytest.mark.parametrize("name", ["conll", "edges"])
def test_a_corrected_node_across_sentences_is_named(name):
    warnings = []
    written(name, replace(DENIAL, sentences=((0, 1), (1, 87))), warn=warnings.append)
    assert [warning.split()[1] for warning in warnings] == ["c1", "e2"]


def test_jiebas_words_lose_no_node(parser, tmp_path):
    plain = parser.parse(example("zh"))
    jieba.dt.tmp_dir = tmp_path
    tokens = [(start, end) for word, start, end in jieba.tokenize(plain.text) if word.strip()]
    assert shape(parser.parse(plain.text, tokens=tokens)) == shape(plain)


def test_a_treebank_gives_its_sentences_and_tokens(tmp_path):
    rows = [
        "1 He _",
        "2-3 didn't _",
        "2 did _",
        "3 n't _",
        "3.1 x _",
        "4 go SpaceAfter=No",
        "5 . _",
    ]
    table = ["\t".join([*row.split()[:2], *"_" * 7, row.split()[2]]) for row in rows]
    [document] = read(tmp_path / "a.conllu", "\r\n".join(["# c", *table, "", "1\tNew York", ""]))
    assert isinstance(document, RawDocument)
    assert (document.text, document.sentences) == ("He didn't go. New York", ((0, 13), (14, 22)))
    assert forms(document) == ["He", "didn't", "go", ".", "New York"]


EDGES = "filename:<doc id=a>:SNT_LIST\nHe left .\nShe wants to go\nEDGE_LIST\n"


def test_edges_without_a_tree_are_to_be_parsed(tmp_path):
    [document] = read(tmp_path / "a.edges", EDGES + "-3_-3_-3\tConceiver\t-1_-1_-1\tDepend-on\n")
    assert isinstance(document, RawDocument)
    assert (document.id, document.sentences) == ("a", ((0, 9), (10, 25)))


def test_an_event_may_be_a_parent(tmp_path):
    [document] = read(tmp_path / "a.edges", EDGES + "1_3_3 Event 1_1_1 pn\n1_1_1 Event -5_-5_-5 pp")
    assert shape(document) == [("e1", "NULL", "prt"), ("e2", "e1", "neut")]


@pytest.mark.parametrize(
    ("edge", "cause"),
    [
        ("0_1_1 Event -3_-3_-3 sure", ":5: unknown label 'sure'"),
        ("0_1_9 Event -3_-3_-3 pos", ":5: the node runs past"),
        ("7_1_1 Event -3_-3_-3 pos", ":5: the node is outside"),
        ("0_1_1 Event 0_0_0 pos", ":5: its parent 0_0_0 has no edge"),
        ("0_1_1 Event 0_1_1 pos", ":1: node e1 is its own ancestor"),
        ("0_1_1 Event", ":5: an edge is"),
    ],
)
def test_a_bad_edge_is_named_and_the_next_document_is_read(tmp_path, edge, cause):
    error, after = read(tmp_path / "a.edges", f"{EDGES}{edge}\n\n{EDGES}")
    assert f"a.edges{cause}" in str(error)
    assert after.id == "a"


def test_a_bad_conll_row_is_named_and_the_next_document_is_read(tmp_path):
    error, after = read(tmp_path / "a.conll", "# newdoc\nHe left\n\n# newdoc id = b\n1\tGo\n")
    assert "a.conll:2: not a CoNLL-U row" in str(error)
    assert (after.id, after.text) == ("b", "Go")
