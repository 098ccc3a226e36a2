import io
import random

import pytest
from rich.cells import cell_len

from mdp_cli.writers import WRITERS
from tests.support import example, labelled, messy_text


@pytest.fixture
def draw(monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def draw(document, columns=80):
        monkeypatch.setenv("COLUMNS", str(columns))
        stream = io.StringIO()
        WRITERS["tree"](stream)(document)
        return stream.getvalue()

    return draw


def test_shows_every_link_with_its_strength(draw):
    document = labelled(
        "Lee never said he lied. It reportedly fell.",
        ("c1", "Lee", "AUTHOR", "neg"),
        ("e1", "said", "AUTHOR", "neg"),
        ("e2", "lied", "c1", "pos"),
        ("e3", "fell", "NULL", "pos"),
        sentences=[(0, 23), (24, 43)],
    )
    assert draw(document).splitlines() == [
        "a (English, 3 events)",
        "The author",
        "├─ Lee (is this their view? says not)",
        "│  └─ says so  Lee never said he [lied].",
        "└─ says not  Lee never [said] he lied.",
        "Unnamed source",
        "└─ says so  It reportedly [fell].",
    ]


def test_an_empty_document_says_so(draw):
    assert draw(labelled("")) == "a (English, no events)\n"


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("columns", [70, 81, 120])
def test_lines_fit_the_terminal(draw, parser, lang, columns):
    document = parser.parse(example(lang))
    drawn = draw(document, columns)
    assert max(map(cell_len, drawn.splitlines())) <= columns
    assert drawn.count("[") == len(document.events)


def test_words_and_numbers_are_not_cut_in_half(draw):
    document = labelled("He won " + "212,099 votes, " * 20, ("e1", "won", "AUTHOR", "pos"))
    for columns in range(50, 70):
        assert draw(document, columns).endswith(("212,099…\n", "votes,…\n"))


def test_markup_and_escape_codes_stay_text(draw):
    text = "[bold]x :smile: \x1b[2J\u202e fell"
    drawn = draw(labelled(text, ("e1", "fell", "AUTHOR", "pos"), id="[red]\x07"))
    assert "[bold]x :smile: \ufffd[2J\ufffd [fell]" in drawn
    assert drawn.startswith("[red]\ufffd ")


def test_each_node_takes_one_line(draw, parser):
    rng = random.Random(6)
    for _ in range(20):
        document = parser.parse(messy_text(rng, 100))
        roots = {node.root for node in document.nodes}
        assert len(draw(document).splitlines()) == 1 + len(roots) + len(document.nodes)
