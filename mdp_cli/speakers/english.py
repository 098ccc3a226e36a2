"""Finding English mentions, by capitals, titles and the model's own nodes."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mdp_cli.document import Span, touched
from mdp_cli.speakers import english_words as known
from mdp_cli.speakers.mention import Form, Gender, Kind, Mention, any_of
from mdp_cli.speakers.sentence import EVENT, Sentence

_PRONOUNS: dict[str, tuple[Form, Kind | None, Gender | None]] = {
    **dict.fromkeys(["he", "him", "his"], ("pronoun", "person", "male")),
    **dict.fromkeys(["she", "her"], ("pronoun", "person", "female")),
    **dict.fromkeys(["it", "its"], ("pronoun", "body", None)),
    **dict.fromkeys(["they", "them", "their"], ("pronoun", "crowd", None)),
    **dict.fromkeys(["i", "me", "my"], ("first person", "person", None)),
    **dict.fromkeys(
        ["we", "us", "our", "you", "your", "who", "which", "that", "this"], ("pronoun", None, None)
    ),
}
_NOT_PRONOUNS = ("US", "WHO")
_GIVEN_NAMES = known.MALE_NAMES | known.FEMALE_NAMES
_NOT_PERSONS = known.BODIES | known.THINGS | known.IMPERSONAL
_COMMON = known.ROLES | known.BODIES | known.THINGS | known.CROWDS | known.OPENERS
# These lead up to a name, or are part of it: "American Express", "General Electric".
_LEAD_OR_NAME = known.NATIONALITIES | known.GREETINGS | {"dean", "general"}
_ANTECEDENTS = known.ROLES | {f"{role}s" for role in known.ROLES} | known.CROWDS | {"he", "she"}

_WORD = re.compile(r"(?:[A-Z]\.)+|[^\W\d_]+(?:(?:-|'(?=[A-Z]))[^\W\d_]+)*")
_CAPITAL = "A-ZÀ-ÖØ-ÞĆČĐİŁŚŞŠŻŽ"
_CAPITALISED = rf"(?:(?:[A-Z]\.)+|(?:al-|el-)?[{_CAPITAL}][^\W\d_]*(?:(?:-|'(?=[A-Z]))[^\W\d_]+)*)"
_RUN = re.compile(
    rf"(?<![\w'-]){_CAPITALISED}(?: (?:{any_of(known.PARTICLES)} )*{_CAPITALISED}){{0,8}}(?!\w)"
)
# The rest of "Ministry of Health".
_GOES_ON = re.compile(rf" (?:of|for|on)(?: the)?(?: {_CAPITALISED}){{1,4}}")
_SUFFIX = re.compile(rf" {any_of(known.SUFFIXES)}\b", re.IGNORECASE)
_HONORIFIC = re.compile(rf"\b{any_of(known.HONORIFICS)}\.? \Z", re.IGNORECASE)
_TOKEN = re.compile(r"[\w-]+")
_CONTRACTION = re.compile(r"(s?he|it|they|i|we|you)'(?:s|re|ve|ll|d|m)", re.IGNORECASE)
# After this, a noun describes somebody who was just mentioned.
_APPOSITION_LEAD = re.compile(
    r"(?:, \d+)?(?:, | \()(?:(?:an?|the|his|her|their|[A-Z]\w+'s)(?: [\w'-]+){0,3} )?\Z"
)
_INTRODUCED = re.compile(r", (?:(?:an?|the|who|whose|aged|from|\d+)\b|[\w. ]{1,20}'s |\w+ of )")
# "Geologist" and "Out-of-form" are no part of the name after them.
_DESCRIBES = re.compile(r"(?:log|ic|al|an|iv)ist\Z|ician\Z|-\w+-")
_OWNER = re.compile(r"'s? ")
_OWNED = re.compile(r" (?!(?:[a-z]+(?:ed|ly|s)|said|told|had|will|also|did|and|of|on|in)\b)\w")
_LONGEST_LEAD = 50
_APPOSITION = re.compile(r"(?:, \d+)?(?:,| \()(?: ?(?:who is|who was))? ?((?:[\w.'&-]+ ?){1,9})")
_PERSONAL_TAIL = re.compile(r", (?:who|\d\d)\b|,? (?:himself|herself)")
_AUXILIARY = "is|was|has|had|will|would|did|does|can|could|may|might|should|must|'s been|'d|'ll"
_PREDICATE = re.compile(
    rf"(?: (?:of|from|at|for) [^,{EVENT}]{{1,40}}?)?(?:,[^\"]{{1,70}}?,| \([^)]{{1,50}}\))?"
    rf"(?: [a-z]+ly| also| then| later| never| now| first)? ?(?:{EVENT}|(?:{_AUXILIARY})\b)"
)
_PAST = re.compile(r" (?:[a-z]+ed|was|has|had)\b")
_RUNNING_TEXT = re.compile(r"(?<![\w'-])[a-z]{4}|\.\W{0,4}\Z")
_OBJECT = re.compile(rf"\b{any_of(known.PREPOSITIONS)} \Z", re.IGNORECASE)
_DEFINITE, _INDEFINITE = {"the", "this", "that"}, {"a", "an", "one", "another"}
_AGENT_ENDINGS = ("er", "or", "ist", "ian", "ant", "man")


def find_mentions(sentences: Sequence[Sentence]) -> Iterator[Mention]:
    """The conceivers, and whatever else a later one could point back to."""
    mentions = list(_mentions(sentences))
    _tell_couples_apart(mentions)
    surnames = {mention.text.rpartition(" ")[2] for mention in mentions if " " in mention.text}
    for mention in mentions:
        # Alone, Thomas is a man's name, unless the text has a Helen Thomas.
        if mention.form == "name" and mention.kind is None and mention.text not in surnames:
            mention.gender = mention.gender or _gender(frozenset(), mention.text.lower())
        yield mention


def _tell_couples_apart(mentions: list[Mention]) -> None:
    """Where there is both a Mr and a Mrs Kell, the title is part of each name."""
    titled: dict[str, list[tuple[Mention, int]]] = defaultdict(list)
    for mention in mentions:
        if mention.form == "name" and mention.gender and " " not in mention.text:
            title = _HONORIFIC.search(mention.sentence.before(mention.span[0])[-7:])
            if title:
                titled[mention.text].append((mention, len(title[0])))
    for namesakes in titled.values():
        if len({mention.gender for mention, _ in namesakes}) > 1:
            for mention, length in namesakes:
                mention.span = mention.span[0] - length, mention.span[1]


def _mentions(sentences: Sequence[Sentence]) -> Iterator[Mention]:
    lower_case = {word for s in sentences for word in s.text.split() if word.islower()}
    runs = [list(_names(sentence)) for sentence in sentences]
    # Any word has a capital at the start of a sentence.
    proper = {
        word.lower()
        for sentence, names in zip(sentences, runs, strict=True)
        for span in (*names, *sentence.conceivers)
        if span in sentence.conceivers or not _opens(sentence, span)
        for word in sentence.text[slice(*span)].split()
    }
    surnames = {
        sentence.text[slice(*span)].partition(" ")[2].rpartition(" ")[2]
        for sentence, names in zip(sentences, runs, strict=True)
        for span in names
    }
    for sentence, names in zip(sentences, runs, strict=True):
        found = [
            _conceiver(sentence, span, names, lower_case, surnames) for span in sentence.conceivers
        ]
        yield from found
        taken = {at for mention in found for at in range(*mention.span)}
        for span in names:
            text = sentence.text[slice(*span)].lower()
            acts = not text.endswith("s") and _PAST.match(sentence.text, span[1])
            is_name = (text in proper or text in _GIVEN_NAMES or acts) and text not in lower_case
            is_name = is_name and text not in known.MONTH_NAMES
            if taken.isdisjoint(range(*span)) and (is_name or " " in text):
                found.append(_name(sentence, span))
                yield found[-1]
        yield from _others(sentence, taken, [own for own in found if own.form == "name"])


def _others(sentence: Sentence, in_sources: set[int], names: list[Mention]) -> Iterator[Mention]:
    """The subjects that could be sources, but aren't here."""
    in_crowds = {at for name in names if name.kind == "crowd" for at in range(*name.span)}
    people = sorted(name.span[1] for name in names if name.kind == "person" or name.is_subject)
    for word in _TOKEN.finditer(sentence.masked):
        start, end = word.span()
        if word[0].lower() not in _ANTECEDENTS or start in in_sources:
            continue
        mention = _common(sentence, word.span())
        if mention.form == "noun":
            last = bisect(people, start) - 1
            is_near = last >= 0 and start - people[last] < _LONGEST_LEAD
            is_apposed = is_near and _APPOSITION_LEAD.match(sentence.masked, people[last], start)
            if is_apposed or start in in_crowds or _named_after(sentence, end):
                continue
        if mention.is_subject:
            yield mention


