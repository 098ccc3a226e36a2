import gzip
import random

import pytest

from mdp_cli.readers import read_documents
from mdp_cli.readers.limits import TEXT_LIMIT
from tests.support import example, read

TRADITIONAL = "發言人表示，公司沒有違反規定。\n據悉，調查仍在進行。\n"
ACCENTED = "The café’s owner said “no” to Zoë.\nIt cost €5.\n"


@pytest.mark.parametrize("input_format", ["text", "lines"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((example("zh"), name) for name in ("utf-8-sig", "utf-16", "utf-32", "gbk", "gb18030")),
        *((ACCENTED, name) for name in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        ("警方表示，司机没有逃跑。𠮷", "gb18030"),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        ("他說沒有。", "big5"),
        ("He didn’t", "cp1252"),
        ("Полиция заявила, что водитель не остановился.", "cp1251"),
        ("It fell.\n" * 20_000 + TRADITIONAL, "big5"),
        ("警方表示，司机没有逃跑。" * 9000, "gbk"),
        ("a" + "警方表示，司机没有逃跑。" * 9000, "utf-8"),
    ],
    ids=lambda value: value[:9],
)
def test_the_encoding_is_found(tmp_path, input_format, text, encoding):
    documents = read(tmp_path / "a", text.encode(encoding), input_format)
    expected = [text] if input_format == "text" else list(filter(None, text.split("\n")))
    assert [document.text for document in documents] == expected


def test_a_stray_nul_does_not_make_a_text_binary(tmp_path):
    assert read(tmp_path / "a", example("en") + "\0")[0].text == example("en") + "\0"


def test_text_loses_its_bom_and_nothing_else(tmp_path):
    [document] = read(tmp_path / "a.txt", b"\xef\xbb\xbf It fell.\r\n\r\n")
    assert document.text == " It fell.\r\n\r\n"


@pytest.mark.parametrize(
    ("name", "stored"), [("big5", "big5"), ("utf-16", "utf-16-le"), ("utf-16", "utf-16")]
)
def test_a_given_encoding_is_used(tmp_path, name, stored):
    [document] = read(tmp_path / "a", "中".encode(stored), encoding=name)
    assert document.text == "中"


def test_a_wrong_given_encoding_is_an_error(tmp_path):
    [error] = read(tmp_path / "a", b"ok\n" + "警方".encode("gbk"), encoding="utf-8")
    assert str(error).endswith("a: it has bytes that are not utf-8 (line 2)")


def test_a_real_doubt_is_reported(tmp_path):
    warnings = []
    read(tmp_path / "a", b"\xb0\xaa\xa4\xa4\xd6\xd0\xb9\xfa", warn=warnings.append)
    [warning] = warnings
    assert "gb18030" in warning
    assert "cp950" in warning


def test_one_damaged_byte_does_not_garble_the_rest(tmp_path):
    warnings = []
    [document] = read(tmp_path / "a", example("zh").encode() + b"\xff.", warn=warnings.append)
    assert document.text == example("zh") + "\ufffd."
    assert "not utf-8 (line 6)" in warnings[0]


@pytest.mark.parametrize("input_format", ["text", "lines", "jsonl", "conll", "html"])
def test_binary_data_gets_one_error(tmp_path, input_format):
    rng = random.Random(3)
    for data in (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + rng.randbytes(9000), rng.randbytes(9000)):
        [error] = read(tmp_path / "a", data, input_format)
        assert str(error).endswith("a: it is binary, not text")


def test_a_document_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(50_000_000_000)
    [error] = read_documents(str(tmp_path / "huge.txt"))
    assert "huge.txt: it is over the limit of 20 MB" in str(error)


def test_the_limit_counts_unpacked_bytes(tmp_path):
    [document] = read(tmp_path / "a.gz", gzip.compress(b"a" * TEXT_LIMIT, 1))
    [error] = read(tmp_path / "a.gz", gzip.compress(b"a" * (TEXT_LIMIT + 1), 1))
    assert len(document.text) == TEXT_LIMIT
    assert "over the limit" in str(error)
