"""Where an English name starts and ends, and which names are variants of each other."""

import re
from collections.abc import Iterator

from mdp_cli.document import Span
from mdp_cli.speakers import english_words as known
from mdp_cli.speakers.mention import Kind, any_of
from mdp_cli.speakers.sentence import Sentence

GIVEN_NAMES = known.MALE_NAMES | known.FEMALE_NAMES
NOT_PERSONS = known.BODIES | known.THINGS | known.IMPERSONAL
COMMON = known.ROLES | known.BODIES | known.THINGS | known.CROWDS | known.OPENERS
# These lead up to a name, or are part of it: "American Express", "General Electric".
_LEAD_OR_NAME = known.NATIONALITIES | known.GREETINGS | {"dean", "general"}

_WORD = re.compile(r"(?:[A-Z]\.)+|[^\W\d_]+(?:(?:-|'(?=[A-Z]))[^\W\d_]+)*")
_CAPITAL = "A-ZÀ-ÖØ-ÞĆČĐİŁŚŞŠŻŽ"
_CAPITALISED = rf"(?:(?:[A-Z]\.)+|(?:al-|el-)?[{_CAPITAL}][^\W\d_]*(?:(?:-|'(?=[A-Z]))[^\W\d_]+)*)"
RUN = re.compile(
    rf"(?<![\w'-]){_CAPITALISED}(?: (?:{any_of(known.PARTICLES)} )*{_CAPITALISED}){{0,8}}(?!\w)"
)
# The rest of "Ministry of Health".
_GOES_ON = re.compile(rf" (?:of|for|on)(?: the)?(?: {_CAPITALISED}){{1,4}}")
_SUFFIX = re.compile(rf" {any_of(known.SUFFIXES)}\b", re.IGNORECASE)
# "Geologist" and "Out-of-form" are no part of the name after them.
_DESCRIBES = re.compile(r"(?:log|ic|al|an|iv)ist\Z|ician\Z|-\w+-|-(?:based|born|led|owned)\Z")
_RUNNING_TEXT = re.compile(r"(?<![\w'-])[a-z]{4}|\.\W{0,4}\Z")


def is_variant(short: str, full: str, kind: Kind | None) -> bool:
    """Whether `short` can be a shorter name for `full`, whose kind is given."""
    part, whole = parts_of(short), parts_of(full)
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
    return {*parts_of(name), _initials(name)}


def _is_generic(name: str) -> bool:
    """Whether many go by this name: "Foreign Ministry"."""
    return all(word in COMMON or word in known.OFFICE_WORDS for word in parts_of(name))


def is_full_name(name: str) -> bool:
    parts = _WORD.findall(name)
    capitals = len(parts) > 1 and not (parts[0].islower() or parts[-1].islower())
    return capitals and not _is_generic(name) and known.TITLES.isdisjoint(parts_of(name)[:1])


def parts_of(name: str) -> list[str]:
    return [word.replace(".", "") for word in map(str.lower, _WORD.findall(name))] or [name]


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isupper()).lower()


def find_names(sentence: Sentence) -> Iterator[Span]:
    """Runs of capitalised words, without the titles and the other words that lead up to a name."""
    if sentence.text.count(" ") > 4 and not _RUNNING_TEXT.search(sentence.text):
        return  # In a headline, capitals show nothing.
    for run in RUN.finditer(sentence.masked):
        start, end = without_title(sentence, run.span())
        if start < end:
            is_body = sentence.text[start:end].rpartition(" ")[2].lower() in known.BODIES
            tail = _GOES_ON.match(sentence.masked, end) if is_body else None
            yield start, tail.end() if tail else end


def without_title(sentence: Sentence, span: Span) -> Span:
    start, end = span
    found = list(_WORD.finditer(sentence.text, start, end))
    parts = [word[0].lower() for word in found]
    while parts and parts[-1] in known.OPENERS and len(parts) > 1:
        parts.pop()
        end = found[len(parts) - 1].end()
    first, is_body = 0, bool(parts) and parts[-1] in known.BODIES
    for index, part in enumerate(parts):
        is_last = index == len(parts) - 1
        after_given_name = index > first and parts[index - 1] in GIVEN_NAMES
        # As in "Martin Luther King".
        is_surname = is_last and part in known.TITLE_SURNAMES and parts[first] in GIVEN_NAMES
        if (
            (part in known.TITLES and not (is_body or after_given_name or is_surname))
            or part in known.OPENERS
            or (index == first and not is_body and _leads_up(part, is_last))
        ):
            first = index + 1
        elif part in GIVEN_NAMES and not (is_last or is_body or after_given_name):
            leading = parts[first:index]
            is_lead = any(word in NOT_PERSONS or _DESCRIBES.search(word) for word in leading)
            first = index if is_lead else first
    return (found[first].start(), end) if first < len(parts) else (end, end)


def _leads_up(word: str, is_last: bool) -> bool:
    if word in known.NATIONALITIES:
        return True
    return not is_last and (word in known.GREETINGS or bool(_DESCRIBES.search(word)))


def without_lead(sentence: Sentence, source: Span) -> Span:
    """The model seldom takes in more than a name, so "One Nation" and "Save the Children" stay."""
    start, end = source
    first, *rest = parts_of(sentence.text[start:end])
    is_whole = len(rest) == 1 and first in _LEAD_OR_NAME and rest[0] not in known.TITLES
    if is_whole or not known.FUNCTION_WORDS.isdisjoint(rest):
        return source
    cut = min(without_title(sentence, source)[0], end)
    lead, name = parts_of(sentence.text[start:cut]), sentence.text[cut:end]
    is_opener = lead[-1] in known.OPENERS and lead != ["the"]
    is_cut_short = is_opener and name and parts_of(name)[0] not in GIVEN_NAMES
    return source if is_cut_short or name.partition(" ")[0].islower() else (cut, end)


def with_suffix(sentence: Sentence, name: Span) -> Span:
    suffix = _SUFFIX.match(sentence.masked, name[1])
    return (name[0], suffix.end()) if suffix else name
