import re

from playwright.sync_api import expect

import ladeca
from web.running import shown, tile, tiles


def choose(page, control, option):
    page.locator(control).click()
    page.get_by_role("option", name=option).click()


def test_from_a_field_to_reasons_and_a_word(page, server, art):
    page.goto(f"{server.url}classify")
    choose(page, "#classify-field", "Artist")
    page.get_by_label("By rules of colour").check()
    page.locator("#classify-name").fill("<b>hands</b> & #1")
    page.locator("#classify-fit").click()

    expect(page.locator("h1")).to_have_text("<b>hands</b> & #1")
    expect(page.locator(".classify-figures strong").first).to_have_text("100.0%")
    page.get_by_label("12 pictures labelled “Bruno” and taken for “Bruno”").click()
    expect(tile(page, art.image("bars-1.png").id)).to_be_visible()
    assert {art.image(ref).artist for ref in shown(page)} == {"Bruno"}

    tiles(page).first.click()
    expect(page.locator(".verdict h3")).to_have_text("Bruno")
    page.locator(".matchers a").nth(1).click()
    expect(page.locator(".overlay-veil")).to_be_visible()
    page.get_by_text("In numbers").click()
    expect(page.locator(".verdict .js-plotly-plot").first).to_be_attached()
    page.keyboard.press("Escape")

    page.get_by_text("All verdicts").click()
    page.locator("#classify-word").click()
    expect(page).to_have_url(re.compile(r"/workshop\?"))
    assert {image.artist for image in ladeca.Vocabulary(art).members("Bruno")} == {"Bruno"}


def test_too_few_pictures_are_explained_and_the_form_is_kept(page, server, art):
    words = ladeca.Vocabulary(art)
    words.add(ladeca.form(art, "lone", art.images[:1], art.images[1:]))
    page.goto(f"{server.url}classify")
    page.get_by_role("tab", name="My words").click()
    choose(page, "#classify-words", "lone")
    page.locator("h1").click()
    page.locator("#classify-fit").click()

    expect(page.locator("#working-progress")).to_contain_text("Too few pictures: “lone” has 1")
    page.get_by_role("link", name="Back", exact=True).click()
    expect(page.locator(".mantine-Pill-label")).to_have_text("lone")


def test_the_workshop_switches_a_classifier_on(page, server, art):
    classifier = ladeca.Classifiers(art).fit("artist", name="by whom")
    words = ladeca.Vocabulary(art)
    words.add(ladeca.form(art, "with a classifier", ["disc-0.png"]))
    page.goto(server.workshop("with a classifier"))
    page.get_by_text("Compare by").click()
    page.get_by_text("Classifiers and more").click()
    page.get_by_label("by whom").check()
    page.locator("#extras-apply").click()

    expect(page.locator("#workshop-undo")).to_be_enabled()
    assert words["with a classifier"].extras == (classifier.function.name,)
