"""The library, on the shipped model."""

import re
import unicodedata
from itertools import count, islice

import pytest

from mdp_cli import DeviceError, InputError, Parser
from tests.support import assert_well_formed, claims, example


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Police said he did not stop.", ("stop", "neg", "Police", "AUTHOR")),
        ("The storm may reach the coast on Friday.", ("reach", "neut", "AUTHOR")),
        ("The minister denied taking the money.", ("taking", "neg", "minister", "AUTHOR")),
        ("The company reportedly fired ten workers.", ("fired", "pos", "NULL")),
        ("Prices are unlikely to fall.", ("fall", "prtneg", "AUTHOR")),
        ("The council plans to build a school.", ("build", "prt", "council", "AUTHOR")),
        (
            "Police said a witness claimed the driver fled.",
            ("fled", "pos", "witness", "Police", "AUTHOR"),
        ),
        (
            '"We lost the match," coach Ana Ruiz said. "We played badly."',
            ("played", "pos", "Ana Ruiz", "AUTHOR"),
        ),
        ("警方表示，司机没有逃跑。", ("逃跑", "neg", "警方", "AUTHOR")),
        ("专家认为，房价可能下跌。", ("下跌", "neut", "专家", "AUTHOR")),
        ("据悉，该公司已经解雇十名员工。", ("解雇", "pos", "NULL")),
        ("發言人表示，公司沒有違反規定。", ("違反", "neg", "發言人", "AUTHOR")),
    ],
)
def test_finds_source_and_strength(parser, text, claim):
    assert claim in claims(parser.parse(text))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_parses_the_examples(parser, lang):
    document = parser.parse(example(lang))
    assert_well_formed(document)
    assert (document.lang, document.text, len(document.sentences)) == (lang, example(lang), 7)
    assert len(document.conceivers) >= 4


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_layout_does_not_change_the_tree(parser, lang):
    text = example(lang)
    expected = [(node.text, node.parent, node.confidence) for node in parser.parse(text).nodes]
    for variant in (
        text.replace("\n", "\r\n"),
        text.replace("\n\n", "\n"),
        "\u200b" + text.replace("\n\n", "\n\n\n\u3000\u3000"),
        unicodedata.normalize("NFD", text).replace("“", "「").replace("”", "」"),
    ):
        nodes = parser.parse(variant).nodes
        assert [(node.text, node.parent, node.confidence) for node in nodes] == expected


@pytest.mark.parametrize("text", ["", " \n\n", "\u200b"])
def test_empty_text_gives_an_empty_document(parser, text):
    document = parser.parse(text)
    assert (document.text, document.sentences, document.nodes) == (text, (), ())


def test_a_3000_word_sentence_is_parsed_to_its_end(parser):
    text = "Police said that the driver did not stop, and " * 334 + "the bridge collapsed"
    document = parser.parse(text)
    assert_well_formed(document)
    assert len(document.sentences) == 1
    assert document.events[-1].text == "collapsed"


def test_sources_are_found_in_every_block_of_a_long_document(parser):
    document = parser.parse(example("en") * 40)
    assert_well_formed(document)
    ignored = [claim for claim in claims(document) if claim[0] == "ignore"]
    assert ignored == [("ignore", "neg", "Ines Okafor", "AUTHOR")] * 40


def test_given_sentences_are_kept(parser):
    document = parser.parse("It fell. He left. She won.", sentences=[(0, 17)])
    assert document.sentences == ((0, 17),)
    assert [event.text for event in document.events] == ["fell", "left"]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Police said he did n't stop .", ("stop", "neg", "Police", "AUTHOR")),
        ("北京警方 表示 ， 司机 没有 逃跑了 。", ("逃跑了", "neg", "北京警方", "AUTHOR")),
    ],
)
def test_nodes_are_made_of_given_tokens(parser, text, claim):
    tokens = tuple(match.span() for match in re.finditer(r"\S+", text))
    document = parser.parse(text, tokens=tokens)
    assert document.tokens == tokens
    assert claim in claims(document)


def test_pipe_is_lazy_and_in_order(parser):
    endless = (f"Prices rose {number} times." for number in count())
    assert [(document.id, document.text) for document in islice(parser.pipe(endless), 2)] == [
        ("1", "Prices rose 0 times."),
        ("2", "Prices rose 1 times."),
    ]


def test_bad_arguments_are_named(parser):
    with pytest.raises(InputError, match="unknown language"):
        parser.parse("Il pleut.", lang="fr")
    with pytest.raises(InputError, match="sentence span"):
        parser.parse("It fell.", sentences=[(0, 99)])
    with pytest.raises(TypeError, match="bytes"):
        parser.parse(b"It fell.")
    with pytest.raises(TypeError, match="several texts"):
        parser.pipe("It fell.")
    with pytest.raises(DeviceError, match="unknown device"):
        Parser(device="tpu")
