import random

import pytest

from mdp_cli.language import detect_language
from mdp_cli.normalize import normalize
from tests.support import messy_text


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("cafe\u0301", "café"),
        ("a\r\nb\rc\u2028d\u2029e", "a\nb\nc\nd\n\ne"),
        ("a\xa0b\u3000c\td", "a b c d"),
        ("de\xadnied\u200b", "denied"),
        ("☺\ufe0f", "☺"),
        ("「好，ＡＢ１」", "“好,AB1”"),
        ("didn’t", "didn't"),
        ("a\ud800\x00", "a\ufffd"),
        ("", ""),
    ],
)
def test_cleans(text, clean):
    assert normalize(text).text == clean


def test_maps_spans_both_ways():
    clean = normalize("\u200bﬁred\r\ncafe\u0301!")
    assert clean.text == "fired\ncafé!"
    assert clean.to_original(6, 10) == (7, 12)
    assert clean.from_original(1, 5) == (0, 5)


def test_every_character_comes_from_its_own_span():
    rng = random.Random(0)
    for _ in range(300):
        text = messy_text(rng)
        clean = normalize(text)
        assert list(clean.starts) == sorted(clean.starts)
        for character, start, end in zip(clean.text, clean.starts, clean.ends, strict=True):
            assert character in normalize(text[start:end]).text
            assert character in " \n" or not character.isspace()


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Xi Jinping (习近平) said the talks went well.", "en"),
        ("Sutopo Purwo Nugroho 说，救援仍在进行。", "zh"),
        ("他沒來。", "zh"),
        ("", "en"),
    ],
)
def test_detects_language(text, lang):
    assert detect_language(text) == lang
