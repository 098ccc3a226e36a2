"""Web pages, Markdown, PDF and DOCX give the article's own text."""

import io
import sys
import textwrap

import docx
import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer

from tests.support import example, read

LANGUAGES = pytest.mark.parametrize("lang", ["en", "zh"])


def paragraphs(lang):
    return example(lang).strip().split("\n\n")


@pytest.mark.parametrize(("lang", "encoding"), [("en", "utf-8"), ("zh", "utf-8"), ("zh", "gbk")])
def test_a_web_page_gives_its_article_alone(tmp_path, lang, encoding):
    headline, *body = paragraphs(lang)
    wrapped = "".join(f"<p>{textwrap.fill(paragraph, 30)}</p>" for paragraph in body)
    page = f"""<!doctype html><html><head><meta charset="{encoding}">
        <title>{headline} | Daily</title><link rel="canonical" href="https://example.org/a">
        <meta property="article:published_time" content="2026-03-02"></head>
        <body><nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
        <article><h1>{headline}</h1>{wrapped}</article><script>track("reader")</script>
        <div id="comments"><p>I hate this bridge.</p></div>
        <footer>Subscribe</footer></body></html>"""
    [document] = read(tmp_path / "a.html", page.encode(encoding))
    assert document.text == example(lang).strip()
    assert document.meta == {
        "title": headline,
        "date": "2026-03-02",
        "url": "https://example.org/a",
    }


def test_a_scrap_of_html_is_read_and_an_empty_page_is_named(tmp_path):
    assert (
        read(tmp_path / "a.htm", "<p>It <b>fell</b> &amp; sank.</p>")[0].text == "It fell & sank."
    )
    assert "no article" in str(read(tmp_path / "a.htm", "<html><body></body></html>")[0])


def test_markdown_gives_its_prose(tmp_path):
    source = """\
        ---
        title: Not this
        ---
        # Bridge *shut*

        Police [said](https://example.org) it
        was **not** `safe`. ![photo](a.png)

        ```
        code()
        ```
        > 大桥已经
        > 封闭。

        - One fell
        - Two rose

        <p align="center">It <i>sank</i></p>
        """
    [document] = read(tmp_path / "a.md", textwrap.dedent(source))
    assert document.text.split("\n\n") == [
        "Bridge shut",
        "Police said it was not safe.",
        "大桥已经封闭。",
        "One fell",
        "Two rose",
        "It sank",
    ]


@pytest.mark.parametrize(
    ("source", "meta"),
    [
        ("# Bridge *shut*\n\nIt fell.", {"title": "Bridge shut"}),
        ('+++\r\ntitle = "Shut"\r\ndate = 2031\r\n+++\r\n# Not', {"title": "Shut", "date": "2031"}),
        ("---\ntitle: >\n  Folded\n---\nIt fell.", {}),
    ],
)
def test_markdown_keeps_what_cites_it(tmp_path, source, meta):
    assert read(tmp_path / "a.md", source)[0].meta == meta


def pdf(texts, font="Helvetica", **options):
    registerFont(UnicodeCIDFont("STSong-Light"))
    wrap = None if font == "Helvetica" else "CJK"
    styles = [
        ParagraphStyle("", fontName=font, fontSize=size, leading=14, spaceAfter=14, wordWrap=wrap)
        for size in (14, *[11] * len(texts))
    ]
    data = io.BytesIO()
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), 20)
    SimpleDocTemplate(data, pagesize=(340, 110), **margins, **options).build(
        [*map(Paragraph, texts, styles), Spacer(1, 1)],
        onLaterPages=lambda canvas, page: canvas.drawString(170, 5, str(page.page)),
    )
    return data.getvalue()


@pytest.mark.parametrize(("lang", "font"), [("en", "Helvetica"), ("zh", "STSong-Light")])
def test_a_pdf_is_joined_across_lines_and_pages(tmp_path, lang, font):
    [document] = read(tmp_path / "no-suffix", pdf(paragraphs(lang), font))
    assert document.text == example(lang).strip()


def test_a_pdf_keeps_its_title(tmp_path):
    assert read(tmp_path / "a.pdf", pdf(["x"], title="大桥封闭"))[0].meta == {"title": "大桥封闭"}
    assert read(tmp_path / "a.pdf", pdf(["x"]))[0].meta == {}


def test_a_pdf_that_cannot_be_read_says_why(tmp_path):
    assert "no text layer" in str(read(tmp_path / "a.pdf", pdf([]))[0])
    assert "needs a password" in str(read(tmp_path / "a.pdf", pdf(["x"], encrypt="secret"))[0])
    assert "not a readable PDF" in str(read(tmp_path / "a.pdf", pdf(["x"])[:300])[0])


@LANGUAGES
def test_docx_gives_paragraphs_cells_and_tracked_insertions(tmp_path, lang):
    headline, first, second = paragraphs(lang)
    word = docx.Document()
    word.add_heading(headline)
    inserted = word.add_paragraph(first[:10]).add_run(first[10:])._r
    inserted.addprevious(change := docx.oxml.OxmlElement("w:ins"))
    change.append(inserted)
    word.add_table(1, 1).cell(0, 0).text = second
    word.save(data := io.BytesIO())
    assert read(tmp_path / "a.docx", data.getvalue())[0].text == example(lang).strip()


@pytest.mark.parametrize(("name", "module"), [("a.pdf", "pdfminer.high_level"), ("a.docx", "docx")])
def test_the_missing_extra_is_named(tmp_path, monkeypatch, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert "needs the documents extra" in str(read(tmp_path / name, b"x")[0])
