import random
from itertools import pairwise

import pytest

from mdp_cli import InputError
from mdp_cli.language import detect_language
from mdp_cli.normalize import normalize
from mdp_cli.units import find_units
from tests.support import messy_text


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee met Sen. Ruiz in the U.S. Senate. ¦It rained.",
        "He moved to the U.S. ¦The firm stayed.",
        "J. A. Smith paid $3.5 million on Oct. 5 at No. 10. ¦Nobody knew.",
        '"Why?" she asked. ¦"Who knows?" Lee said. ¦"It is late." ¦He left.',
        "Bridge shut\n\n¦May 9, 2012\n\n¦It fell.",
        "Bridge shut\n¦The old bridge over the river was shut on Monday.",
        "The bridge over the river was shut on\nMonday by the police, who called it\nunsafe.",
        "It fell.\r\n¦Nobody was hurt.",
        "It fell.😀 ¦He left! 🎉🎉 ¦She stayed.",
        "See example.com for more. ¦Or call.",
        "大桥封闭。¦何时通车？¦没人知道！",
        "“快下车。”目击者禹女士说。¦他走了。",
        "「快下車。」禹女士說。¦他走了。",
        '他走了。¦"快下车。"禹女士说。',
        "“我们不敢下结论。”¦骨骼鉴定结果表明，墓主为男性。",
        "大桥封闭\n¦检查人员周一发现两根钢索出现裂缝，市政府随即封\n闭了大桥。",
        "增长7.5%，Dr. Lee 表示满意。",
    ],
)
def test_splits_sentences(marked):
    text = marked.replace("¦", "")
    sentences = find_units(text, detect_language(text)).sentences
    assert [text[a:b] for a, b in sentences] == [part.strip() for part in marked.split("¦")]


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("O'Shea's U.S. co-op didn't pay 1,200.", "en", "O'Shea|'s|U.S.|co-op|didn't|pay|1,200|."),
        ("据NBC报道，涨30%。", "zh", "据|NBC|报|道|，|涨|30|%|。"),
        ("a ½ ㍿", "en", "a|½|㍿"),
    ],
)
def test_finds_units(text, lang, expected):
    assert [text[a:b] for a, b in find_units(text, lang).offsets] == expected.split("|")


@pytest.mark.parametrize(
    ("lang", "styles"),
    [
        ("en", ['"It\'s safe," he said.', "“It’s  safe,”\xa0he\nsaid ."]),
        ("zh", ["Lee说：“很安全。”", "Lee 说:「很 安全。」", 'Lee说："很安全。"']),
    ],
)
def test_spacing_and_quote_style_do_not_reach_the_model(lang, styles):
    views = [find_units(text, lang) for text in styles]
    assert len({(units.spelling, units.quoted.tobytes()) for units in views}) == 1


def test_units_cover_all_visible_text_in_order():
    rng = random.Random(1)
    for _ in range(400):
        text = messy_text(rng)
        units = find_units(text, rng.choice(["en", "zh"]), keep_emoji=True)
        spans = units.offsets.tolist()
        assert all(left[1] <= right[0] for left, right in pairwise(spans))
        assert all(left[1] <= right[0] for left, right in pairwise(units.sentences))
        seen = "".join(normalize(text[start:end]).text for start, end in spans)
        assert "".join(seen.split()) == "".join(normalize(text).text.split())
        for index, (start, end) in enumerate(spans):
            sentence = units.sentences[units.sentence_ids[index]]
            assert sentence[0] <= start < end <= sentence[1]
            assert units.from_original(start, end) == (index, index + 1)


def test_a_given_token_is_never_split_between_sentences():
    assert find_units("Go! Now it is.", "en", tokens=[(0, 7), (8, 10)]).sentences == ((0, 14),)


def test_a_token_outside_the_given_sentences_is_refused():
    with pytest.raises(InputError, match="not inside one sentence"):
        find_units("It fell down", "en", sentences=[(0, 7)], tokens=[(3, 12)])