def is_variant(short: str, full: str, kind: Kind | None) -> bool:
    """Whether `short` can be a shorter name for `full`, whose kind is given."""
    part, whole = _parts(short), _parts(full)
    if short.isupper() and len(part) == 1 and len(whole) > 1 and part[0] == _initials(full):
        return True
    if len(part) > 1 and part[0] in known.HONORIFICS and whole[0] not in known.HONORIFICS:
        part = part[1:]
    if len(part) >= len(whole):
        return False
    if kind == "body":
        rest = whole[len(part) :]
        if whole[: len(part)] == part:
            return known.COMPANY_ENDINGS.issuperset(rest) and part[0] not in known.IMPERSONAL
        is_ending = whole[-len(part) :] == part and full != "White House"
        return is_ending and part[-1] in known.BODIES and _is_generic(short)
    if kind is None and part[-1] in known.IMPERSONAL:
        return False
    whole = [word for word in whole if word not in known.SUFFIXES] or whole
    return part in (whole[-len(part) :], whole[: len(part)], [whole[0], whole[-1]])


def keys(name: str) -> set[str]:
    """A name shares one of these with each of its variants."""
    return {*_parts(name), _initials(name)}


def qualified(noun: Mention) -> str:
    """A noun with the names that lead up to it: "White House spokesman"."""
    names = [word for word in noun.qualifier.split() if word[0].isupper()]
    return " ".join([*(word for word in names if word.lower() not in known.OPENERS), noun.text])


