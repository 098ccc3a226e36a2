"""The baseline that gives every candidate its pattern's most frequent label in training.

Usage: python benchmarks/connective_baseline.py TRAIN REFERENCE > baseline.jsonl
       mdp eval REFERENCE --predicted baseline.jsonl

Both are labelled files or folders. The candidates are those of the `connectives` recipe. One is
taken if its pattern was a connective more often than not, with that pattern's commonest sense.
Of two that overlap, the longer is taken.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from mdp_cli.connectives.patterns import apart, covered, find_candidates
from mdp_cli.senses import fine_sense
from mdp_cli.tree import Tie, Tree
from mdp_cli.units import find_units
from mdp_training.connectives.patterns import learn_modified, learn_patterns
from mdp_training.connectives.trainer import marked_documents
from mdp_training.corpus import read_corpus


def main(train: str, reference: str) -> None:
    documents = marked_documents(read_corpus([Path(train)]))
    patterns, modified = learn_patterns(documents), learn_modified(documents)
    seen: Counter[str] = Counter()
    senses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for parts, pattern in find_candidates(document.units, patterns):
            seen[pattern] += 1
            if mark := document.marks.get(parts):
                senses[pattern][fine_sense(mark.sense or "")] += 1
    shares = {pattern: senses[pattern].total() / seen[pattern] for pattern in patterns}
    usual = [pattern for pattern in patterns if shares[pattern] > 0.5]

    for each in read_corpus([Path(reference)]):
        units = find_units(each.text, each.lang, each.sentences, each.tokens)
        ranked = sorted(find_candidates(units, usual), key=lambda own: -len(covered(own.parts)))
        tree = Tree(units)
        for rank, parts in apart(units, (own.parts for own in ranked), modified):
            pattern = ranked[rank].pattern
            tree.ties.append(Tie(parts, senses[pattern].most_common(1)[0][0], shares[pattern]))
        print(replace(each, nodes=(), connectives=tree.connectives(each.text)).to_json())


if __name__ == "__main__":
    main(*sys.argv[1:])
