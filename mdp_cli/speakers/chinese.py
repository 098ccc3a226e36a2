"""Finding Chinese mentions. With no capitals to go by, a name must show more than its shape."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mdp_cli.document import Span
from mdp_cli.speakers import chinese_words as known
from mdp_cli.speakers import english_names
from mdp_cli.speakers.mention import Form, Gender, Kind, Mention, any_of
from mdp_cli.speakers.sentence import EVENT, Sentence

_PRONOUNS: dict[str, tuple[Form, Kind | None, Gender | None]] = {
    "他": ("pronoun", "person", "male"),
    "她": ("pronoun", "person", "female"),
    "它": ("pronoun", "body", None),
    "我": ("first person", "person", None),
    **{one + many: ("pronoun", "crowd", None) for one in "他她它" for many in "们們"},
    **{one + many: ("pronoun", None, None) for one in "我你" for many in "们們"},
    **dict.fromkeys(["你", "您", "其", "自己", "对方", "對方"], ("pronoun", None, None)),
}
_DOTS = "·•・‧."
_ROLE, _BODY = any_of(known.ROLES), any_of(known.BODIES)
_NOUN = re.compile(f"{any_of(known.ROLES | known.BODIES | known.THINGS | known.CROWDS)}[们們]?\\Z")
_ROLES, _BODY_ENDING = re.compile(_ROLE), re.compile(rf"{_BODY}\Z")
_PLACE = re.compile(any_of(known.PLACES))
_TITLE = re.compile(rf"{_ROLE}\Z")

# Words that are never part of a name, and often stand right beside one.
_GRAMMAR = (
    "的了在是与與和及对對向也还還则則却卻就都已曾将將于於被把从從"
    "据據但而又并並不没沒等说說称稱该該这這那其他她一有为為"
)
# Han is named by what it is not: each class that listed it would take milliseconds to compile.
_NOT_HAN = r"\W\x00-\u04ff"
_GIVEN = f"[^{_GRAMMAR}{_NOT_HAN}]"
_NATIVE = f"[{known.SURNAMES}]{_GIVEN}{{1,2}}?"
_SOUNDS = f"[{known.TRANSLITERATION}]"
_DOTTED = rf"{_SOUNDS}{{1,7}}(?:[{_DOTS}-](?:[A-Z][{_DOTS}])?{_SOUNDS}{{1,8}}){{1,3}}"
_LATIN = r"[A-Z][a-zà-ÿ]+(?:[ -][A-Z][a-zà-ÿ]+){1,3}"
_TIME = "[今昨当當近日周週上本星此随隨][天日前时時后後周週月期一二三四五六晚]|[0-9]"
_ENDS = rf"(?={_TIME}|[{_GRAMMAR}]|先生|女士|[{_NOT_HAN}]|\Z)"
_PERSON = f"{_DOTTED}|{_LATIN}|{_SOUNDS}{{2,7}}{_ENDS}|{_NATIVE}{_ENDS}"
_LOOKS_PERSONAL = re.compile(f"{_PERSON}|.+[{_DOTS}].+|[A-Z][a-zà-ÿ]+")
_CLAUSE_START = r"(?:(?<![^,:;“”])|(?<=[但而]))"
_CANDIDATE = re.compile(
    rf"{_ROLE}(?P<titled>{_PERSON})|(?P<foreign>{_DOTTED}|(?<![(A-Za-z ]){_LATIN})"
    rf"|(?P<polite>[{known.SURNAMES}]{_GIVEN}{{0,2}}(?:先生|女士|小姐))"
    rf"|(?P<pronoun>(?<!其)[他她](?![们們人的]))"
    rf"|{_CLAUSE_START}(?P<opening>(?:{_PERSON})|(?:{_GIVEN}|[A-Za-z]){{2,10}}{_BODY}{_ENDS})"
    rf"|(?<={EVENT})了?(?P<met>{_PERSON})|(?<=[与與和])(?P<partner>{_NATIVE}{_ENDS})"
    rf"|(?P<noun>{_ROLE}(?={EVENT}))"
)
_MODIFIERS = re.compile(rf"(?:{_GIVEN}|[A-Za-z]){{0,12}}\Z")
_POINTS_BACK = re.compile(r"(?:[该該]|[这這那此][位名家个個间間]|上述)([^,。“”:;]{0,6})\Z")
_MANY = re.compile(
    r"(?:[两兩三几幾多数數][位名家个個]|一些|部分|不少|[许許很]多)[^,。“”:;]{0,10}\Z"
)
_COUNTED = re.compile(rf"(?:一[位名家个個]|有)[^,。“”:;]{{0,10}}\Z|{_MANY.pattern}")
_OBJECT = re.compile(rf"[{EVENT}对對向与與和跟给給被把及][了过過]?[^,:;“”]{{0,12}}\Z")
_FORMER = re.compile("(?<![目日此之当當年月天])前")
_POSSESSIVE = ("的", "之")
# 王太太 goes by her husband's surname, so a 王军 is hardly she.
_WIFE = ("太太", "夫人")
_LONGEST_NAME = 8


def find_mentions(sentences: Sequence[Sentence]) -> Iterator[Mention]:
    """The conceivers, and whatever else a later one could point back to."""
    sources = [[_conceiver(s, span) for span in s.conceivers] for s in sentences]
    names = {mention.text for found in sources for mention in found if mention.form == "name"}
    # A surname alone is a mention too.
    names |= {_parts(name)[-1] for name in names}
    for sentence, found in zip(sentences, sources, strict=True):
        yield from found
        taken = {at for mention in found for at in range(*mention.span)}
        for mention in _others(sentence, names):
            if taken.isdisjoint(range(*mention.span)):
                taken.update(range(*mention.span))
                yield mention


def is_variant(short: str, full: str, kind: Kind | None) -> bool:
    """Whether `short` can be a shorter name for `full`, whose kind is given."""
    if short.isascii() and full.isascii():
        return english_names.is_variant(short, full, kind)
    if len(short) >= len(full) and not _TITLE.search(short):
        return False
    if kind == "body":
        is_stem = full.startswith(short) and short not in known.PLACES and short[-1] not in "国國"
        return is_stem and full.removeprefix(short) in known.COMPANY_ENDINGS
    part, whole = _parts(short), _parts(full)
    if len(whole) > 1:
        return part in (whole[-len(part) :], whole[:1], [whole[0], whole[-1]])
    if short.endswith(_WIFE):
        return False
    # 林市长 for 林晓岚, and 安倍 for 安倍晋三
    stem = _TITLE.sub("", short)
    is_surname = len(stem) == 1 or (len(stem), len(full)) == (2, 4)
    return is_surname and full.startswith(stem) and len(full) <= 4 and not _TITLE.search(full)


def keys(name: str) -> set[str]:
    """A name shares one of these with each of its variants."""
    return english_names.keys(name) if name.isascii() else {part[0] for part in _parts(name)}


def qualified(noun: Mention) -> str:
    """A noun with the place that leads up to it: 德国媒体. Nothing else shows where to start."""
    place = _PLACE.search(noun.qualifier)
    return noun.qualifier[place.start() :] + "".join(noun.roles) if place else noun.text


def is_full_name(name: str) -> bool:
    if name.isascii():
        return english_names.is_full_name(name)
    if len(_parts(name)) > 1:
        return True
    if _BODY_ENDING.search(name):
        return len(name) > 3 and not _is_noun(name)
    is_foreign = re.fullmatch(f"{_SOUNDS}{{3,}}", name)
    return bool(re.fullmatch(_NATIVE, name)) and not (is_foreign or _NOUN.search(name))


def _parts(name: str) -> list[str]:
    return [part for part in re.split(f"[{_DOTS}]", name) if part] or [name]


def _is_noun(text: str) -> bool:
    noun = _NOUN.search(text)
    if not noun or noun.start() == 0:
        return bool(noun)
    if noun[0] in known.BODIES:
        return text[0] in "该該" or text in known.OFFICES
    # 王先生 and 林市长 are names.
    return not (noun[0] in known.ROLES and noun.start() == 1 and text[0] in known.SURNAMES)


def _conceiver(sentence: Sentence, span: Span) -> Mention:
    start, end = span
    text = sentence.text[start:end]
    title = _ROLES.match(sentence.masked, end)
    titled = _CANDIDATE.match(sentence.masked, start)
    if sentence.text[start : end + 1] in _PRONOUNS:
        text = sentence.text[start : end + 1]
    if text in _PRONOUNS:
        mention = Mention(sentence, span, *_PRONOUNS[text])
    elif titled and titled["titled"]:
        mention = _name(sentence, titled.span("titled"))
    elif len(text) == 1 and title:
        mention = _name(sentence, (start, title.end()))
    else:
        mention = _noun(sentence, span) if _is_noun(text) else _name(sentence, span)
    return replace(mention, conceiver=sentence.conceivers[span], is_subject=True)


def _others(sentence: Sentence, names: set[str]) -> Iterator[Mention]:
    candidates = list(_CANDIDATE.finditer(sentence.masked))
    # A longer name comes first, but the model knows better than a pattern where a name ends.
    for match in candidates:
        if match["foreign"] or len(_parts(match["titled"] or "")) > 1:
            yield _name(sentence, match.span(match.lastgroup or 0))
    for span in _places_of(names, sentence.masked):
        yield _name(sentence, span)
    for match in candidates:
        span = match.span(match.lastgroup or 0)
        text = sentence.text[slice(*span)]
        if match["pronoun"]:
            is_subject = _is_subject(sentence, span)
            yield Mention(sentence, span, *_PRONOUNS[text], is_subject=is_subject)
        elif match["met"] or match["partner"]:
            is_met = sentence.text.endswith(known.ENCOUNTERS, 0, match.start())
            if is_met or (match["partner"] and sentence.after(span[1]).startswith((EVENT, "一"))):
                yield replace(_name(sentence, span), kind="person")
        elif _is_noun(text):
            # Most nouns before a verb only lead up to a name, or are in an aside.
            is_counted = _COUNTED.search(sentence.before(span[0])[-14:])
            if is_counted or _gender(frozenset([text])) or text.startswith(("该", "該")):
                yield _noun(sentence, span)
        elif not match["opening"] or _BODY_ENDING.search(text) or _surely_opens(sentence, span):
            yield _name(sentence, span)


def _surely_opens(sentence: Sentence, span: Span) -> bool:
    """Many common words start with a surname, but few of three characters come before a verb."""
    return span[1] - span[0] > 2 or sentence.after(span[1]).startswith((EVENT, "在"))


def _places_of(names: set[str], text: str) -> Iterator[Span]:
    for start in range(len(text) - 1):
        for end in range(min(len(text), start + _LONGEST_NAME), start + 1, -1):
            if text[start:end] in names:
                yield start, end
                break


def _name(sentence: Sentence, span: Span) -> Mention:
    start, end = span
    text, before = sentence.text[start:end], sentence.before(start)
    modifiers = _modifiers(before)
    own_title = _TITLE.search(text) or _ROLES.match(sentence.after(end))
    titles = _ROLES.findall(modifiers) if _TITLE.search(modifiers) else []
    roles = frozenset([*titles, *([own_title[0]] if own_title else [])])
    ending = _BODY_ENDING.search(text)
    is_place = text in known.PLACES or (len(text) > 3 and text.endswith(("尼亚", "尼亞", "斯坦")))
    is_personal = _LOOKS_PERSONAL.fullmatch(text) and (not is_place or len(_parts(text)) > 1)
    # 王军 and 李建国 end as bodies do.
    is_body = ending and not (is_personal and ending[0] in "军軍国國")
    kind: Kind | None = None
    if titles or (roles and (is_personal or _TITLE.search(text))):
        kind = "person"
    elif is_body or not is_personal:
        kind, roles = "body", frozenset([ending[0], ending[0][-1]] if ending else [])
        roles |= {"公司"} if roles & known.COMPANY_ENDINGS else set()
    elif len(_parts(text)) > 1:
        kind = "person"
    gender = _gender(roles)
    if len(_parts(text)) > 1 and _parts(text)[0].endswith(known.FEMALE_ENDINGS):
        gender = "female"
    if titles and _FORMER.search(modifiers):
        roles = frozenset()
    is_subject = _is_subject(sentence, span)
    return Mention(
        sentence, span, "name", kind, gender, roles, modifiers + text, is_subject=is_subject
    )


def _noun(sentence: Sentence, span: Span) -> Mention:
    start, end = span
    lead_up = sentence.before(start) + sentence.text[start:end]
    noun = _NOUN.search(sentence.text[start:end])
    head = noun[0] if noun else ""
    lead_up = lead_up.removesuffix(head)
    pointer = _POINTS_BACK.search(lead_up[-8:])
    qualifier = pointer[1] if pointer else _modifiers(lead_up)
    kind: Kind = "body" if head in known.BODIES | known.THINGS else "crowd"
    is_plural = sentence.text.startswith(("们", "們"), end) or _MANY.search(lead_up[-14:])
    if head in known.ROLES and not is_plural:
        kind = "person"
    # An office needs no article: 市长说 is "the mayor said".
    is_office = head.endswith(known.OFFICE_ENDINGS) or head in known.LOOSE_BODIES
    is_bare = is_office and not _COUNTED.search(lead_up[-14:]) and not lead_up.endswith("的")
    return Mention(
        sentence,
        span,
        "noun",
        kind,
        _gender(frozenset([head])),
        frozenset([head]),
        qualifier,
        is_definite=bool(pointer) or is_bare,
        is_subject=_is_subject(sentence, span),
    )


def _modifiers(before: str) -> str:
    match = _MODIFIERS.search(before[-12:])
    return match[0] if match else ""


def _is_subject(sentence: Sentence, span: Span) -> bool:
    is_owner = sentence.after(span[1]).startswith(_POSSESSIVE)
    return not is_owner and not _OBJECT.search(sentence.before(span[0])[-14:])


def _gender(roles: frozenset[str]) -> Gender | None:
    if roles & known.FEMALE_ROLES:
        return "female"
    return "male" if roles & known.MALE_ROLES else None
