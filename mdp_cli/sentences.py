"""Sentence splitting of normalized, unwrapped English and Chinese text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mdp_cli.document import Language, Span
from mdp_cli.language import EMOJI, OPENER, UNSPACED

_LINE = re.compile(".+")
_STOP = re.compile(r"[.?!。]+")
_CLOSERS = re.compile(rf"""(?:[”')\]》】]| ?[{EMOJI}])*""")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_LAST_WORD = re.compile(r"[A-Za-z.]*\Z")
_NEXT_WORD = re.compile(r"""\s*["“'(\[]*([A-Za-z]+|\S)?""")
_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]|[A-Z]")

# A name follows these, so they never end a sentence.
_TITLE = re.compile(
    "Mr|Mrs|Ms|Mx|Messrs|Dr|Drs|Prof|Sens?|Reps?|Gov|Gen|Lt|Col|Maj|Capt|Cpl|Sgt|Pvt|Adm|Cmdr|Brig"
    r"|Det|Insp|Supt|Rev|Fr|Hon|Rt|Pres|Amb|Atty|Ph|Mt|Ft|vs?|cf|e\.g|i\.e"
)
# These end one only before a word that typically opens the next.
_ABBREVIATION = re.compile(
    "St|Jr|Sr|Inc|Corp|Co|Ltd|Bros|Dept|Univ|Ave|Blvd|Rd|etc|al|approx|Calif|Fla|Mass|Va|Pa"
    "|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec"
)
_BEFORE_NUMBER = re.compile("Nos?|[Vv]ol|[Ff]ig|Art|Sec|Rs|pp?")
# A speaker named right after a quotation stays in its sentence.
_SPEAKER = re.compile(
    r"\s+(?:[A-Z][\w.'-]*\s+){1,4}(?:said|says|asked|asks|added|replied|wrote|reported)[.,]"
    r"""|\s*[^。?!,:“”"]{1,30}(?:[说說道称稱问問]|表示|指出|[补補]充|解[释釋]|[强強][调調])"""
    r"""(?:。|,\s*[“"])"""
)


def split_sentences(text: str, lang: Language) -> list[Span]:
    """Spans that cover all but the white space between sentences. A line ends one."""
    spans = []
    for line in _LINE.finditer(text):
        offset, paragraph = line.start(), line.group()
        cuts = {0, len(paragraph), *_full_stops(paragraph, lang)}
        for start, end in pairwise(sorted(cuts)):
            sentence = paragraph[start:end]
            if stripped := sentence.strip():
                first = offset + end - len(sentence.lstrip())
                spans.append((first, first + len(stripped)))
    return spans


def _next_word(text: str, position: int) -> str:
    match = _NEXT_WORD.match(text, position)
    return (match and match.group(1)) or ""


def _full_stops(paragraph: str, lang: Language) -> Iterator[int]:
    straight_quotes = counted = 0
    for stop in _STOP.finditer(paragraph):
        end = _past_closers(paragraph, stop.end())
        straight_quotes += paragraph.count('"', counted, end)
        counted = end
        # With no space to show its side, a straight quote closes only if one is open.
        if paragraph.startswith('"', end) and (
            straight_quotes % 2 or not paragraph[end + 1 : end + 2].strip()
        ):
            end = _past_closers(paragraph, end + 1)
        if _ends_sentence(paragraph, stop, end, lang):
            yield end


def _past_closers(text: str, position: int) -> int:
    match = _CLOSERS.match(text, position)
    return match.end() if match else position


def _ends_sentence(text: str, stop: re.Match[str], end: int, lang: Language) -> bool:
    marks, closers = stop.group(), text[stop.end() : end]
    following = _next_word(text, end)
    if following in (",", ";", ":", "、", "。", "."):
        return False
    if closers.endswith(("”", '"')) and _SPEAKER.match(text, end):
        return False
    if "。" in marks:
        return True
    if closers.endswith(("》", ")")) and marks != ".":
        return False
    after_han = bool(_UNSPACED.match(text[stop.start() - 1 : stop.start()]))
    if after_han or _UNSPACED.match(following):
        if marks == ".":
            return after_han and (lang == "en" or text[end : end + 1].isspace())
        return "." not in marks
    if not text[end : end + 1].isspace() or following[:1].islower():
        return False
    if marks != "." or closers:
        return True
    return _period_ends_sentence(text[max(0, stop.start() - 24) : stop.start()], following)


def _period_ends_sentence(before: str, following: str) -> bool:
    match = _LAST_WORD.search(before)
    word = match.group() if match else ""
    if _TITLE.fullmatch(word) or (_BEFORE_NUMBER.fullmatch(word) and following.isdigit()):
        return False
    if _ABBREVIATION.fullmatch(word) or _INITIALS.fullmatch(word):
        # After an initial, a lone capital is more likely the next initial.
        return bool(OPENER.fullmatch(following)) and len(word) + len(following) > 2
    return True
