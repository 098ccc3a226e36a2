import csv
import io
import random

import pandas

from mdp_cli import Document
from tests.support import DENIAL, example, labelled, messy_text, written


def rows(*documents):
    output = written("csv", *documents)
    assert output.startswith("\ufeff")  # Excel needs it to read UTF-8.
    return list(csv.DictReader(io.StringIO(output[1:], newline="")))


def test_json_is_one_line_that_reads_back(parser):
    rng = random.Random(7)
    texts = [example("en"), example("zh"), *(messy_text(rng, 100) for _ in range(30))]
    for document in parser.pipe(texts):
        [line] = written("json", document).splitlines()
        assert Document.from_json(line) == Document.from_json(line.encode()) == document


def test_csv_has_a_row_an_event_with_every_link():
    _, lied, _, fled, fell = rows(DENIAL)
    assert fled == {
        "document": "a",
        "node": "e4",
        "start": "62",
        "end": "66",
        "event": "fled",
        "strength": "neut",
        "meaning": "possible",
        "confidence": "",
        "source": "witness",
        "attribution": "asserted",
        "source_chain": "AUTHOR > Police (pos) > witness (pos)",
        "sentence": "Police said a witness claimed he fled.",
        "connectives": "",
    }
    assert (lied["source"], lied["source_chain"]) == (
        "Lee (attribution denied)",
        "AUTHOR > Lee (neg)",
    )
    assert fell["source"] == fell["source_chain"] == "NULL"


def test_cells_stay_text():
    nodes = ("c1", "@Ann", "AUTHOR", "pos"), ("e1", "-fell", "c1", "pos")
    [row] = rows(labelled('\t=1+1\t"x",\r\n\x1b[2J @Ann -fell', *nodes, id="+1"))
    assert (row["document"], row["source"], row["event"]) == ("'+1", "'@Ann", "'-fell")
    assert row["sentence"] == '\'=1+1 "x", \ufffd[2J @Ann -fell'


def test_an_endless_sentence_fits_a_cell():
    [row] = rows(labelled("a " * 30_000 + "fell" + " a" * 30_000, ("e1", "fell", "AUTHOR", "pos")))
    assert row["sentence"] == "…" + "a " * 500 + "fell" + " a" * 500 + "…"


def test_records_make_a_data_frame_with_the_csvs_columns():
    frame = pandas.DataFrame(DENIAL.to_records())
    assert list(frame.columns) == list(rows(DENIAL)[0])
    assert frame[frame.attribution == "denied"].event.tolist() == ["lied"]
