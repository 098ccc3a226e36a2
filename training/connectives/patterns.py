"""Learning which words are candidates."""

from collections import Counter
from collections.abc import Sequence

from mdp_cli.connectives.patterns import apart, find_candidates, lower_words, pattern_at
from mdp_training.connectives.marks import Marked

# One slip of a labeller would otherwise make a candidate of every "the" or full stop.
_LEAST_SHARE = 0.01


def learn_patterns(documents: Sequence[Marked]) -> list[str]:
    """The heads of the labelled connectives."""
    heads = set()
    for document in documents:
        words = lower_words(document.units)
        heads |= {pattern_at(words, head) for head in document.marks}
    seen: Counter[str] = Counter()
    marked: Counter[str] = Counter()
    for document in documents:
        for parts, pattern in find_candidates(document.units, heads):
            seen[pattern] += 1
            marked[pattern] += parts in document.marks
    return sorted(head for head in seen if marked[head] >= _LEAST_SHARE * seen[head])


def learn_modified(documents: Sequence[Marked]) -> list[str]:
    """The forms whose modifier, where it precedes a connective, is mostly labelled with it."""
    spelled = [(document, lower_words(document.units)) for document in documents]
    votes = Counter(
        pattern_at(words, mark.parts)
        for document, words in spelled
        for head, mark in document.marks.items()
        if head != mark.parts
    )
    forms = list(votes)
    for document, words in spelled:
        bare = [head for head, mark in document.marks.items() if head == mark.parts]
        votes.subtract(pattern_at(words, parts) for _, parts in apart(document.units, bare, forms))
    return sorted(form for form in forms if votes[form] > 0)
