import json
import random

import pytest

from mdp_cli import InputError
from mdp_cli.readers import RawDocument, read_documents
from tests.support import messy_text


def read(tmp_path, name, data, input_format="auto"):
    (tmp_path / name).write_bytes(data)
    return list(read_documents(str(tmp_path / name), input_format))


def test_text_loses_its_bom_and_nothing_else(tmp_path):
    [document] = read(tmp_path, "a.txt", b"\xef\xbb\xbf It fell.\r\n\r\n")
    assert document.text == " It fell.\r\n\r\n"


def test_jsonl_keeps_ids_and_other_fields(tmp_path):
    data = b'\xef\xbb\xbf{"id": 7, "text": "a", "lang": "zh", "n": NaN}\r\n\n{"text": "b"}'
    assert read(tmp_path, "a.JSONL", data) == [
        RawDocument(7, "a", "zh", {"n": None}),
        RawDocument(f"{tmp_path / 'a.JSONL'}:3", "b"),
    ]


def test_jsonl_carries_any_text(tmp_path):
    rng = random.Random(4)
    texts = [messy_text(rng) for _ in range(200)]
    lines = [json.dumps({"text": text}, ensure_ascii=rng.random() < 0.5) for text in texts]
    data = "\n".join(lines).encode(errors="backslashreplace")
    assert [document.text for document in read(tmp_path, "feed", data, "jsonl")] == texts


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": ', "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"text": 5}', '"text" is missing'),
        (b'{"text": "a", "lang": "fr"}', '"lang" is "fr"'),
        (b'{"text": "a", "id": [1]}', '"id" is not'),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named_and_the_rest_are_read(tmp_path, line, cause):
    error, after = read(tmp_path, "a.jsonl", line + b'\n{"text": "ok"}\n')
    assert "a.jsonl:1: " in str(error)
    assert cause in str(error)
    assert after.text == "ok"


def test_random_bytes_never_raise(tmp_path):
    rng = random.Random(5)
    for _ in range(100):
        results = read(tmp_path, "a", rng.randbytes(30), rng.choice(["text", "jsonl"]))
        assert results
        assert all(isinstance(result, RawDocument | InputError) for result in results)
