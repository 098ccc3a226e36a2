"""Speakers, on the shipped model's own conceivers."""

import json
import random
import re
import textwrap
from dataclasses import replace

import pytest

from mdp_cli import Document
from mdp_cli.speakers import is_full_name, link_speakers
from mdp_cli.units import find_units
from tests.support import DENIAL, assert_well_formed, example, labelled, messy_text, run_mdp
from tests.test_layout import LAYOUTS, chopped, each_paragraph

ALVAR = "Senator Maria Alvar said the bill would pass. "
MINISTERS = (
    "Finance Minister Omar Haddo said taxes would fall. "
    "Health Minister Tomas Brandt said costs would rise. "
)
LEES = "Ann Lee said the road was safe. Tom Lee said it was not. "
NORVIK = "Norvik Energy said profits fell. "
LIFE = (
    "Edvin Orlo was born in 1880. Orlo was a pupil of his uncle. He was poor. He had no home. "
    "The winters were long. The roads were bad. Money was short. His work was slow. "
)
KELLS = "Mr Kell said the roof leaked. Mrs Kell said it did not. "
VARGA = "Zoltan Varga opened the shop. He said the road was shut. "
LIN = "市长林晓岚表示，大桥是安全的。"


def speakers(document):
    return [conceiver.speaker for conceiver in document.conceivers]


def without_speakers(document):
    record = document.to_dict()
    for node in record["nodes"]:
        node.pop("speaker", None)
    return Document.from_json(record)


def with_source(text, start, mention):
    """A tree with one conceiver, and an event for each verb in the past."""
    spans = [("conceiver", start, start + len(mention))]
    verbs = re.finditer(r"\b(?:[a-z]+ed|said|fell|left|lost|came)\b", text)
    spans += [("event", *verb.span()) for verb in verbs]
    nodes = [
        {"id": f"n{a}", "type": kind, "start": a, "end": b, "parent": "AUTHOR", "strength": "pos"}
        for kind, a, b in sorted(spans, key=lambda span: span[1])
    ]
    sentences = find_units(text, "en").sentences
    record = {"id": "1", "lang": "en", "text": text, "sentences": sentences, "nodes": nodes}
    return Document.from_json(json.dumps(record))


@pytest.mark.parametrize(
    ("text", "mention", "speaker"),
    [
        (ALVAR + "Alvar added that talks go on.", "Alvar", "Maria Alvar"),
        (ALVAR + "She denied taking money.", "She", "Maria Alvar"),
        (ALVAR + "The senator said talks go on.", "senator", "Maria Alvar"),
        (ALVAR + '"Paul Shaw lied to us," she said.', "she", "Maria Alvar"),
        (MINISTERS + "The finance minister denied any rift.", "minister", "Omar Haddo"),
        (LEES + "Mrs Lee said she would resign.", "Lee", "Ann Lee"),
        ("Ann Lee met Paul Shaw on Monday. He said the deal was off.", "He", "Paul Shaw"),
        ("Kofi Mensa, the club's coach, left. The coach said he was tired.", "coach", "Kofi Mensa"),
        (NORVIK + "The company added that it would cut jobs.", "company", "Norvik Energy"),
        (NORVIK + "It denied hiding losses.", "It", "Norvik Energy"),
        ("The World Farm Fund met. The WFF warned that prices may rise.", "WFF", "World Farm Fund"),
        ("Police said the driver fled. They added that he was drunk.", "They", "Police"),
        ("Police said the driver fled. He was drunk, police said.", "police", "Police"),
        ("The Farm Council of Norland said crops failed.", *["Farm Council of Norland"] * 2),
        ("Geologist Tom Reed said the dam was safe.", "Tom Reed", "Tom Reed"),
        ("Adam West sang. West said he was tired.", "West", "Adam West"),
        (KELLS, "Kell", "Mrs Kell"),
        (KELLS + "She added that the builder lied.", "She", "Mrs Kell"),
        (VARGA + "Mrs Varga came too. Mr Varga said it was open.", "Varga", "Zoltan Varga"),
        ("Tendai Moyo said the road was shut. Mrs Moyo said it was icy.", "Moyo", "Tendai Moyo"),
        ("王军表示，屋顶漏水。王太太表示，屋顶没有漏水。", "王太太", "王太太"),
        # The rules have no answer to these: they take the pronoun head.
        (LIFE + "In later years he believed that it failed.", "he", "Edvin Orlo"),
        ("So I rang my plumber, and, uh, he said the pipe was fine.", "he", "plumber"),
        ("I wrote to Norvik about the bills, and they said the money was gone.", "they", "Norvik"),
        ("The villagers left their homes. Later they believed it failed.", "they", "villagers"),
        ("Kofi Mensa met the pilots. They said the runway was icy.", "They", "pilots"),
        ('"My sister is fussy," said Tom Reed. "She thinks the house is ugly."', "She", "sister"),
        (f'Ann Lee was there. "{"Rain fell. " * 10}It failed," she said.', "she", "Ann Lee"),
        (LIN + "她说，维修下月开始。", "她", "林晓岚"),
        (LIN + "林市长否认隐瞒问题。", "市长", "林晓岚"),
        ("卫生部长陈国华视察了医院。这位部长表示，病房是安全的。", "部长", "陈国华"),
        ("东海能源公司周一宣布裁员。该公司表示，利润大幅下降。", "公司", "东海能源公司"),
        ("華光科技表示，營收將會成長。該公司否認裁員。", "公司", "華光科技"),
        ("总统约翰·史密德表示，谈判将继续。史密德还说，协议可能达成。", "史密德", "约翰·史密德"),
        ("警方表示，司机已经逃走。他们还说，道路已经封闭。", "他们", "警方"),
        # Where it could be either, or nobody in the text, it is null.
        ("He said the road was shut.", "He", None),
        (ALVAR + "He said the road was shut.", "He", None),
        (LIFE + "In later years she believed that it failed.", "she", None),
        ("Mr Kell opened the meeting. She said the road was shut.", "She", None),
        ("Rain fell on the doors. They believed that it failed.", "They", None),
        ("I took an umbrella, because they said it would rain.", "they", None),
        ("Ann Lee spoke to us. Do you think the bridge is safe?", "you", None),
        (LEES + "Lee added that tests go on.", "Lee", None),
        (KELLS + "Kell added that the builder lied.", "Kell", None),
        ("Sam Kell opened the shop. " + KELLS, "Kell", None),
        (VARGA + "Mrs Varga said it was open.", "Varga", None),
        ("王军参观了工厂。他说，屋顶漏水。王女士表示，屋顶没有漏水。", "王女士", None),
        (MINISTERS + "The minister added that talks go on.", "minister", None),
        ("Tom Reed met Paul Shaw on Monday. He said the deal was off.", "He", None),
        ("Tom Reed accused Paul Shaw of fraud. He denied taking the money.", "He", None),
        ("Mayor Ines Okafor and Senator Jane Roe toured it. She said it was safe.", "She", None),
        ("王军会见了李明。他说，协议已经取消。", "他", None),
        ("王军指责李明造假。他否认收钱。", "他", None),
    ],
)
def test_the_last_mention_gets_its_speaker(parser, text, mention, speaker):
    last = parser.parse(text).conceivers[-1]
    assert last.text.endswith(mention)
    assert last.speaker == speaker


