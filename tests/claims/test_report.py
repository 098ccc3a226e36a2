"""The report, in a real browser."""

from dataclasses import replace

import pytest

from tests.support import HOSTILE, example, labelled, listed

TEXTS = [
    "Ines Okafor said the road was safe. Police said the driver fled. Lee said the bus stopped.",
    "Mayor Ines Okafor denied taking money. Police said a man was hurt. Lee said the shop shut.",
]


@pytest.fixture
def report(visit, parser):
    return visit(listed("html", *parser.pipe(TEXTS)))


def visible(page, selector):
    return page.locator(selector).locator("visible=true").all_text_contents()


def test_only_full_names_merge_across_articles(report):
    assert visible(report, "summary h2") == ["Ines Okafor", "Police", "Lee", "Police", "Lee"]
    first = report.locator("summary").first
    assert "2 claims in 2 articles" in first.inner_text()
    assert first.locator("mark").all_inner_texts() == ["says so 1", "says not 1"]


def test_search_and_strength_narrow_the_claims_and_their_counts(report):
    report.get_by_role("searchbox").fill("OKAFOR road")
    assert visible(report, "blockquote") == ["Ines Okafor said the road was safe."]
    assert visible(report, ".counts mark") == ["says so 1"]
    assert report.get_by_role("status").inner_text().startswith("1 of 6 claims")
    report.get_by_role("searchbox").fill("")
    report.get_by_role("combobox").select_option("neg")
    assert visible(report, "blockquote") == ["Mayor Ines Okafor denied taking money."]


def test_groups_fold_and_unfold(report):
    for open_groups in (0, 5):
        report.get_by_role("button").click()
        assert report.locator("details[open]").count() == open_groups


def test_a_claim_links_to_its_place_among_200_articles(visit, parser):
    documents = [
        replace(d, id=f"{n}{d.lang}")
        for d in parser.pipe(map(example, ["en", "zh"]))
        for n in range(100)
    ]
    page = visit(listed("html", *documents))
    assert "100 articles" in page.locator("summary", has_text="林晓岚").inner_text()
    assert not visible(page, "article")
    page.locator("li", has_text="恢复").get_by_role("link", name="73zh").click()
    assert visible(page, "article h2") == ["Close73zh"]
    assert page.locator("article :target").inner_text() == "预计"
    page.get_by_role("link", name="Close").click()
    assert not visible(page, "article")


@pytest.mark.parametrize(("url", "links"), [('https://example.org/?a="&b', 1), ("javascript:x", 0)])
def test_any_text_stays_text(visit, url, links):
    nodes = ("c1", HOSTILE[:50], "AUTHOR", "pos"), ("e1", HOSTILE[50:], "c1", "neg")
    meta = {"title": HOSTILE, "date": HOSTILE, "url": url}
    page = visit(listed("html", labelled(HOSTILE, *nodes, id=HOSTILE, meta=meta)))
    assert visible(page, "blockquote") == [HOSTILE]
    assert url in page.locator("li .cite").text_content()
    assert page.locator("li a:not([href^='#'])").count() == links
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_a_phone_needs_no_sideways_scrolling(report):
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_empty_report_says_so(visit):
    assert visit(listed("html")).get_by_role("status").inner_text().startswith("no claims")