def _is_generic(name: str) -> bool:
    """Whether many go by this name: "Foreign Ministry"."""
    return all(word in _COMMON or word in known.OFFICE_WORDS for word in _parts(name))


def is_full_name(name: str) -> bool:
    parts = _WORD.findall(name)
    capitals = len(parts) > 1 and not (parts[0].islower() or parts[-1].islower())
    return capitals and not _is_generic(name) and known.TITLES.isdisjoint(_parts(name)[:1])


def _parts(name: str) -> list[str]:
    return [word.replace(".", "") for word in map(str.lower, _WORD.findall(name))] or [name]


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isupper()).lower()


def _names(sentence: Sentence) -> Iterator[Span]:
    """Runs of capitalised words, without the titles and the other words that lead up to a name."""
    if sentence.text.count(" ") > 4 and not _RUNNING_TEXT.search(sentence.text):
        return  # In a headline, capitals show nothing.
    for run in _RUN.finditer(sentence.masked):
        start, end = _without_title(sentence, run.span())
        if start < end:
            is_body = sentence.text[start:end].rpartition(" ")[2].lower() in known.BODIES
            tail = _GOES_ON.match(sentence.masked, end) if is_body else None
            yield start, tail.end() if tail else end


def _without_title(sentence: Sentence, span: Span) -> Span:
    start, end = span
    found = list(_WORD.finditer(sentence.text, start, end))
    parts = [word[0].lower() for word in found]
    while parts and parts[-1] in known.OPENERS and len(parts) > 1:
        parts.pop()
        end = found[len(parts) - 1].end()
    first, is_body = 0, bool(parts) and parts[-1] in known.BODIES
    for index, part in enumerate(parts):
        is_last = index == len(parts) - 1
        after_given_name = index > first and parts[index - 1] in _GIVEN_NAMES
        # As in "Martin Luther King".
        is_surname = is_last and part in known.TITLE_SURNAMES and parts[first] in _GIVEN_NAMES
        leads = not is_last and (part in known.GREETINGS or _DESCRIBES.search(part))
        if (
            (part in known.TITLES and not (is_body or after_given_name or is_surname))
            or part in known.OPENERS
            or ((leads or part in known.NATIONALITIES) and index == first and not is_body)
        ):
            first = index + 1
        elif part in _GIVEN_NAMES and not (is_last or is_body or after_given_name):
            leading = parts[first:index]
            is_lead = any(word in _NOT_PERSONS or _DESCRIBES.search(word) for word in leading)
            first = index if is_lead else first
    return (found[first].start(), end) if first < len(parts) else (end, end)


