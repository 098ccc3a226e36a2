import io
import json
import random
import unicodedata

import conllu

from mdp_cli.records import document_from_record
from mdp_cli.writers import WRITERS
from tests.support import example, labelled, messy_text


def written(name, document):
    stream = io.StringIO()
    WRITERS[name](stream)(document)
    return stream.getvalue()


def documents(parser):
    rng = random.Random(7)
    return parser.pipe([example("en"), example("zh"), *(messy_text(rng, 100) for _ in range(30))])


def test_json_is_one_line_that_reads_back(parser):
    for document in documents(parser):
        [line] = written("json", document).splitlines()
        assert document_from_record(json.loads(line.encode())) == document


def test_conll_loads_and_holds_the_whole_tree(parser):
    for document in documents(parser):
        output = written("conll", document)
        assert unicodedata.is_normalized("NFC", output)
        rows = [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]
        assert all(len(row) == 10 and all(row) for row in rows)
        found = []
        for sentence in conllu.parse(output):
            for misc in (token["misc"] for token in sentence if "Node" in token["misc"]):
                last = sentence[int(misc["LastToken"]) - 1]["misc"]
                start, end = misc["TokenRange"].split(":")[0], last["TokenRange"].split(":")[1]
                found.append((misc["Node"], int(start), int(end), misc["Parent"], misc["Strength"]))
        assert found == [(n.id, n.start, n.end, n.parent, n.strength) for n in document.nodes]


def forms(document):
    return [token["form"] for token in conllu.parse(written("conll", document))[0]]


def test_conll_joins_a_chinese_node_into_one_word():
    nodes = ("c1", "警方", "AUTHOR", "pos"), ("e1", "逃跑", "c1", "pos")
    assert forms(labelled("警方说他逃跑。", *nodes, lang="zh")) == [
        "警方",
        "说",
        "他",
        "逃跑",
        "。",
    ]


def test_conll_keeps_given_tokens():
    event = ("e1", "逃跑了", "AUTHOR", "pos")
    document = labelled("司机逃跑了", event, lang="zh", tokens=[(0, 2), (2, 4), (4, 5)])
    assert forms(document) == ["司机", "逃跑", "了"]
