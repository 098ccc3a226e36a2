"""Reporting verbs: which of the model's events tells how a source gave its view."""

import re
from collections.abc import Iterator

from mdp_cli.document import Conceiver, Document, Event, Node
from mdp_cli.filters import folded
from mdp_cli.speakers.mention import words

_IRREGULAR = {
    "said": "say",
    "told": "tell",
    "wrote": "write",
    "written": "write",
    "thought": "think",
    "found": "find",
    "felt": "feel",
    "knew": "know",
    "spoke": "speak",
    "shown": "show",
    "swore": "swear",
    "denial": "deny",
}
_ENDING = re.compile(r"(?<=..)(?:ing|ed|es|e|(?<!s)s)\Z")
_SIMPLIFIED = str.maketrans(
    "說稱認為顯訴報導發現補聲擔強調應籲議紹決諾預計責寫絕覺懷釋證實譴評質問堅駁辯斷測講確規憶記憂陳嘆價達準備",
    "说称认为显诉报导发现补声担强调应吁议绍决诺预计责写绝觉怀释证实谴评质问坚驳辩断测讲确规忆记忧陈叹价达准备",
)
# An English verb also finds these.
_CHINESE = {
    "say": "说 说道 表示 称 指 指出 讲 坦言 直言 表明",
    "tell": "告诉 告知",
    "deny": "否认",
    "claim": "声称 宣称 自称 辩称",
    "insist": "坚称 坚持",
    "admit": "承认 坦承",
    "accuse": "指责 指控",
    "criticise": "批评 谴责",
    "warn": "警告 提醒",
    "announce": "宣布 公布 通报",
    "report": "报道 报导 报告",
    "confirm": "证实 确认",
    "believe": "相信",
    "think": "认为 觉得 以为",
    "expect": "预计 预测 估计",
    "hope": "希望",
    "fear": "担心",
    "doubt": "怀疑 质疑",
    "promise": "承诺 保证",
    "urge": "呼吁 敦促",
    "demand": "要求",
    "suggest": "建议 暗示",
    "refuse": "拒绝",
    "reject": "驳斥 反驳",
    "reply": "回应 回答",
    "add": "补充",
    "stress": "强调",
    "explain": "解释 介绍",
    "reveal": "透露 披露",
    "show": "显示",
    "find": "发现",
    "write": "写道",
    "ask": "问 问道",
    "decide": "决定",
    "plan": "计划 打算",
    "agree": "同意",
}
_OTHERS = words("""
    acknowledge advise allege answer argue assert assure blame call caution comment complain concede
    conclude condemn confess contend continue criticize declare describe dismiss dispute emphasise
    emphasize estimate feel forecast indicate inform intend know maintain note observe order pledge
    predict propose recall recommend refute reiterate remark request respond rule state swear
    testify threaten tweet vow want worry appeal cite denounce express point praise quote remember
    提到 提出 分析 回忆 反映 判断 裁定 抱怨 评论 主张 规定 引述 援引 形容 想 想要 知道
    记得 担忧 声明 陈述 讲述 描述 提议 猜测 期望 感叹 评价 表达 发誓 爆料 准备
""")
_PARTNERS = {word: english for english, listed in _CHINESE.items() for word in listed.split()}
_INVERTED = re.compile(r"""[,"”'’]\s*\Z""")
_OPENS_REPORT = re.compile(r"""\s+that\b|[:：]|[,，]\s*["“「]""")
_ACCORDING_TO = re.compile(r"(?i)according\s+to\b[^,]*\Z")
# In nodes, and in characters.
_REACH, _BESIDE, _TITLE_LENGTH = 40, 12, 70


def stem(verb: str) -> str:
    """The same for all forms of an English verb, and for a Chinese one in both scripts."""
    word = folded(verb).translate(_SIMPLIFIED)
    word = _ENDING.sub("", _IRREGULAR.get(word, word)).replace("y", "i")
    return word[:-1] if word[-2:-1] == word[-1:] and word.isascii() else word


_REPORTING = {stem(verb) for verb in (*_CHINESE, *_PARTNERS, *_OTHERS)}


def is_form_of(verb: Node, wanted: str) -> bool:
    own = stem(verb.text)
    return stem(wanted) in (own, stem(_PARTNERS.get(own, verb.text)))


def reporting_verbs(document: Document) -> dict[str, list[Node]]:
    """Under each conceiver's id, the verbs that it is the subject of, in text order."""
    return {
        # In "Lee did not deny it", there is no denial.
        node.id: [
            verb for verb in _verbs(document, index) if verb.strength not in ("neg", "prtneg")
        ]
        for index, node in enumerate(document.nodes)
        if isinstance(node, Conceiver)
    }


def _verbs(document: Document, index: int) -> list[Node]:
    text, source = document.text, document.nodes[index]
    start, end = document.sentence_of(source)
    lead = max(start, source.start - _TITLE_LENGTH)
    if _ACCORDING_TO.search(text, lead, source.start):
        return []
    following = list(_following(document, index, end))
    verbs = [event for event in following if _reports_for(event, source)]
    # "…," said Mayor Okafor
    for before in document.nodes[max(0, index - 1) : index]:
        is_inverted = _INVERTED.search(text, max(start, before.start - _BESIDE), before.start)
        if before.end >= lead and is_inverted and _reports_for(before, source):
            verbs.insert(0, before)
    # No list has every verb, but a quotation or a clause right after one shows what it is.
    beside = [event for event in following[:1] if event.start - source.end <= _BESIDE]
    return verbs or [event for event in beside if _OPENS_REPORT.match(text, event.end)]


def _following(document: Document, index: int, end: int) -> Iterator[Node]:
    """The events after a conceiver, up to the end of its sentence or another source's turn."""
    for node in document.nodes[index + 1 : index + _REACH]:
        if node.start >= end:
            return
        if isinstance(node, Event):
            yield node
        elif node.parent == document.nodes[index].parent:
            return


def _reports_for(node: Node, source: Node) -> bool:
    is_sibling = isinstance(node, Event) and node.parent == source.parent
    return is_sibling and stem(node.text) in _REPORTING