def _conceiver(
    sentence: Sentence, span: Span, names: list[Span], lower_case: set[str], surnames: set[str]
) -> Mention:
    conceiver = sentence.conceivers[span]
    text = sentence.text[slice(*span)]
    text = contraction[1] if (contraction := _CONTRACTION.fullmatch(text)) else text
    # The 's of "Reed's view" is no part of the name; that of "Moody's said" is.
    is_owner = _OWNED.match(sentence.text, span[1])
    text = (is_owner and text.removesuffix("'s")) or text
    span, word = (span[0], span[0] + len(text)), text.lower()
    is_common = word in _PRONOUNS or word.removesuffix("s") in _COMMON or word in _COMMON
    is_common = is_common or (
        _opens(sentence, span) and (word in lower_case or word.endswith(known.PLURAL_ENDINGS))
    )
    start, end = span
    first, *rest = _parts(text)
    is_whole = len(rest) == 1 and first in _LEAD_OR_NAME and rest[0] not in known.TITLES
    if known.FUNCTION_WORDS.isdisjoint(rest) and not is_whole:
        start = min(_without_title(sentence, span)[0], end)
    # The model may have taken one word of a name.
    for index in touched(names, *span) if text.isalpha() and not text.isupper() else ():
        start, end = names[index]
    is_alone = (start, end) == span and " " not in text
    is_noun = text.islower() or start == end or (is_common and is_alone)
    determiner, _ = _last_phrase(sentence.before(span[0]))
    is_surname = text in surnames and word in known.ROLES and not determiner
    if is_noun and not is_surname and text not in _NOT_PRONOUNS:
        mention = _common(sentence, span)
        if mention.form == "noun" and (name := _named_beside(sentence, mention)):
            mention = _name(sentence, name)
    else:
        start, end = (start, end) if start < end else span
        suffix = _SUFFIX.match(sentence.masked, end)
        mention = _name(sentence, (start, suffix.end() if suffix else end))
    return replace(mention, conceiver=conceiver, is_subject=True)


def _opens(sentence: Sentence, span: Span) -> bool:
    """Whether a single word starts the sentence or a quotation."""
    is_first = not any(map(str.isalnum, sentence.before(span[0])[-3:]))
    return is_first and " " not in sentence.text[slice(*span)]


def _named_after(sentence: Sentence, end: int) -> Span | None:
    """The name in "spokesman Tom Reed" or "the spokesman, Tom Reed,"."""
    has_comma = sentence.masked.startswith(",", end)
    run = _RUN.match(sentence.masked, end + 1 + has_comma)
    if not run or (has_comma and not sentence.masked.startswith((",", "."), run.end())):
        return None
    start, stop = _without_title(sentence, run.span())
    return (start, stop) if start < stop else None


def _named_beside(sentence: Sentence, noun: Mention) -> Span | None:
    name = _named_after(sentence, noun.span[1]) if noun.kind == "person" else None
    return name if name and _name(sentence, name).kind == "person" else None


def _last_phrase(before: str) -> tuple[str, list[str]]:
    """The determiner, if any, of the phrase that a text breaks off in, and its other words."""
    between: list[str] = []
    for word in reversed(before.split()[-7:] if before.endswith(" ") else []):
        plain = word.lstrip("\"'([").lower()
        if plain in _DEFINITE or plain in _INDEFINITE:
            return plain, between
        ends_phrase = plain in known.FUNCTION_WORDS or EVENT in plain or plain[-1:] in ',;:")-'
        if ends_phrase or (plain.endswith(".") and plain.count(".") == 1 and len(plain) > 5):
            break
        between.insert(0, word.lstrip("\"'(["))
    return "", between


