"""However a text is laid out, the tree is that of the clean text."""

import random
import textwrap
import unicodedata

import pytest

from mdp_cli.language import detect_language, is_foreign
from mdp_cli.units import find_units
from tests.support import claims, example


def each_paragraph(change, between="\n\n"):
    return lambda text: between.join(map(change, text.strip().split("\n\n")))


def chopped(width):
    return lambda text: "\n".join(text[at : at + width] for at in range(0, len(text), width))


def sentence_lines(text):
    sentences = find_units(text, detect_language(text)).sentences
    return "\n".join(text[start:end] for start, end in sentences)


LAYOUTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "line separator": lambda text: text.replace("\n", "\u2028"),
    "paragraph separator": lambda text: text.replace("\n\n", "\u2029"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "indents": lambda text: "\u3000\u3000" + text.replace("\n\n", "\n \n\n\u3000\u3000"),
    "a sentence a line": sentence_lines,
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "soft hyphens": lambda text: text.replace("ed", "\xaded").replace("表示", "表\xad示"),
    "zero width": lambda text: "\u200b".join(text.replace("\n", "\n\ufeff")),
    "emoji": lambda text: text.replace(" said", " 👮‍♀️ said").replace("。", "。⚠️"),
    "colour codes": lambda text: text.replace("Police", "\x1b[1;32mPolice\x1b[0m"),
    "corner quotes": lambda text: text.replace("“", "「").replace("”", "」"),
    "ascii quotes": lambda text: text.replace("“", '"').replace("”", '"'),
}


def tree(document):
    return [(node.parent, node.strength, node.confidence) for node in document.nodes]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_does_not_change_the_tree(parser, lang, layout):
    text = example(lang).replace("Ines", "Inès")
    assert tree(parser.parse(LAYOUTS[layout](text))) == tree(parser.parse(text))


def model_view(text, lang):
    units = find_units(text, lang)
    return units.spelling, units.sentence_ids.tolist()


def test_any_margin_is_undone():
    rng = random.Random(9)
    for _ in range(100):
        width, end = rng.randint(24, 100), rng.choice(["\n", "\r\n", " \n", "\u2028"])
        for lang, wrap in (
            ("en", textwrap.TextWrapper(width, subsequent_indent=rng.choice(["", "  "])).fill),
            ("zh", chopped(width // 2)),
        ):
            wrapped = each_paragraph(wrap)(example(lang)).replace("\n", end)
            assert model_view(wrapped, lang) == model_view(example(lang), lang), wrapped


@pytest.mark.parametrize(
    ("lang", "wrap"), [("en", textwrap.TextWrapper(60).fill), ("zh", chopped(20))]
)
def test_a_short_headline_stands_alone_without_blank_lines(lang, wrap):
    wrapped = each_paragraph(wrap, between="\n")(example(lang))
    assert model_view(wrapped, lang) == model_view(example(lang), lang)


@pytest.mark.parametrize(
    ("wrapped", "clean"),
    [
        ("They plan to re-\nopen the bridge.", "They plan to re-open the bridge."),
        ("The inspec\xad\ntors left.", "The inspectors left."),
        (
            "有关部门表示大桥最早将于20\n27年由Micro\nsoft修复。",
            "有关部门表示大桥最早将于2027年由Microsoft修复。",
        ),
        ("他说：“大桥很安全。\n”记者走了。", "他说：“大桥很安全。”记者走了。"),
    ],
)
def test_a_word_cut_by_the_margin_is_whole(wrapped, clean):
    lang = detect_language(clean)
    assert model_view(wrapped, lang) == model_view(clean, lang)


@pytest.mark.parametrize(
    "lines",
    [
        ["Bridge shut", "May 9, 2012", "", "The old bridge over the river was shut on Monday."],
        ["Government announces sweeping inspections", "It fell."],
        ["Phone sales fall", "iPhone buyers stayed home last year, according to shops."],
        ["Two things happened:", "- Prices rose", "- Wages fell"],
        ["it fell.", "he left."],
        [
            "大桥封闭",
            "新华社北京5月9日电",
            "检查人员周一发现两根钢索出现裂缝，市政府随即封闭了大桥。",
        ],
    ],
    ids=lambda lines: lines[0],
)
def test_a_line_that_the_writer_ended_is_a_sentence(lines):
    text = "\n".join(lines)
    sentences = find_units(text, detect_language(text)).sentences
    assert [text[start:end] for start, end in sentences] == list(filter(None, lines))


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("⚠️ Police 👮‍♀️ said he did not stop.", ("stop", "neg", "Police", "AUTHOR")),
        ("Tim Cook表示，Apple不会涨价。", ("涨价", "neg", "Tim Cook", "AUTHOR")),
        *(
            (f"{left}我们没有撒谎。{right}王军说。", ("撒谎", "neg", "王军", "AUTHOR"))
            for left, right in ("“”", "「」", '""')
        ),
    ],
)
def test_marks_and_mixed_scripts_keep_the_claim(parser, text, claim):
    assert claim in claims(parser.parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "Le président a déclaré que la réforme ne serait pas retirée.",
        "Die Polizei sagte, der Fahrer habe nicht angehalten.",
        "El ministro dijo que no va a dimitir.",
        "Полиция заявила, что водитель не остановился.",
        "警察は運転手が止まらなかったと述べた。",
        "경찰은 운전자가 멈추지 않았다고 말했다.",
        "قالت الشرطة إن السائق لم يتوقف",
    ],
)
def test_other_languages_are_noticed(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        *map(example, ["en", "zh"]),
        "",
        "😀 12:30",
        "Attempted murder charge over Belfast restaurant stabbing",
        "Zoë left the café in São Paulo.",
        "据Le Monde报道，α粒子被发现。",
        "Putin (Путин) left.",
    ],
)
def test_english_and_chinese_get_no_warning(text):
    assert not is_foreign(text)
