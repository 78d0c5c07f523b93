"""The pages on relations, topology and comparing."""

import shutil
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from ladeca.semantics.fields import keep_field
from ladeca.semantics.statements import statements
from ladeca.semantics.topology import topology
from web.running import choose, shown, tiles


def test_relations_read_as_sentences_with_both_directions(page, spoken, language):
    page.goto(f"{spoken.url}relations")

    kind = page.locator(".relation", has_text="“early discs” is a kind of “discs”")
    expect(kind).to_contain_text("Strict hyponymy")
    expect(kind.locator(".measures")).to_contain_text("early discs → discs100%")
    expect(kind.locator(".measures")).to_contain_text("discs → early discs33%")
    expect(kind.get_by_alt_text("4 and 12 pictures, 4 in common")).to_be_visible()

    page.get_by_role("link", name="Opposites (antonyms)").click()
    expect(page.locator(".relation")).to_have_count(1)
    expect(page.locator(".relation")).to_contain_text("every picture of the collection is one or the other")


def test_she_states_a_relation_and_takes_it_back(page, spoken, language):
    page.goto(f"{spoken.url}relations?view=stated")
    page.get_by_role("link", name="Relate two words").click()
    choose(page, "#relation-first", "bars")
    choose(page, "#relation-second", "early discs")
    choose(page, "#relation-kind", "“bars” includes “early discs”")
    page.get_by_role("button", name="State it").click()

    page.locator(".relation", has_text="You say that “early discs” is a kind of “bars”.").click()
    page.get_by_role("button", name="Take it back").click()

    expect(page.get_by_text("Nothing to show")).to_be_visible()
    assert statements(language) == []


def test_fields_are_related_like_words(page, spoken, language):
    keep_field(language, "shapes", ["discs", "bars"])
    keep_field(language, "beginnings", ["early discs"])

    page.goto(f"{spoken.url}relations?view=fields")

    expect(page.locator(".sentence")).to_contain_text("“beginnings” is a kind of “shapes”")


def test_pictures_are_related_and_ordered_by_their_words(page, spoken, language):
    early, late = language.art.select(["disc-0.png", "disc-9.png"]).ids
    page.goto(f"{spoken.url}#picture?id={early}&id={late}")
    expect(page.locator(".between")).to_contain_text("50% by shared wordsBoth: “discs”. Left only: “early discs”.")
    expect(page.locator(".between .figure")).to_have_count(3)

    page.goto(f"{spoken.url}?like={early}")
    page.get_by_role("link", name="shared words").click()

    expect(page.get_by_role("link", name="shared words")).to_have_attribute("aria-current", "true")
    expect(tiles(page)).to_have_count(24)
    assert set(shown(page)[:4]) == set(language.members("early discs").ids)
    assert set(shown(page)[:12]) == set(language.members("discs").ids)


def test_a_picture_leads_to_its_smallest_cover(page, spoken, language):
    page.goto(f"{spoken.url}#picture?id={language.art.image('disc-9.png').id}")
    expect(page.locator(".picture-words")).to_contain_text("cannot tell it from 7 other pictures")
    expect(page.locator(".picture-words .expression")).to_contain_text('discs & ~"early discs"')

    page.get_by_role("link", name="Its smallest cover").click()

    expect(page.locator("#topology-pictures .tile")).to_have_count(8)


def test_a_proposed_word_splits_the_coarsest_cell(page, spoken, language):
    del language["bars"], language["discs"]
    page.goto(f"{spoken.url}topology")
    expect(page.locator("#topology-granularity")).to_have_text("17.3")  # (20² + 4²) / 24
    expect(page.locator(".shortlist .count")).to_have_text(["20", "4"])

    page.get_by_label("Name of proposal 1").fill("upright")
    page.get_by_role("button", name="Accept").first.click()

    expect(page.locator(".shortlist")).to_contain_text("upright")
    assert topology(language).sizes[0] < 20


def test_the_vocabulary_is_refined_automatically(page, spoken, language):
    del language["bars"], language["discs"]
    page.goto(f"{spoken.url}topology#refine")

    page.get_by_role("button", name="Refine", exact=True).click()

    expect(page.locator(".dialog")).to_have_count(0)
    expect(page.locator("#topology-granularity")).not_to_have_text("17.3")
    assert topology(language).sizes[0] < 20


def test_a_node_of_the_network_opens_its_cell(page, spoken, language):
    page.goto(f"{spoken.url}topology?view=network")
    expect(page.locator(".node")).to_have_count(3)

    page.locator(".node", has_text="early discs").click()

    expect(page.locator("#topology-pictures .tile")).to_have_count(4)


def test_a_part_is_compared_with_the_rest(page, spoken, language):
    page.goto(f"{spoken.url}compare")
    page.get_by_role("link", name="A part with the rest").click()
    page.get_by_label("To the year").fill("1605")
    page.get_by_role("button", name="Compare").click()

    # Six discs against six discs and twelve bars.
    early = page.locator(".contrast-row", has_text="early discs")
    expect(early.locator(".figure")).to_have_text(["66.7%", "0.0%"])
    bars = page.locator(".contrast-row", has_text="bars")
    expect(bars.locator(".count")).to_have_text(["0", "12"])
    bars.click()
    expect(page.locator(".contrast-pane.side-1 .tile").first).to_be_visible()
    expect(page.locator(".contrast-pane.side-0 .tile")).to_have_count(0)


def test_another_collection_is_compared_and_left_as_it_was(page, spoken, language, original, tmp_path):
    other = shutil.copytree(original, tmp_path / "lent.ladeca")

    def content():
        with closing(sqlite3.connect(other / "collection.sqlite")) as database:
            return list(database.iterdump())

    before = content()
    page.goto(f"{spoken.url}compare")
    page.get_by_role("link", name="This collection with another").click()
    page.get_by_label("Folder", exact=True).fill(str(tmp_path))
    page.keyboard.press("Enter")
    page.get_by_role("link", name="lent.ladeca").click()
    choose(page, page.get_by_role("combobox", name="Artist"), "Ada (12)")
    page.get_by_role("heading", name="The second side").click()
    page.get_by_role("button", name="Compare").click()

    expect(page.locator(".contrast-word").last).to_have_text("early discs")  # 17 points, against 50
    page.locator(".contrast-row").last.click()
    expect(page.get_by_role("heading", name="“early discs” in lent: Ada")).to_be_visible()
    expect(page.locator(".contrast-pane.side-1 img")).to_have_count(4)
    expect(page.locator(".contrast-pane.side-1 img").first).to_have_js_property("naturalWidth", 240)
    assert content() == before
