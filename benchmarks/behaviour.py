"""How many plain cases get the right source and strength.

Usage: python benchmarks/behaviour.py CASES.tsv... [--model DIR] [--failures]

A case passes if an event overlaps its bracketed word, at its strength, under its whole chain.
"""

import argparse
from collections import Counter
from pathlib import Path

from mdp_cli import Event, Parser
from mdp_cli.document import AUTHOR, NULL


def links(chain: str) -> list[tuple[str, str]]:
    """A chain such as "Police > Lee/neg", from its root down, as (words, strength) pairs."""
    steps = [step.strip().partition("/") for step in chain.split(">")]
    named = [(words, strength or "pos") for words, _, strength in steps]
    return named if named[0][0] in (AUTHOR, NULL) else [(AUTHOR, "pos"), *named]


def chain_of(event: Event) -> list[tuple[str, str]]:
    return [(event.root, "pos"), *((node.text, node.strength) for node in reversed(event.sources))]


def is_right(event: Event, chain: str, strength: str) -> bool:
    """A source may have more or fewer words than the case gives it: "Ruiz" for "Ana Ruiz"."""
    wanted, found = links(chain), chain_of(event)
    return (event.strength, len(found)) == (strength, len(wanted)) and all(
        (words in other or other in words) and own == held
        for (words, own), (other, held) in zip(wanted, found, strict=True)
    )


def run(parser: Parser, path: Path, show_failures: bool) -> None:
    passed, total = Counter[str](), Counter[str]()
    for line in path.read_text(encoding="utf-8").splitlines():
        kind, marked, chain, strength = line.split("\t")
        start, end = marked.index("["), marked.index("]") - 1
        document = parser.parse(marked.replace("[", "").replace("]", ""))
        events = [each for each in document.events if each.start < end and start < each.end]
        total[kind] += 1
        if any(is_right(event, chain, strength) for event in events):
            passed[kind] += 1
        elif show_failures:
            found = [(event.strength, chain_of(event)) for event in events]
            print(f"  {marked}\n    wanted {strength} under {chain}; found {found}")
    print(f"{path.name}: {passed.total()} of {total.total()}, {passed.total() / total.total():.1%}")
    print("  " + ", ".join(f"{kind} {passed[kind]}/{count}" for kind, count in total.items()))


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("cases", nargs="+", type=Path)
    options.add_argument("--model")
    options.add_argument("--failures", action="store_true")
    given = options.parse_args()
    model = Parser(given.model)
    for cases in given.cases:
        run(model, cases, given.failures)
