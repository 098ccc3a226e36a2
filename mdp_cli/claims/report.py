"""`--format html`: one offline report, grouped by speaker across documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from typing import TextIO

from mdp_cli.claims.claim import Claim, citation
from mdp_cli.document import STRENGTHS, Document, Strength
from mdp_cli.filters import folded
from mdp_cli.speakers import is_full_name
from mdp_cli.wording import STRENGTH_WORDS, caveat, counted, view
from mdp_cli.writers.page import anchors_of, asset, html_page, marked_text, safe, strength_mark

_TITLE = "Claims by speaker"
_HINT = "Follow a claim's link to see it in its article."
_PACKAGE = "mdp_cli.claims"


@dataclass
class _Speaker:
    title: str
    articles: dict[int, str] = field(default_factory=dict)
    strengths: Counter[Strength] = field(default_factory=Counter)
    rows: list[str] = field(default_factory=list)


def write(batches: Iterable[list[Claim]], stream: TextIO) -> None:
    speakers: dict[tuple[str, int | None], _Speaker] = {}
    style, script = asset(_PACKAGE, "report.css"), asset(_PACKAGE, "report.js")
    with html_page(stream, _TITLE, _HINT, style, script):
        # Articles are hidden until a link asks for one, so each can be written as it comes.
        for number, claims in enumerate(batches, 1):
            document = claims[0].document
            anchors, title = anchors_of(document, f"d{number}"), _title(document)
            stream.write(_article(document, anchors))
            for claim in claims:
                key = folded(claim.title), None if _is_known_elsewhere(claim) else number
                speaker = speakers.setdefault(key, _Speaker(claim.title))
                speaker.articles[number] = title
                speaker.strengths.update(event.strength for event in claim.events)
                speaker.rows.append(_row(claim, anchors[claim.events[0].id], title))
        stream.write(_controls(list(speakers.values())))
        ranked = sorted(speakers.values(), key=lambda speaker: -len(speaker.rows))
        stream.writelines(["<main>\n", *map(_group, ranked), "</main>\n"])


def _is_known_elsewhere(claim: Claim) -> bool:
    return (
        bool(claim.chain)
        and claim.is_identified
        and is_full_name(claim.speaker, claim.document.lang)
    )


def _title(document: Document) -> str:
    return safe(citation(document)["title"] or str(document.id))


def _article(document: Document, anchors: dict[str, str]) -> str:
    return (
        f'<article><h2><a href="#closed">Close</a>{_title(document)}</h2>'
        f'<p class="cite">{" · ".join(_cited(document))}</p>'
        f"{marked_text(document, anchors)}</article>\n"
    )


def _cited(document: Document) -> Iterator[str]:
    """What a citation needs besides the title."""
    cited = citation(document)
    if cited["title"]:
        yield safe(str(document.id))
    if cited["date"]:
        yield safe(cited["date"])
    if url := safe(cited["url"] or ""):
        # Any other scheme could run a script or open a local file.
        is_web = url.lower().startswith(("http://", "https://"))
        yield f'<a href="{url}" rel="noreferrer">{url}</a>' if is_web else url


def _controls(speakers: list[_Speaker]) -> str:
    claims = sum(len(speaker.rows) for speaker in speakers)
    articles = len({number for speaker in speakers for number in speaker.articles})
    options = "".join(
        f'<option value="{s}">{words}</option>' for s, words in STRENGTH_WORDS.items()
    )
    return (
        '<div class="controls"><input type="search" aria-label="Search" '
        'placeholder="Search speakers, sentences and articles">'
        f'<select aria-label="Strength"><option value="">any strength</option>{options}</select>'
        '<button type="button">Collapse all</button><p role="status">'
        f"{counted(claims, 'claim')} by {counted(len(speakers), 'speaker')} "
        f"in {counted(articles, 'article')}</p></div>\n"
    )


def _group(speaker: _Speaker) -> str:
    first, *others = speaker.articles.values()
    where = counted(len(speaker.articles), "article") if others else first
    counts = " ".join(
        f'<mark class="{strength}">{STRENGTH_WORDS[strength]} <b>{count}</b></mark>'
        for strength in STRENGTHS
        if (count := speaker.strengths[strength])
    )
    return (
        f"<details open><summary><h2>{escape(speaker.title)}</h2> "
        f"<small>{counted(len(speaker.rows), 'claim')} in {where}</small> "
        f'<span class="counts">{counts}</span></summary>\n'
        f"<ul>\n{''.join(speaker.rows)}</ul></details>\n"
    )


def _row(claim: Claim, anchor: str, title: str) -> str:
    sentence = "".join(
        f'<mark class="{event.strength}">{escape(part)}</mark>' if event else escape(part)
        for part, event in claim.parts()
    )
    held = " ".join(
        f"{strength_mark(strength)} {escape(', '.join(words))}"
        for strength, words in claim.words_by_strength().items()
    )
    chain = "<br>".join(map(escape, [*map(view, claim.chain[:1]), *claim.relays]))
    cite = " · ".join([f'<a href="#{anchor}">{title}</a>', *_cited(claim.document)])
    return (
        f'<li><p class="how"><b>{escape(claim.as_said)}</b><small>{chain}</small>'
        f"<strong>{caveat(claim.events[0])}</strong></p>"
        f'<blockquote lang="{claim.document.lang}">{sentence}</blockquote>'
        f'<p class="held">{held}</p>'
        f'<p class="cite"><span>{cite}</span> · {claim.details}</p></li>\n'
    )
