"""The corpora of connectives: PDTB's pipe format, CoNLL-2016 and DISRPT."""

import json
import random
from itertools import accumulate

import pytest

from mdp_cli import InputError
from mdp_cli.records import document_from_record
from mdp_training.corpus import read_corpus
from tests.connectives.support import BOTH, CAUSE, CONDITION, listed

ENGLISH = ["so", "If", "then", "rain", "café", "we", "left", "3", ",", "."]
CHINESE = ["因为", "所以", "下雨", "我们", "走", "𠮷", "，", "。"]
TEXT = "If it rains, then we stay and read."


def read(path, warn=pytest.fail, raw=None):
    return read_corpus([path], warn, raw)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def row(spans, sense=CAUSE, kind="Explicit"):
    return "|".join([kind, spans, *[""] * 6, sense, *[""] * 25]) + "\n"


def pipe(folder, rows, text=TEXT):
    write(folder / "raw/00/a", text)
    return write(folder / "gold/00/a", rows)


def random_places(rng, count):
    """Connectives as lists of words' places: one word, two neighbours, or two apart."""
    starts = sorted(rng.sample(range(0, count - 2, 3), rng.randint(0, count // 3)))
    return [[start + step for step in rng.choice([[0], [0, 1], [0, 2]])] for start in starts]


def spelled(words, places, space=" "):
    return (space if places[-1] - places[0] == 1 else " … ").join(words[at] for at in places)


def test_pipe_offsets_survive_the_bom_crlf_and_chinese_spaces(tmp_path):
    rng = random.Random(6)
    for _ in range(100):
        chinese = rng.random() < 0.5
        words = rng.choices(CHINESE if chinese else ENGLISH, k=3 * rng.randint(2, 9))
        gaps = [rng.choice([" ", "  ", "\n"]) if at % 3 == 2 else " " for at in range(len(words))]
        written = [rng.choice(["", "\ufeff"]), *map(str.__add__, words, gaps)]
        starts = list(accumulate(map(len, written)))
        chosen = random_places(rng, len(words))
        rows = [
            row(";".join(f"{starts[at]}..{starts[at] + len(words[at])}" for at in places))
            for places in chosen * 2
        ]
        rows += [row("", kind="EntRel"), row("0..2", kind="AltLex"), row("")]
        text = "".join(written).replace("\n", rng.choice(["\n", "\r\n"]))
        [document] = read(pipe(tmp_path, "".join(rng.sample(rows, len(rows))), text))
        assert listed(document) == [(spelled(words, p, " " * (not chinese)), CAUSE) for p in chosen]
        assert (" " in document.text) != chinese
        assert document_from_record(document.to_dict()) == document


def test_latin_words_in_chinese_stay_apart(tmp_path):
    [document] = read(pipe(tmp_path, row("0..2"), "因为 New  York 下 了 3 天 雨 。"))
    assert document.text == "因为New York下了3天雨。"


def test_a_repeated_span_keeps_its_first_sense_and_a_blank_one_is_told(tmp_path):
    warnings = []
    rows = row("13..17;0..2", CONDITION) + row("0..2;13..17") + row("2..3") + row("25..30", "")
    [document] = read(pipe(tmp_path, rows), warnings.append)
    assert listed(document) == [("If … then", CONDITION), ("and", None)]
    assert [warning.partition("gold/00/")[2] for warning in warnings] == [
        "a:3: skipped: the connective is only white space"
    ]


def test_pdtb_2_has_its_own_columns(tmp_path):
    fields = ["Explicit", "00", "01", "26..29", *[""] * 7, BOTH, *[""] * 36]
    assert listed(*read(pipe(tmp_path, "|".join(fields)))) == [("and", BOTH)]


@pytest.mark.parametrize(
    ("labels", "text", "raw"),
    [
        ("Ann/tokens/a.txt", "raw/tokens/a.txt", None),
        ("Ann16/tokens/a.txt", "Raw16/tokens/a.txt", None),
        ("pdtb/00/a.pipe", "raw/00/a", None),
        ("both/a.pipe", "both/a.txt", None),
        ("labels/a", "texts/a", "texts"),
        ("labels/23/a", "texts/23/a", "texts"),
    ],
)
def test_the_raw_text_is_found(tmp_path, labels, text, raw):
    write(tmp_path / text, TEXT)
    [document] = read(write(tmp_path / labels, row("26..29")), raw=raw and tmp_path / raw)
    assert (document.id, document.text) == ("a", TEXT)


def test_a_folder_of_links_is_a_subset(tmp_path):
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/a").symlink_to(pipe(tmp_path, row("26..29")))
    assert listed(*read(tmp_path / "dev")) == [("and", CAUSE)]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (row("0-2"), "is not like 12..15"),
        (row("30..99"), "outside the raw text"),
        (row("5..2"), "reversed"),
        ("Explicit|0..2\n", "not a relation"),
        ("prose\n", "not a relation"),
    ],
)
def test_a_bad_row_is_named(tmp_path, bad, cause):
    with pytest.raises(InputError, match=f"gold/00/a: line 2: .*{cause}"):
        read(pipe(tmp_path, row("0..2") + bad))


def test_a_missing_raw_text_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a: its raw text was not found: .* --raw"):
        read(write(tmp_path / "a", row("0..2")))


def relation(tokens, name="d0", **fields):
    connective = {"TokenList": [[0, 0, 0, *token] for token in tokens]}
    record = {"Connective": connective, "DocID": name, "Sense": [CAUSE, BOTH], "Type": "Explicit"}
    return record | fields


def shared_task(folder, documents, relations):
    parses = {
        f"d{number}": {"sentences": [{"words": [[word, {}] for word in own]} for own in sentences]}
        for number, sentences in enumerate(documents)
    }
    write(folder / "parses.json", json.dumps(parses))
    write(folder / "raw/d0", "Not read.")
    write(folder / "relations.json", "".join(json.dumps(each) + "\n" for each in relations))
    return folder


def random_documents(rng):
    """Each document's sentences, each with its words and its connectives."""
    documents = []
    for _ in range(rng.randint(1, 3)):
        sentences = [
            rng.choices(ENGLISH, k=3 * rng.randint(1, 4)) for _ in range(rng.randint(1, 4))
        ]
        documents.append([(words, random_places(rng, len(words))) for words in sentences])
    return documents


def test_conll_2016_keeps_its_tokens_and_connectives(tmp_path):
    rng = random.Random(6)
    for _ in range(50):
        documents = random_documents(rng)
        relations = [relation([], Type="Implicit")] + [
            relation([(sentence, at) for at in places], f"d{number}")
            for number, sentences in enumerate(documents)
            for sentence, (_, chosen) in enumerate(sentences)
            for places in chosen
        ]
        rng.shuffle(relations)
        shared_task(tmp_path, [[words for words, _ in own] for own in documents], relations)
        for document, own in zip(read(tmp_path), documents, strict=True):
            assert listed(document) == [(spelled(w, p), CAUSE) for w, chosen in own for p in chosen]
            assert len(document.tokens) == sum(len(words) for words, _ in own)
            assert len(document.sentences) == len(own)


def test_conll_2016_marks_are_restored(tmp_path):
    shared_task(tmp_path, [[[], ["-LRB-", "``", "so", "''"]]], [relation([(1, 2)], Sense=[])])
    [document] = read(tmp_path / "relations.json")
    assert (document.text.strip(), listed(document)) == ("( “ so ”", [("so", None)])


@pytest.mark.parametrize(
    ("words", "record", "cause"),
    [
        (["so"], relation([(0, 0)], "d9"), "line 1: document d9 is not in parses.json"),
        (["so"], relation([(0, 5)]), "line 1: the connective's tokens are not in"),
        (["so"], relation([], Connective={}), "line 1: a relation's field is missing"),
        (["so"], relation([(0, 0)], Sense="x"), 'line 1: "Sense" is not a list'),
        ([7], relation([]), "parses.json: document d0: .* malformed"),
    ],
)
def test_bad_conll_2016_is_named(tmp_path, words, record, cause):
    with pytest.raises(InputError, match=rf"relations\.json: .*{cause}"):
        read(shared_task(tmp_path, [[words]], [record]))


def disrpt_row(number, word, tag):
    return "\t".join([str(number), word, *"_" * 7, tag]) + "\n"


def test_disrpt_in_each_dialect_gives_its_tagged_runs(tmp_path):
    rng = random.Random(6)
    for _ in range(100):
        outside, begin, inside = rng.choice(
            [("Conn=O", "Conn=B-conn", "Conn=I-conn"), ("_", "Seg=B-Conn", "Seg=I-Conn")]
        )
        sentence_end, other = rng.choice([("", ""), ("\n", "Gloss=x|")])
        documents = [[(["so"] * 120, [[119]])], *random_documents(rng)]
        text, wanted = "", []
        for number, sentences in enumerate(documents):
            text += f"# newdoc id = d{number}\n"
            wanted.append([])
            for words, chosen in sentences:
                tags = {at: begin for places in chosen for at in places}
                tags |= {places[1]: inside for places in chosen if places[1:] == [places[0] + 1]}
                text += disrpt_row("1-2", "both", "_") + disrpt_row("0.1", "gone", "_")
                for at, word in enumerate(words):
                    text += disrpt_row(at + 1, word, other + tags.get(at, outside))
                text += sentence_end
                wanted[-1] += [part for p in chosen for part in spelled(words, p).split(" … ")]
            text += "\n"
        found = read(write(tmp_path / "a.tok", text))
        assert [[each.text for each in own.connectives] for own in found] == wanted
        assert [own.id for own in found] == [f"d{number}" for number in range(len(documents))]


def test_a_tok_file_is_split_into_sentences(tmp_path):
    words = ["It", "fell", ".", "So", "we", "left", "."]
    rows = (disrpt_row(number, word, "Conn=O") for number, word in enumerate(words, 1))
    [document] = read(write(tmp_path / "a.tok", "".join(rows)))
    assert (len(document.sentences), document.connectives) == (2, ())


@pytest.mark.parametrize(
    ("rest", "cause"), [("so\n", "line 2: not a DISRPT row"), ("", "its words are masked")]
)
def test_bad_disrpt_is_named(tmp_path, rest, cause):
    with pytest.raises(InputError, match=rf"a\.tok: .*{cause}"):
        read(write(tmp_path / "a.tok", disrpt_row(1, "___", "Conn=O") + rest))
