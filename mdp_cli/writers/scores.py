"""`mdp eval`'s scores and errors, for people to read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Any, TextIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from mdp_cli.document import Document, Span
from mdp_cli.scoring.comparison import Edge
from mdp_cli.scoring.connectives import ConnectiveMistake
from mdp_cli.scoring.mistakes import Mistake
from mdp_cli.writers.plain import one_line
from mdp_cli.writers.snippet import span_snippet

_GROUPS = {
    "measures": "",
    "by_strength": "Events by strength",
    "by_parent": "Triples by parent",
    "by_language": "Triples by language",
    "connective_measures": "Connectives",
}
_ROOM_FOR_COUNTS = 80


def write_scores(report: Mapping[str, Any], stream: TextIO) -> None:
    console = Console(file=stream, markup=False, highlight=False)
    interval = f"{report['bootstrap']['level']}% interval"
    columns = ["F1", interval, "Precision", "Recall"]
    if console.width >= _ROOM_FOR_COUNTS:
        columns += ["Reference", "Predicted"]
    table = Table(box=None, pad_edge=False)
    table.add_column(f"Documents: {report['documents']:,}", overflow="fold")
    for title in columns:
        table.add_column(title, justify="right", overflow="fold")
    for group, title in _GROUPS.items():
        if not (rows := report.get(group)):
            continue
        if group == "by_language" and not all(scores["reference"] for scores in rows.values()):
            continue
        if title and table.rows:
            table.add_row()
            table.add_row(title, style="bold")
        for name, scores in rows.items():
            table.add_row(*islice(_cells(name, scores), len(table.columns)))
    console.print(table)
    if report.get("calibration_error") is not None:
        console.print(f"\nExpected calibration error: {report['calibration_error']:.3f}")
    if "connectives" in report:
        console.print(f"\nAverage precision of connectives: {_number(report['average_precision'])}")
        console.print(f"Coarse sense right, of those found: {_number(report['coarse_senses'])}")
    for note in report["notes"]:
        console.print(f"\n{note}")


def _cells(name: str, scores: Mapping[str, Any]) -> Iterator[str | Text]:
    share = scores.get("share")
    yield name if share is None else f"{name} {share:.0f}%"
    yield Text(_number(scores["f1"]), "bold")
    yield Text(" to ".join(map(_number, scores["interval"] or [None])), "dim")
    yield from (_number(scores["precision"]), _number(scores["recall"]))
    yield from (f"{scores['reference']:,}", f"{scores['predicted']:,}")


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def write_mistakes(mistakes: Sequence[Mistake], stream: TextIO) -> None:
    """The counts come last, so that they stay on the screen with the scores that follow."""
    console = Console(file=stream, markup=False, highlight=False, soft_wrap=True)
    for name, own in groupby(mistakes, key=lambda mistake: mistake.comparison.id):
        console.print(Text(one_line(str(name)), "bold underline"))
        for mistake in own:
            kinds = (", ".join(mistake.kinds), "bold yellow")
            console.print(Text.assemble(kinds, ": ", _context(mistake)))
            sides = {"reference": mistake.reference, "predicted": mistake.predicted}
            for side, edge in sides.items():
                if edge:
                    console.print(Text.assemble((f"    {side:<11}", "dim"), _edge(edge, mistake)))
        console.print()
    console.print(_counts("errors", [mistake.kinds for mistake in mistakes]))


def write_connective_mistakes(mistakes: Sequence[ConnectiveMistake], stream: TextIO) -> None:
    console = Console(file=stream, markup=False, highlight=False, soft_wrap=True)
    for name, own in groupby(mistakes, key=lambda mistake: mistake.document.id):
        console.print(Text(one_line(str(name)), "bold underline"))
        for mistake in own:
            context = _marked(mistake.document, mistake.spans)
            console.print(Text.assemble((mistake.kind, "bold yellow"), ": ", context))
            sides = {"reference": mistake.reference, "predicted": mistake.predicted}
            for side, each in sides.items():
                if each and each.sense:
                    console.print(Text.assemble((f"    {side:<11}", "dim"), one_line(each.sense)))
        console.print()
    console.print(_counts("connective errors", [[mistake.kind] for mistake in mistakes]))


def _counts(noun: str, kinds: Sequence[Sequence[str]]) -> str:
    counts = Counter(kind for own in kinds for kind in own)
    listed = ", ".join(f"{kind} {count:,}" for kind, count in counts.most_common())
    return f"{noun.capitalize()}: {len(kinds):,} ({listed})\n" if kinds else f"No {noun}.\n"


def _context(mistake: Mistake) -> Text:
    document, (_, start, end) = mistake.comparison.document, mistake.child
    return _marked(document, [(start, end)]) if document else Text(mistake.words(mistake.child))


def _marked(document: Document, spans: Sequence[Span]) -> Text:
    parts = span_snippet(document, spans)
    return Text.assemble(*((f"[{part}]", "bold") if marked else part for part, marked in parts))


def _edge(edge: Edge, mistake: Mistake) -> str:
    parent = edge.parent
    if not isinstance(parent, str):
        # Two mentions of one source are often the same words, so say which is meant.
        distance = parent.sentence - edge.child.sentence
        where = f" (sentence {distance:+})" if distance else ""
        parent = f'"{mistake.words(parent)}"{where}'
    return one_line(f'{edge.type} "{mistake.words(edge.child)}", {edge.strength} under {parent}')
