"""The scripts that mdp reads, and which language a text is in."""

import re

from mdp_cli.document import Language

# Contents of regular-expression character classes.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
UNSPACED = HAN + "\u3001-\u303f"
EMOJI = "\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"

_CHINESE = f"[{UNSPACED}\uff01-\uff1f“”]"
BREAK_IN_CHINESE = re.compile(f"(?<={_CHINESE})[ \t]*(?:\r\n?|\n)[ \t]*(?={_CHINESE})")
"""A line break that stands for no space."""

OPENER = re.compile(
    "The|An?|This|That|These|Those|There|He|She|It|They|We|I|You|His|Her|Its|Their|Our|But|And|Yet"
    "|However|Although|Meanwhile|In|On|At|As|After|Before|If|When|While|Since|According|Some|Many"
    "|Mr|Mrs|Ms|Dr"
)
"""Words that typically open an English sentence."""

_WORD = re.compile(f"([{HAN}])|[A-Za-z]+")
_LATIN = "A-Za-z\xc0-\u024f\u1e00-\u1eff"
_LATIN_WORD = re.compile(f"[{_LATIN}]+")
_HAN = re.compile(f"[{HAN}]")
_OTHER_LETTER = re.compile(rf"[^\W\d_{_LATIN}{HAN}\uff00-\uff60]")
# Frequent in English and rare in its neighbours, so no "a", "in", "is" or "was".
_ONLY_ENGLISH = re.compile(
    "the|and|of|to|that|with|from|said|says|have|has|been|were|would|not|this|they|she|his|it|you"
)
# In a short text, letter statistics alone mislead: it must also show one of these, or an accent.
_NEVER_ENGLISH = re.compile(
    "de|del|el|la|las|los|que|le|les|des|est|une?|pas|der|das|und|nicht|ist|il|che|di|non|uma|het"
    "|een|niet|och|att|ikke|og|nie|yang|tidak|dan|bir|ve|.*[^a-z].*"
)
_SAMPLE = 4000
_FEWEST_WORDS, _LONG_TEXT = 3, 25
_ENGLISH_SHARE = 0.06


def detect_language(text: str) -> Language:
    """Chinese if Han characters outnumber Latin words, so that names in either don't mislead."""
    balance = sum(1 if match.group(1) else -1 for match in _WORD.finditer(text))
    return "zh" if balance > 0 else "en"


def is_foreign(text: str) -> bool:
    """Whether a text seems to be in neither English nor Chinese. A few words are not judged."""
    sample = text[:_SAMPLE]
    words, han = _LATIN_WORD.findall(sample), len(_HAN.findall(sample))
    # Letters of other scripts against Latin words and Han characters, weighed as about equal.
    if len(_OTHER_LETTER.findall(sample)) > max(2, 3 * len(words) + han / 3):
        return True
    # Names are no evidence.
    common = [word for word in words if word.islower() and len(word) > 1]
    english = sum(bool(_ONLY_ENGLISH.fullmatch(word.lower())) for word in words)
    if han > len(words) or len(common) < _FEWEST_WORDS or english > _ENGLISH_SHARE * len(words):
        return False
    if len(common) < _LONG_TEXT and not any(map(_NEVER_ENGLISH.fullmatch, common)):
        return False
    import chardet

    return chardet.detect(sample.encode(errors="ignore"))["language"] not in ("en", None)
