import gzip
import io
import json
import shutil

import pytest

from mdp_cli import InputError
from mdp_cli.errors import ignore
from mdp_cli.writers import write_documents
from mdp_training.corpus import read_corpus
from tests.support import LABELLED, ROOT, claims, labelled

CORPUS = read_corpus([LABELLED])
GOOD = labelled("He left. Go.", ("e1", "left", "AUTHOR", "pos")).to_dict()
EDGES = "filename:<doc id=a>:SNT_LIST\nHe left .\nEDGE_LIST\n"


def written(output_format):
    stream = io.StringIO()
    write_documents(CORPUS, output_format, stream, ignore)
    return stream.getvalue()


@pytest.mark.parametrize("output_format", ["json", "edges", "conll"])
@pytest.mark.parametrize("encode", [str.encode, lambda text: gzip.compress(text.encode("utf-16"))])
def test_formats_are_told_by_content(tmp_path, output_format, encode):
    (tmp_path / "train.txt").write_bytes(encode("\n" + written(output_format)))
    documents = read_corpus([tmp_path / "train.txt"])
    assert list(map(claims, documents)) == list(map(claims, CORPUS))
    assert [document.lang for document in documents] == [document.lang for document in CORPUS]


def test_a_folder_may_mix_formats_and_says_what_it_skips(tmp_path, capsys):
    (tmp_path / "1.txt").write_text(written("edges"), encoding="utf-8")
    (tmp_path / "README.md").write_text("# Notes\n\n[A link](elsewhere)\n")
    shutil.copy(ROOT / "tests/data/flood.umr", tmp_path)
    assert [document.id for document in read_corpus([tmp_path])] == [
        *(document.id for document in CORPUS),
        "flood",
    ]
    skipped, counted = capsys.readouterr().err.splitlines()
    assert "README.md: skipped" in skipped
    assert "flood.umr: of 11 modal nodes" in counted


def after_a_good_line(**fields):
    return f"{json.dumps(GOOD)}\n\n{json.dumps(GOOD | fields)}\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (after_a_good_line(sentences=[]), ":3: document a: it has no sentences"),
        (after_a_good_line(sentences=[[9, 12]]), ":3: document a: node e1 is outside every"),
        (after_a_good_line(sentences=[[0, 8]], tokens=[[9, 11]]), ":3: document a: token span"),
        (after_a_good_line(nodes=[GOOD["nodes"][0] | {"strength": "sure"}]), ":3: node e1: unk"),
        ('{"id": "a", "lang": "en", "text": "", "sentences": []}', ":1: the field 'nodes' is miss"),
        (f"oops\n{json.dumps(GOOD)}", ":1: not valid JSON"),
        (f"{EDGES}0_1_1\tEvent\t-3_-3_-3\tsure\n", ":4: unknown label 'sure'"),
        (f"{EDGES}0_1_1\tEvent\t-3_-3_-3\tpos\n\n{EDGES}", ":6: document a has no labels"),
        ("filename:<doc id=a\nEDGE_LIST\n0_1_1\tEvent\t-3_-3_-3\tpos\n", ":1: it has edges but no"),
        ("1\tHe\n2\tleft\n", ":1: document .* has no labels"),
        ("He left.\n", ": it is not JSON, edges, CoNLL-U, UMR, PDTB, CoNLL-2016 or DISRPT"),
    ],
)
def test_what_cannot_be_learned_from_is_refused_by_line(tmp_path, content, message):
    (tmp_path / "a.txt").write_text(content)
    with pytest.raises(InputError, match=rf"a\.txt{message}"):
        read_corpus([tmp_path / "a.txt"])
