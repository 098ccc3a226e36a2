"""The library among threads and inside spaCy."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import DocBin

from mdp_cli import Document, InputError
from tests.support import claims, example


def test_threads_can_share_a_parser(parser):
    texts = [example(lang)[cut:] for lang in ("en", "zh") for cut in range(0, 80, 10)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(parser.parse, texts)) == list(map(parser.parse, texts))


def test_the_library_is_silent():
    program = "from mdp_cli import Parser; Parser().parse('Il ne sait pas que je suis là.')"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


@pytest.mark.parametrize("data", ["", "[]", b"\xff", '{"text": "a"}', {"id": 1}])
def test_from_json_raises_our_own_error(data):
    with pytest.raises(InputError):
        Document.from_json(data)


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("mdp")
    return nlp


def test_the_spacy_component_marks_spans(nlp):
    doc = nlp("Police said he didn't stop.\n\n  It fell.")
    assert [(span.text, span.label_) for span in doc.spans["mdp_events"]] == [
        ("said", "pos"),
        ("stop", "neg"),
        ("fell", "pos"),
    ]
    assert doc.spans["mdp_events"][1]._.mdp.source == doc.spans["mdp_sources"][0]._.mdp
    assert nlp("")._.mdp.nodes == ()


def test_spacy_can_store_the_result_and_copy_the_component(nlp):
    doc = pickle.loads(pickle.dumps(nlp.get_pipe("mdp")))(nlp.make_doc("Police said he fled."))
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    [again] = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert ("fled", "pos", "Police", "AUTHOR") in claims(again._.mdp)