@pytest.mark.parametrize(
    ("text", "mention", "speaker"),
    [
        (LIFE + "In later years she believed that it failed.", "she", None),
        ("Moody's said that it failed.", "Moody's", "Moody's"),
        ("It failed, according to Moody's.", "Moody's", "Moody's"),
        ("Tom Reed was ill. Reed's view was that it failed.", "Reed's", "Tom Reed"),
        ("Rain fell on the doors. They believed that it failed.", "They", None),
        ("Police came and said so. They're sure that it failed.", "They're", "Police"),
        (
            'Tom Reed, a nurse from Leeds - and a good one - was there. "It failed," he said.',
            "he",
            "Tom Reed",
        ),
        (
            "Tom Reed, son of a farmer who died young, was there. He believed that it failed.",
            "He",
            "Tom Reed",
        ),
        ('Ms Roe\'s son Kell was ill. "It failed," she said.', "she", "Roe"),
        (
            f"Ann Lee is a friend of Tom Lee. {'Rain fell. ' * 4}Then Lee said that it failed.",
            "Lee",
            "Ann Lee",
        ),
        (LEES + "Rain fell. " * 4 + "Then Lee believed that it failed.", "Lee", None),
        ("The White House was shut. The House believed that it failed.", "House", "House"),
        ("Guy Orlo believed that it failed.", "Guy Orlo", "Guy Orlo"),
        ("American Express said that it failed.", "American Express", "American Express"),
        ("General Electric said that it failed.", "General Electric", "General Electric"),
        *(
            (f"{name} said that it failed.", name, name)
            for name in ("One Nation", "Save the Children", "Sunday Post", "Banco General de Lima")
        ),
        ("But Tom Reed said that it failed.", "But Tom Reed", "Tom Reed"),
        ("Mr Van Orlo left. Mrs Van Orlo said that it failed.", "Van Orlo", "Mrs Van Orlo"),
        ("Leeds-based Norvik grew. Norvik said that it failed.", "Norvik", "Norvik"),
        ("Rapper Kofi Mensa left. Mensa said that it failed.", "Mensa", "Kofi Mensa"),
        ("Then Pete left. Pete's always saying that it failed.", "Pete's", "Pete"),
        ("Moody's view changed. Moody's said that it failed.", "Moody's", "Moody's"),
        ("General Tom Reed said that it failed.", "General Tom Reed", "Tom Reed"),
        ("Oh Min-jun said that it failed.", "Oh Min-jun", "Oh Min-jun"),
        ("Hey Steve, come here. Then Steve said that it failed.", "Steve", "Steve"),
        ("Dear Ruiz, come here. Then Ruiz said that it failed.", "Ruiz", "Ruiz"),
        ("Out-of-form Kell was dropped. Kell said that it failed.", "Kell", "Kell"),
        ("Geologist Kell toured the dam. Kell said that it failed.", "Kell", "Kell"),
        ("Ann Marie King left. King said that it failed.", "King", "Ann Marie King"),
        ("Tom Orlo King left. King said that it failed.", "King", "Tom Orlo King"),
        ("Tom King left. The King said that it failed.", "King", "King"),
        ("Tom Reed Sr left. Tom Reed Jr said that it failed.", "Tom Reed", "Tom Reed Jr"),
        ("The Tom Reed Justice in Work Act passed. Tom Reed said so.", "Tom Reed", "Tom Reed"),
    ],
)
def test_a_given_source_gets_its_speaker(text, mention, speaker):
    """The tree is given, as in a saved parse, so the rules alone decide."""
    start = [found.start() for found in re.finditer(rf"\b{mention}\b", text)][-1]
    assert speakers(link_speakers(with_source(text, start, mention))) == [speaker]


