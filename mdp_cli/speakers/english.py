"""Finding English mentions, by capitals, titles and the model's own nodes."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mdp_cli.document import Span, touched
from mdp_cli.speakers import english_words as known
from mdp_cli.speakers.english_names import (
    COMMON,
    GIVEN_NAMES,
    NOT_PERSONS,
    RUN,
    find_names,
    is_full_name,
    is_variant,
    keys,
    parts_of,
    with_suffix,
    without_lead,
    without_title,
)
from mdp_cli.speakers.mention import Form, Gender, Kind, Mention, any_of
from mdp_cli.speakers.sentence import EVENT, Sentence

__all__ = ["find_mentions", "is_full_name", "is_variant", "keys", "qualified"]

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
_ANTECEDENTS = known.ROLES | {f"{role}s" for role in known.ROLES} | known.CROWDS | {"he", "she"}

_HONORIFIC = re.compile(rf"\b{any_of(known.HONORIFICS)}\.? \Z", re.IGNORECASE)
_TOKEN = re.compile(r"[\w-]+")
_CONTRACTION = re.compile(r"(s?he|it|they|i|we|you)'(?:s|re|ve|ll|d|m)", re.IGNORECASE)
# After this, a noun describes somebody who was just mentioned.
_APPOSITION_LEAD = re.compile(
    r"(?:, \d+)?(?:, | \()(?:(?:an?|the|his|her|their|[A-Z]\w+'s)(?: [\w'-]+){0,3} )?\Z"
)
_INTRODUCED = re.compile(r", (?:(?:an?|the|who|whose|aged|from|\d+)\b|[\w. ]{1,20}'s |\w+ of )")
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
_OBJECT = re.compile(rf"\b{any_of(known.PREPOSITIONS)} \Z", re.IGNORECASE)
_DEFINITE, _INDEFINITE = {"the", "this", "that"}, {"a", "an", "one", "another"}
_AGENT_ENDINGS = ("er", "or", "ist", "ian", "ant", "man")


def find_mentions(sentences: Sequence[Sentence]) -> Iterator[Mention]:
    """The conceivers, and whatever else a later one could point back to."""
    mentions = list(_mentions(sentences))
    _tell_couples_apart(mentions)
    _drop_contractions(mentions)
    surnames = _surnames(mention.text for mention in mentions)
    for mention in mentions:
        # Alone, Thomas is a man's name, unless the text has a Helen Thomas.
        if mention.form == "name" and mention.kind is None and mention.text not in surnames:
            mention.gender = mention.gender or _gender(frozenset(), mention.text.lower())
        yield mention


def _surnames(names: Iterable[str]) -> set[str]:
    return {name.rpartition(" ")[2] for name in names if " " in name}


def _tell_couples_apart(mentions: list[Mention]) -> None:
    """Where there is both a Mr and a Mrs Kell, the title is part of each name."""
    titled: dict[str, list[tuple[Mention, int]]] = defaultdict(list)
    for mention in mentions:
        if mention.form == "name" and mention.gender:
            title = _HONORIFIC.search(mention.sentence.before(mention.span[0])[-7:])
            if title:
                titled[mention.text].append((mention, len(title[0])))
    for namesakes in titled.values():
        if len({mention.gender for mention, _ in namesakes}) > 1:
            for mention, length in namesakes:
                mention.span = mention.span[0] - length, mention.span[1]


def _drop_contractions(mentions: list[Mention]) -> None:
    """Pete's is Pete, if the text has a plain Pete. Moody's never comes without its ending."""
    names = [mention for mention in mentions if mention.form == "name"]
    plain = {own.text for own in names if not own.sentence.text.startswith("'s", own.span[1])}
    for name in names:
        if name.text.endswith("'s") and name.text[:-2] in plain:
            name.span = name.span[0], name.span[1] - 2


def _mentions(sentences: Sequence[Sentence]) -> Iterator[Mention]:
    lower_case = {word for s in sentences for word in s.text.split() if word.islower()}
    runs = [list(find_names(sentence)) for sentence in sentences]
    # Any word has a capital at the start of a sentence.
    proper = {
        word.lower()
        for sentence, names in zip(sentences, runs, strict=True)
        for span in (*names, *sentence.conceivers)
        if span in sentence.conceivers or not _opens(sentence, span)
        for word in sentence.text[slice(*span)].split()
    }
    surnames = _surnames(
        sentence.text[slice(*span)]
        for sentence, names in zip(sentences, runs, strict=True)
        for span in names
    )
    for sentence, names in zip(sentences, runs, strict=True):
        found = [
            _conceiver(sentence, span, names, lower_case, surnames) for span in sentence.conceivers
        ]
        yield from found
        taken = {at for mention in found for at in range(*mention.span)}
        for span in names:
            text = sentence.text[slice(*span)].lower()
            acts = not text.endswith("s") and _PAST.match(sentence.text, span[1])
            is_name = (text in proper or text in GIVEN_NAMES or acts) and text not in lower_case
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


def qualified(noun: Mention) -> str:
    """A noun with the names that lead up to it: "White House spokesman"."""
    names = [word for word in noun.qualifier.split() if word[0].isupper()]
    return " ".join([*(word for word in names if word.lower() not in known.OPENERS), noun.text])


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
    is_common = word in _PRONOUNS or word.removesuffix("s") in COMMON or word in COMMON
    is_common = is_common or (
        _opens(sentence, span) and (word in lower_case or word.endswith(known.PLURAL_ENDINGS))
    )
    start, end = without_lead(sentence, span)
    # The model may have taken one word of a name.
    for index in touched(names, *span) if text.isalpha() and not text.isupper() else ():
        start, end = names[index]
    is_alone = (start, end) == span and " " not in text
    is_noun = text.islower() or start == end or (is_common and is_alone)
    # "King said", after a Tom King, but not "the King said".
    is_surname = text in surnames and word in known.ROLES
    is_surname = is_surname and not _last_phrase(sentence.before(span[0]))[0]
    if is_noun and not is_surname and text not in _NOT_PRONOUNS:
        mention = _common(sentence, span)
        if mention.form == "noun" and (name := _named_beside(sentence, mention)):
            mention = _name(sentence, name)
    else:
        mention = _name(sentence, with_suffix(sentence, (start, end) if start < end else span))
    return replace(mention, conceiver=conceiver, is_subject=True)


def _opens(sentence: Sentence, span: Span) -> bool:
    """Whether a single word starts the sentence or a quotation."""
    is_first = not any(map(str.isalnum, sentence.before(span[0])[-3:]))
    return is_first and " " not in sentence.text[slice(*span)]


def _named_after(sentence: Sentence, end: int) -> Span | None:
    """The name in "spokesman Tom Reed" or "the spokesman, Tom Reed,"."""
    has_comma = sentence.masked.startswith(",", end)
    run = RUN.match(sentence.masked, end + 1 + has_comma)
    if not run or (has_comma and not sentence.masked.startswith((",", "."), run.end())):
        return None
    start, stop = without_title(sentence, run.span())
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
    parts = parts_of(text)
    determiner, leading = _last_phrase(sentence.before(start))
    is_apposed = sentence.before(start).endswith(", ") and sentence.after(end)[:1] in ",."
    if is_apposed and not leading:
        leading = _last_phrase(sentence.before(start)[:-2] + " ")[1]
    title = parts_of(" ".join(leading))
    # In "Ms Lee's son Tom", only "son" is about Tom.
    own_title = parts_of(_OWNER.split(" ".join(leading))[-1])
    apposition = _apposition(sentence.after(end))
    described = [*title[-1:], *apposition[-1:]]
    roles = known.ROLES.intersection(own_title if title[-1] in known.ROLES else ())
    roles |= known.ROLES.intersection(apposition[-1:])
    # The surest signs come first.
    kind: Kind | None = None
    is_named_body = parts[-1] in known.BODIES or (parts[0] in known.BODIES and "of" in parts)
    has_given_name = parts[0] in GIVEN_NAMES and len(parts) > 1
    is_regional = parts[0] in known.REGIONS and len(parts) > 1  # Alone, West may be a surname.
    if is_named_body or (text.isupper() and len(parts) == 1):
        kind = "body"
    elif title[-1] in known.ROLES or has_given_name:
        kind = "person"
    elif NOT_PERSONS & {*parts} or is_regional or known.BODIES & {*described}:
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
    for word in parts_of(match[1]) if match else ():
        if word in known.FUNCTION_WORDS:
            break
        phrase.append(word)
    # In "Lee, the mayor said", the mayor is somebody else.
    return [] if match and after.startswith(EVENT, match.end()) and len(phrase) < 5 else phrase


def _common(sentence: Sentence, span: Span) -> Mention:
    start, end = span
    head = parts_of(sentence.text[start:end])[-1]
    if head in _PRONOUNS:
        return Mention(sentence, span, *_PRONOUNS[head], is_subject=head in ("he", "she", "they"))
    determiner, modifiers = _last_phrase(sentence.before(start))
    kind: Kind = "body"
    if head in known.CROWDS or (head.endswith("s") and head not in COMMON):
        kind = "crowd"
    elif head in known.ROLES or (head not in COMMON and head.endswith(_AGENT_ENDINGS)):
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
