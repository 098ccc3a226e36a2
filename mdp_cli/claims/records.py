"""`--format json` and `--format csv`: one claim a line."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, TextIO

from mdp_cli.claims.claim import Claim, Held, citation
from mdp_cli.document import NULL, Conceiver, json_line
from mdp_cli.rows import coded_chain
from mdp_cli.wording import caveat, name
from mdp_cli.writers.spreadsheet import write_rows

SCHEMA = 1
_COLUMNS = (
    "speaker",
    "mention",
    "verb",
    "sentence",
    "events",
    "relayed_by",
    "attribution",
    "source_chain",
    "confidence",
    "document",
    "start",
    "end",
    "title",
    "date",
    "url",
)


def write_json(batches: Iterable[list[Claim]], stream: TextIO) -> None:
    for claim in chain.from_iterable(batches):
        stream.write(json_line(_record(claim)) + "\n")


def write_csv(batches: Iterable[list[Claim]], stream: TextIO) -> None:
    write_rows(_COLUMNS, map(_row, chain.from_iterable(batches)), stream)


def _record(claim: Claim) -> dict[str, Any]:
    start, end = claim.span
    unnamed = [NULL] if claim.chain and claim.root == NULL else []
    record = {
        "document": claim.document.id,
        "speaker": claim.speaker,
        "identified": claim.is_identified,
        "mention": claim.chain[0].text if claim.chain else None,
        "verb": next(iter(claim.verbs), None),
        "sentence": claim.document.text[start:end],
        "start": start,
        "end": end,
        "events": list(map(_event, claim.held)),
        "relayed_by": [*map(name, claim.chain[1:]), *unnamed],
        "attribution": claim.events[0].attribution,
        "chain": list(map(_link, claim.chain)),
        "confidence": claim.confidence,
        **citation(claim.document),
        "lang": claim.document.lang,
        "model": claim.document.model,
        "schema": SCHEMA,
    }
    if claim.document.connectives is not None:
        own = claim.document.connectives_in(start, end)
        record["connectives"] = [connective.to_dict() for connective in own]
    return record


def _event(held: Held) -> dict[str, Any]:
    fields = held.event.to_dict()
    del fields["type"], fields["parent"]
    return {**fields, "verb": held.verb and held.verb.text}


def _link(conceiver: Conceiver) -> dict[str, Any]:
    fields = conceiver.to_dict()
    del fields["type"], fields["parent"]
    return fields


def _row(claim: Claim) -> dict[str, Any]:
    record = _record(claim)
    return {
        **record,
        # Grouping on this column alone must not turn a hedged claim into a plain one.
        "speaker": f"{claim.speaker} {caveat(claim.events[0])}",
        "verb": ", ".join(claim.verbs),
        "sentence": "".join(part for part, _ in claim.parts()),
        "events": "; ".join(f"{event.text} ({event.strength})" for event in claim.events),
        "relayed_by": "; ".join(record["relayed_by"]),
        "source_chain": coded_chain(claim.root, claim.chain),
    }
