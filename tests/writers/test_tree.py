import random
import re

import pytest
from rich.cells import cell_len

from mdp_cli.speakers import link_speakers
from tests.support import DENIAL, example, labelled, messy_text, written


@pytest.fixture
def draw(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def draw(document, columns=80):
        monkeypatch.setenv("COLUMNS", str(columns))
        return written("tree", document)

    return draw


def test_shows_every_link_with_its_strength(draw):
    assert draw(DENIAL).splitlines() == [
        "a (English, 5 events)",
        "The author",
        "├─ Lee (their view? says not)",
        "│  └─ says so   (attribution denied) Lee never said that he [lied].",
        "├─ says not  Lee never [said] that he lied.",
        "└─ Police (their view? says so)",
        "   ├─ witness (their view? says so)",
        "   │  └─ possible  Police said a witness claimed he [fled].",
        "   └─ says so   Police said a witness [claimed] he fled.",
        "Unnamed source",
        "└─ says so   It reportedly [fell].",
        "",
        "How the source holds each [event]:",
        "  says so = pos  likely or should = prt  possible = neut  possibly not = neutneg",
        "  unlikely or should not = prtneg  says not = neg",
    ]


def test_a_speakers_mentions_share_a_branch_unless_their_strengths_differ(draw):
    nodes = [
        ("c1", "Ann Lee", "AUTHOR", "pos"),
        ("e1", "fell", "c1", "pos"),
        ("c2", "She", "AUTHOR", "pos"),
        ("e2", "sank", "c2", "pos"),
        ("c3", "she", "AUTHOR", "neg"),
        ("e3", "burned", "c3", "pos"),
    ]
    text = "Ann Lee said it fell. She said it sank, but she never said it burned."
    document = link_speakers(labelled(text, *nodes, sentences=[(0, 21), (22, 69)]))
    assert [line for line in draw(document).splitlines() if line.startswith(("├", "└"))] == [
        "├─ Ann Lee (their view? says so) as “She”",
        "└─ Ann Lee (their view? says not) as “she”",
    ]
    assert [event.text for event in document.filter("Lee").events] == ["fell", "sank"]


def test_an_empty_document_says_so(draw):
    assert draw(labelled("")) == "a (English, no events)\n"


def test_like_events_share_one_copy_of_their_sentence(draw):
    events = [(f"e{n}", word, "AUTHOR", "pos") for n, word in enumerate(["fell", "sank"])]
    assert "└─ says so   It [fell] and [sank].\n" in draw(labelled("It fell and sank.", *events))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("columns", [48, 70, 81, 120])
def test_lines_fit_the_terminal(draw, parser, lang, columns):
    document = parser.parse(example(lang))
    drawn = draw(document, columns)
    assert max(map(cell_len, drawn.splitlines())) <= columns
    marked = re.findall(r"\[(.*?)\]", drawn)
    assert sorted(marked) == sorted(["event", *(event.text for event in document.events)])


def test_a_long_sentence_is_shortened_between_words(draw):
    events = [(f"e{n}", word, "AUTHOR", "pos") for n, word in enumerate(["won", "lost"])]
    filler = "212,099 votes " * 100
    tree = draw(labelled(f"{filler}won {filler}lost {filler}", *events)).partition("\n\n")[0]
    words = set(tree.partition("says so")[2].replace("…", " ").split())
    assert (words, tree.count("…")) == ({"212,099", "votes", "[won]", "[lost]"}, 3)
    assert len(tree.splitlines()) < 14


def test_markup_and_escape_codes_stay_text(draw):
    text = "[bold]x :smile: \x1b[2J\u202e\tfell"
    drawn = draw(labelled(text, ("e1", "fell", "AUTHOR", "pos"), id="[red]\x07"))
    assert "[bold]x :smile: \ufffd[2J\ufffd [fell]" in drawn
    assert drawn.startswith("[red]\ufffd ")


def test_no_text_breaks_out_of_the_tree(draw, parser):
    rng = random.Random(6)
    for _ in range(20):
        tree = draw(parser.parse(messy_text(rng, 100))).partition("\n\n")[0]
        for line in tree.splitlines()[1:]:
            assert line.startswith(("The author", "Unnamed source", "├", "└", "│", "   "))
            assert cell_len(line) <= 80