def test_a_quoted_pronoun_is_not_whoever_is_quoted():
    text = 'Tom Reed was angry, and Reed said so. Reed said: "He wants it gone."'
    nodes = [("c1", "Tom Reed", "AUTHOR", "pos"), ("c2", "He", "c1", "pos")]
    assert speakers(link_speakers(labelled(text, *nodes))) == ["Tom Reed", None]


def test_two_sources_with_one_noun_stay_apart(parser):
    text = "A Norvik spokesman said profits fell. A Brightway spokesman said sales rose."
    assert speakers(parser.parse(text)) == ["Norvik spokesman", "Brightway spokesman"]


@pytest.mark.parametrize(("lang", "name"), [("en", "Ines Okafor"), ("zh", "林晓岚")])
def test_layout_changes_no_speaker(parser, lang, name):
    rng, expected = random.Random(3), speakers(parser.parse(example(lang)))
    assert expected.count(name) == 2
    widths = rng.sample(range(24, 80), 8)
    wraps = [textwrap.TextWrapper(w).fill if lang == "en" else chopped(w // 2) for w in widths]
    for layout in (*LAYOUTS.values(), *map(each_paragraph, wraps)):
        assert speakers(parser.parse(layout(example(lang)))) == expected


def test_a_corrected_document_is_left_alone(parser):
    record = parser.parse(example("en")).to_dict()
    first, second = [node for node in record["nodes"] if node["type"] == "conceiver"][:2]
    first["speaker"], second["speaker"] = "Ines A. Okafor", None
    corrected = Document.from_json(record)
    assert link_speakers(corrected) == corrected


def test_events_hold_the_linked_conceivers():
    linked = link_speakers(DENIAL)
    assert [source.speaker for source in linked.events[3].sources] == ["witness", "Police"]


def test_linking_changes_only_speakers_in_any_text(parser):
    rng = random.Random(4)
    for _ in range(30):
        text = messy_text(rng, 30).join(rng.sample([ALVAR, LIN, "She said it fell. 她说没有。"], 3))
        document = parser.parse(text)
        assert_well_formed(document)
        unlinked = without_speakers(document)
        assert without_speakers(link_speakers(unlinked)) == unlinked
        assert all(speaker is None or speaker.strip() for speaker in speakers(document))


def test_a_pronoun_is_traced_in_every_block_of_a_long_document(parser):
    story = "So I rang my {}, and, uh, he said the pipe was fine. " + "Rain fell all day. " * 150
    trades = ["plumber", "landlord", "builder", "uncle"]
    assert speakers(parser.parse("".join(map(story.format, trades)))) == trades


def test_any_span_may_be_a_conceiver():
    """Corrected and imported trees have conceivers that the model would never give."""
    rng = random.Random(5)
    for _ in range(300):
        text = messy_text(rng, 12) + rng.choice([ALVAR, LIN, MINISTERS]) + messy_text(rng, 12)
        starts = rng.sample(range(len(text)), 4)
        nodes = [(f"c{n}", text[n : n + rng.randint(1, 9)], "AUTHOR", "pos") for n in starts]
        document = labelled(text, *nodes, lang=rng.choice(["en", "zh"]))
        linked = link_speakers(document)
        assert [replace(node, speaker=None) for node in linked.nodes] == list(document.nodes)
        assert all(speaker is None or speaker.strip() for speaker in speakers(linked))


@pytest.mark.parametrize(
    ("lang", "full", "partial"),
    [
        ("en", "Ines Okafor|Norvik Energy", "Okafor|police|Foreign Ministry|Norvik spokesman"),
        ("zh", "林晓岚|约翰·史密德|东海能源公司", "史密德|警方|王先生|外交部|发言人"),
    ],
)
def test_only_a_full_name_is_the_same_in_another_document(lang, full, partial):
    names = f"{full}|{partial}".split("|")
    assert [name for name in names if is_full_name(name, lang)] == full.split("|")


def test_speakers_do_not_depend_on_the_hash_seed():
    text = f"Ann Lee is a friend of Tom Lee. {'Rain fell. ' * 4}Then Lee said that it failed."
    results = [
        run_mdp("parse", "--format=json", stdin=text, PYTHONHASHSEED=seed).stdout for seed in "123"
    ]
    assert len(set(results)) == 1
    assert '"speaker": "Ann Lee"' in results[0]
