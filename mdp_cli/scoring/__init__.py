"""Scoring predicted trees against reference ones."""

from collections.abc import Callable, Iterable, Sequence

from mdp_cli.document import Document
from mdp_cli.scoring.comparison import Comparison
from mdp_cli.scoring.connectives import connective_scores
from mdp_cli.scoring.measures import MEASURES, Tally, tallies


def f1_scores(pairs: Iterable[tuple[Document, Document]]) -> dict[str, float | None]:
    """Each measure in percent, over (reference, predicted) pairs; None where both are empty."""
    documents = [tallies(Comparison.of(*pair)) for pair in pairs]
    return {name: Tally.sum(own["measures", name] for own in documents).f1 for name in MEASURES}


def parse_again(reference: Document, parse: Callable[..., Document]) -> Document:
    """From raw text, unless the reference comes in tokens: its labels are tied to them."""
    if reference.tokens is None:
        return parse(reference.text, reference.lang)
    return parse(
        reference.text, reference.lang, sentences=reference.sentences, tokens=reference.tokens
    )


def f1_by_language(
    references: Sequence[Document], parse: Callable[..., Document]
) -> dict[str, dict[str, float | None]]:
    """Parse labelled documents, and score each language apart."""
    return scores_by_language([(each, parse_again(each, parse)) for each in references])


def scores_by_language(
    pairs: Sequence[tuple[Document, Document]],
) -> dict[str, dict[str, float | None]]:
    languages = sorted({reference.lang for reference, _ in pairs})
    return {lang: _scores([pair for pair in pairs if pair[0].lang == lang]) for lang in languages}


def _scores(pairs: Sequence[tuple[Document, Document]]) -> dict[str, float | None]:
    scores = f1_scores(pair for pair in pairs if pair[0].has_tree)
    if any(reference.connectives for reference, _ in pairs):
        scores |= connective_scores(pairs)
    return scores
