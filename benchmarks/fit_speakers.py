"""Fits the weights of the pronoun ranker, and writes them into the package.

Usage: python benchmarks/fit_speakers.py PARSED.jsonl CONLLU...

The CoNLL-U files are GUM's training documents, from which the parses were made. Only those of its
openly licensed genres are used.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
from speakers import Labels, entities_at, gum_labels

from mdp_cli.document import Document
from mdp_cli.speakers.cues import Antecedent, Cues
from mdp_cli.speakers.linking import linked_mentions
from mdp_cli.speakers.mention import Mention
from mdp_cli.speakers.ranker import WEIGHTS, Ranker, Weights
from mdp_cli.units import Units, find_units

OPEN_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")
THING = re.compile(r"\((\d+)-(?:abstract|animal|event|object|plant|substance|time)-")
KINDS = ("person", "crowd")
ROUNDS, STEPS, PENALTY = 3, 300, 2.0

# A pronoun's kind, the cues of each option, and whether that is right.
Example = tuple[str, list[Cues], list[bool]]


class Recorder(Ranker):
    """Links as in use, since some cues depend on the links before."""

    def __init__(self, weights: Weights, units: Units, labels: Labels, things: set[str]) -> None:
        super().__init__(weights)
        self._things = things
        self.examples: list[Example] = []
        self._units, self._labels = units, labels
        self._starts = [
            units.spelled[first, 0] for first, _ in units.sentence_ranges(0, len(units))
        ]
        self._known: dict[Mention, set[str]] = {}

    def weigh(
        self, pronoun: Mention, antecedents: list[Antecedent], options: list[Cues]
    ) -> list[float]:
        own = self._entities(pronoun)
        right = [a.mention for a in antecedents if own & self._entities(a.mention)]
        # A name is a better speaker than a noun.
        if any(mention.form == "name" for mention in right):
            right = [mention for mention in right if mention.form != "noun"]
        answers = [*(antecedent.mention in right for antecedent in antecedents), not right]
        # A source is hardly ever a thing, so "they" for things would only teach to hold back.
        if own.isdisjoint(self._things):
            self.examples.append((str(pronoun.kind), options, answers))
        return super().weigh(pronoun, antecedents, options)

    def _entities(self, mention: Mention) -> set[str]:
        if mention not in self._known:
            start, end = np.add(mention.span, self._starts[mention.sentence.number])
            first = np.searchsorted(self._units.spelled[:, 1], start, "right")
            stop = np.searchsorted(self._units.spelled[:, 0], end)
            span = self._units.to_original(int(first), int(stop))
            self._known[mention] = entities_at(self._labels, *span)
        return self._known[mention]


def fit(examples: list[Example]) -> Weights:
    """Softmax regression on the right options' joint chance, by Adam.

    A cue's weight has a part that both kinds share, so that each learns from the other.
    """
    options = [
        {(part, cue): size for cue, size in cues.items() for part in ("", kind)}
        for kind, own, _ in examples
        for cues in own
    ]
    names = sorted({name for cues in options for name in cues})
    index = {name: number for number, name in enumerate(names)}
    rows = np.repeat(np.arange(len(options)), [len(cues) for cues in options])
    columns = np.array([index[name] for cues in options for name in cues])
    values = np.array([value for cues in options for value in cues.values()])
    groups = np.repeat(np.arange(len(examples)), [len(own) for _, own, _ in examples])
    is_right = np.array([answer for _, _, answers in examples for answer in answers])
    weights, mean, square = np.zeros((3, len(names)))
    for step in range(1, STEPS + 1):
        odds = np.exp(np.bincount(rows, values * weights[columns]))
        right = odds * is_right
        error = (
            odds / np.bincount(groups, odds)[groups] - right / np.bincount(groups, right)[groups]
        )
        slope = np.bincount(columns, values * error[rows]) + PENALTY * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        rate = 0.1 * (1 - step / STEPS)
        weights = weights - rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    parts = dict(zip(names, weights.tolist(), strict=True))
    cues = [cue for part, cue in names if not part]
    return {
        kind: {cue: round(parts["", cue] + parts.get((kind, cue), 0), 2) for cue in cues}
        for kind in KINDS
    }


def train(corpus: list[tuple[Document, Units, Labels, set[str]]]) -> Weights:
    weights: Weights = {kind: {} for kind in KINDS}
    for _ in range(ROUNDS):
        examples = []
        for document, units, labels, things in corpus:
            recorder = Recorder(weights, units, labels, things)
            list(linked_mentions(document, units, recorder))
            examples += recorder.examples
        weights = fit(examples)
    print(f"{len(corpus)} documents, {len(examples)} pronouns")
    return weights


def _labelled(document: Document, path: Path) -> tuple[Document, Units, Labels, set[str]]:
    units = find_units(document.text, document.lang, document.sentences, document.tokens)
    things = set(THING.findall(path.read_text(encoding="utf-8")))
    return document, units, gum_labels(path, document), things


def main(parsed: str, *files: str) -> None:
    paths = {Path(file).stem: Path(file) for file in files}
    corpus = [
        _labelled(d, paths[str(d.id)])
        for d in map(Document.from_json, Path(parsed).read_bytes().splitlines())
        if d.id in paths and str(d.id).split("_")[1] in OPEN_GENRES
    ]
    WEIGHTS.write_text(json.dumps(train(corpus), indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