def _name(sentence: Sentence, span: Span) -> Mention:
    start, end = span
    text = sentence.text[start:end]
    parts = _parts(text)
    determiner, leading = _last_phrase(sentence.before(start))
    is_apposed = sentence.before(start).endswith(", ") and sentence.after(end)[:1] in ",."
    if is_apposed and not leading:
        leading = _last_phrase(sentence.before(start)[:-2] + " ")[1]
    title = _parts(" ".join(leading))
    # In "Ms Lee's son Tom", only "son" is about Tom.
    own_title = _parts(_OWNER.split(" ".join(leading))[-1])
    apposition = _apposition(sentence.after(end))
    described = [*title[-1:], *apposition[-1:]]
    roles = known.ROLES.intersection(own_title if title[-1] in known.ROLES else ())
    roles |= known.ROLES.intersection(apposition[-1:])
    # The surest signs come first.
    kind: Kind | None = None
    is_named_body = parts[-1] in known.BODIES or (parts[0] in known.BODIES and "of" in parts)
    has_given_name = parts[0] in _GIVEN_NAMES and len(parts) > 1
    is_regional = parts[0] in known.REGIONS and len(parts) > 1  # Alone, West may be a surname.
    if is_named_body or (text.isupper() and len(parts) == 1):
        kind = "body"
    elif title[-1] in known.ROLES or has_given_name:
        kind = "person"
    elif _NOT_PERSONS & {*parts} or is_regional or known.BODIES & {*described}:
        kind = "body"
    elif roles or _PERSONAL_TAIL.match(sentence.after(end)):
        kind = "person"
    elif parts[-1].endswith(known.HUMAN_PLURALS):
        kind = "crowd"
    elif (determiner and not leading) or sentence.text.startswith(" report", end):
        kind = "body"
    gender = None
    if kind == "body":
        head = parts[parts.index("of") - 1] if "of" in parts else parts[-1]
        roles = known.BODIES.intersection(() if text == "White House" else [head, *described])
        roles |= {"company", "firm"} if parts[-1] in known.COMPANY_ENDINGS else set()
    else:
        gender = _gender(roles, parts[0] if has_given_name else "")
    if "former" in (*title, *apposition):  # "The president" is then somebody else.
        roles = frozenset()
    qualifier = " ".join([*title, *apposition, *parts])
    first = start - sum(len(word) + 1 for word in leading)
    # What is said to introduce somebody can put the verb out of sight.
    is_introduced = first < 2 and kind != "body" and _INTRODUCED.match(sentence.text, end)
    is_subject = _is_subject(sentence, first, end) or bool(is_introduced and len(parts) > 1)
    if is_apposed and title[-1] in known.ROLES:
        is_subject = is_subject or _is_subject(sentence, first - 1, end + 1)
    return Mention(sentence, span, "name", kind, gender, roles, qualifier, is_subject=is_subject)


def _apposition(after: str) -> list[str]:
    """The words of ", the city's mayor," up to its head noun."""
    match = _APPOSITION.match(after)
    phrase: list[str] = []
    for word in _parts(match[1]) if match else ():
        if word in known.FUNCTION_WORDS:
            break
        phrase.append(word)
    # In "Lee, the mayor said", the mayor is somebody else.
    return [] if match and after.startswith(EVENT, match.end()) and len(phrase) < 5 else phrase


def _common(sentence: Sentence, span: Span) -> Mention:
    start, end = span
    head = _parts(sentence.text[start:end])[-1]
    if head in _PRONOUNS:
        return Mention(sentence, span, *_PRONOUNS[head], is_subject=head in ("he", "she", "they"))
    determiner, modifiers = _last_phrase(sentence.before(start))
    kind: Kind = "body"
    if head in known.CROWDS or (head.endswith("s") and head not in _COMMON):
        kind = "crowd"
    elif head in known.ROLES or (head not in _COMMON and head.endswith(_AGENT_ENDINGS)):
        kind = "person"
    # "The spokesman for the army" says by itself who is meant.
    stands_alone = not sentence.after(end).startswith((" of ", " for ", " at ", " from ", " who "))
    lead = sum(len(word) + 1 for word in (determiner, *modifiers) if word)
    return Mention(
        sentence,
        span,
        "noun",
        kind,
        _gender(frozenset([head])),
        frozenset([head]),
        " ".join(modifiers),
        is_definite=determiner in _DEFINITE and stands_alone and kind != "crowd",
        is_subject=_is_subject(sentence, start - lead, end),
    )


def _is_subject(sentence: Sentence, start: int, end: int) -> bool:
    is_object = _OBJECT.search(sentence.before(max(0, start))[-10:])
    return not is_object and bool(_PREDICATE.match(sentence.after(end)))


def _gender(roles: frozenset[str], given_name: str = "") -> Gender | None:
    if roles & known.FEMALE_ROLES:
        return "female"
    if roles & known.MALE_ROLES or given_name in known.MALE_NAMES:
        return "male"
    return "female" if given_name in known.FEMALE_NAMES else None
