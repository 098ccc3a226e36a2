"""The formats that hold a document a line."""

import gzip
import json
import random
import re
from itertools import pairwise
from typing import get_args

import pytest

from mdp_cli import Document, InputError
from mdp_cli.errors import ignore
from mdp_cli.readers.formats import InputFormat
from mdp_cli.readers.limits import TEXT_LIMIT
from mdp_cli.readers.raw import RawDocument
from mdp_cli.readers.source import _split
from tests.support import DENIAL, messy_text, read, written


def test_lines_are_named_by_number_and_blank_ones_skipped(tmp_path):
    documents = read(tmp_path / "a", "one\r\n\r\n two\rthree\u2028four\u2029five\n", "lines")
    assert [(document.id[-3:], document.text) for document in documents] == [
        ("a:1", "one"),
        ("a:3", " two"),
        ("a:4", "three"),
        ("a:5", "four"),
        ("a:6", "five"),
    ]


def test_lines_do_not_depend_on_how_the_text_arrives():
    rng, ends = random.Random(2), re.compile("\r\n?|\n")
    for _ in range(300):
        text = "".join(rng.choices("ab\r\n", k=30)) + "c"
        cuts = sorted({0, len(text), *rng.sample(range(len(text)), 8)})
        parts = [text[start:end] for start, end in pairwise(cuts)]
        expected = [line if len(line) <= 3 else None for line in ends.split(text)]
        assert list(_split(parts, ends, limit=3)) == expected


def test_jsonl_keeps_ids_and_other_fields(tmp_path):
    data = b'\xef\xbb\xbf{"id": 7.0, "text": "a", "lang": "zh", "n": NaN}\r\n\n{"text": "b"}'
    assert read(tmp_path / "a.JSONL.gz", gzip.compress(data)) == [
        RawDocument(7, "a", "zh", {"n": None}),
        RawDocument(f"{tmp_path / 'a.JSONL.gz'}:3", "b"),
    ]


def test_jsonl_carries_any_text(tmp_path):
    rng = random.Random(4)
    texts = [messy_text(rng) for _ in range(200)]
    lines = [json.dumps({"text": text}, ensure_ascii=rng.random() < 0.5) for text in texts]
    data = "\n".join(lines).encode(errors="backslashreplace")
    assert [document.text for document in read(tmp_path / "feed", data, "jsonl")] == texts


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": ', "not valid JSON"),
        (b"{", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"text": 5}', '"text" is missing'),
        (b'{"text": "a", "lang": "fr"}', '"lang" is "fr"'),
        (b'{"text": "a", "id": [1]}', '"id" is not'),
        (b'{"text": "caf\xe9"}', "not utf-8"),
        (b"\0\0\0\0\0", "binary"),
        (b'{"text": "' + b"a" * TEXT_LIMIT + b'"}', "limit of 20 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named_and_the_rest_are_read(tmp_path, line, cause):
    good = '{"text": "大桥封闭"}\n'.encode()
    before, error, after = read(tmp_path / "a.jsonl", good + line + b"\n" + good)
    assert "a.jsonl:2: " in str(error)
    assert cause in str(error)
    assert before.text == after.text == "大桥封闭"


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_saved_trees_open_as_an_editor_leaves_them(tmp_path, indent):
    record = DENIAL.to_dict()
    for data in (
        json.dumps([record] * 2, indent=indent),
        f"{json.dumps(record, indent=indent)}\n" * 2,
    ):
        assert read(tmp_path / "a.json", data, "parsed") == [DENIAL, DENIAL]


def test_what_comes_before_a_cut_in_gzip_data_is_kept(tmp_path):
    data = gzip.compress("".join(f"line {number}\n" for number in range(9000)).encode())
    *documents, error = read(tmp_path / "a.gz", data[:-100], "lines")
    assert [document.text for document in documents[:8000]] == [f"line {n}" for n in range(8000)]
    assert str(error).endswith("a.gz: the gzip data is cut off or damaged")


@pytest.mark.parametrize("input_format", get_args(InputFormat))
def test_damaged_files_never_raise(tmp_path, input_format):
    rng = random.Random(5)
    samples = [written(name, DENIAL).encode() for name in ("json", "conll", "edges", "html")]
    for _ in range(60):
        data = bytearray(rng.choice([*samples, rng.randbytes(40), gzip.compress(samples[0])]))
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(data))
            data[start : start + rng.randint(0, 3)] = rng.choice([b"9", b"-", b"\n", b"\xff", b","])
        for item in read(tmp_path / "a", bytes(data), input_format, warn=ignore):
            assert isinstance(item, RawDocument | Document) or str(item).startswith(str(tmp_path))
            assert isinstance(item, RawDocument | Document | InputError)
