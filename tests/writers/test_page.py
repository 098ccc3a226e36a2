"""The HTML page, in a real browser."""

import random

from mdp_cli.writers.plain import printable
from tests.support import DENIAL, HOSTILE, example, labelled, messy_text, written


def test_pointing_at_an_event_shows_its_chain(visit):
    page = visit(written("html", DENIAL))
    page.locator(".text mark", has_text="fled").hover()
    assert page.get_by_role("tooltip").inner_text().splitlines() == [
        "The author",
        "→ Police (their view? says so)",
        "→ witness (their view? says so)",
        "→ fled (possible)",
    ]
    assert page.locator(".lit").all_inner_texts() == ["Police", "witness", "fled"]
    page.locator("h1").hover()
    assert not page.get_by_role("tooltip").is_visible()


def test_a_denied_attribution_is_marked_for_the_keyboard_and_in_the_table(visit):
    page = visit(written("html", DENIAL))
    page.locator(".text mark", has_text="lied").focus()
    assert page.get_by_role("tooltip").inner_text().endswith("lied (says so) (attribution denied)")
    group = page.locator("tbody", has=page.get_by_role("link", name="lied"))
    assert group.locator("th").inner_text() == "The author → Lee (their view? says not)"
    assert group.locator("td").last.inner_text().startswith("(attribution denied)")


def test_the_table_links_every_event_to_its_place(visit, parser):
    documents = list(parser.pipe([example("en"), example("zh")]))
    page = visit(written("html", *documents))
    assert page.locator("td a").count() == sum(len(document.events) for document in documents)
    page.get_by_role("link", name="忽视").click()
    assert page.locator(":target").inner_text() == "忽视"
    assert page.locator("nav a").all_text_contents() == ["1 ", "2 "]


def test_any_text_stays_text(visit, parser):
    rng = random.Random(8)
    nodes = ("c1", HOSTILE[:50], "AUTHOR", "pos"), ("e1", HOSTILE[40:], "c1", "neg")
    documents = [
        labelled(HOSTILE, *nodes, id=HOSTILE),
        *parser.pipe(messy_text(rng) for _ in range(9)),
    ]
    page = visit(written("html", *documents))
    page.locator(".text mark").first.hover()
    assert page.locator(".text").all_text_contents() == [printable(d.text) for d in documents]
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_a_phone_needs_no_sideways_scrolling(visit, parser):
    page = visit(written("html", parser.parse(example("en") + "x" * 300)))
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_notebook_shows_chains_without_a_script(visit):
    page = visit(f'<meta charset="utf-8"><mark id="own">x</mark>{DENIAL._repr_html_()}')
    assert "Police" in page.locator(".text mark", has_text="fled").get_attribute("title")
    assert page.locator("script").count() == 0
    assert page.eval_on_selector("#own", "mark => getComputedStyle(mark).padding") == "0px"


def test_the_table_has_one_group_for_a_speaker(visit, parser):
    page = visit(written("html", parser.parse(example("en"))))
    group = page.locator("tbody", has=page.locator("th", has_text="Ines Okafor"))
    assert group.get_by_role("link").all_inner_texts() == ["ignore", "warnings", "reopen"]
