"""The workshop's means of varying a word by hand, and of making it fit to cite."""

import pytest
from playwright.sync_api import expect

import ladeca
from web.running import shown, tile, tiles


@pytest.fixture
def word(page, spoken, language):
    """Formed from three discs, and open in the workshop."""
    examples = [f"disc-{number}.png" for number in range(3)]
    word = language.add(ladeca.form(language.art, "round", positives=examples, negatives=["bars-1.png"]))
    page.goto(spoken.workshop("round"))
    expect(tiles(page, "members").first).to_be_visible()
    return word


def test_a_screenful_is_confirmed_but_for_an_unsure_one(page, word, language):
    predicted = [ref for ref in word.members(language.art).ids if ref not in word.positives]
    expect(page.locator(".standings span")).to_have_text(["3 confirmed", f"{len(predicted)} predicted"])

    tile(page, predicted[0], "members").hover()
    page.keyboard.press("u")
    page.get_by_role("button", name=f"Confirm these {len(predicted) - 1}").click()
    page.keyboard.press("l")

    expect(page.locator(".standings span").first).to_have_text(f"{len(predicted) + 2} confirmed")
    expect(page.locator(".standings span").last).to_have_text("1 unsure")
    assert language["round"].unsure == (predicted[0],)


def test_only_what_is_in_view_is_confirmed(page, word, language):
    language["round"] = word.deviate(widen=1)
    page.reload()
    page.get_by_label("Size of the pictures").fill("5.4")  # about 220 pixels: a few to a screen
    members = language.members("round").ids
    button, marked = page.locator(".confirm"), page.locator("[data-part=members] [data-mark]")

    while button.inner_text() == "Next screenful":
        button.click()
        page.wait_for_timeout(100)
    button.click()

    assert 0 < marked.count() < len(members) - 3
    for picture in marked.all():
        expect(picture.locator("img")).to_be_in_viewport(ratio=0.95)


def test_unsent_marks_survive_renaming(page, word, language):
    wrong = shown(page, "others")[-1]
    tile(page, wrong, "others").click()

    page.keyboard.press("e")
    page.get_by_label("Name", exact=True).fill("circular")
    page.keyboard.press("Enter")

    expect(page.locator(".workshop h1")).to_have_text("circular")
    expect(tile(page, wrong, "others")).to_have_attribute("data-mark", "yes")


def test_a_note_shows_with_its_picture(page, word, language):
    picture = tile(page, word.positives[0], "members")
    picture.hover()
    page.keyboard.press("t")

    page.get_by_label("Your note").fill("<b>Overpainted</b>?")
    page.get_by_role("button", name="Save the note").click()

    expect(picture).to_have_attribute("data-noted", "true")
    picture.hover(position={"x": 30, "y": 30})
    expect(page.locator(".caption")).to_contain_text("Your note: <b>Overpainted</b>?")


def test_sliders_show_their_result_before_it_is_kept(page, word, language):
    lost = len(word.members(language.art)) - len(word.deviate(widen=-1).members(language.art))
    assert lost
    page.keyboard.press("a")

    page.get_by_label("Width").fill("-1")
    expect(page.locator("#adjust-lost h3")).to_have_text(f"Drops out · {lost}")
    assert language["round"].deviation.widen == 0
    page.get_by_label("Structure", exact=True).fill("2")
    page.get_by_role("button", name="Keep the change").click()

    expect(page.locator("#workshop-summary")).to_contain_text("adjusted")
    assert (language["round"].deviation.widen, language["round"].deviation.weights) == (-1, {"structure": 2})


def test_an_edition_keeps_its_members_and_its_citation_is_copied(page, spoken, language):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(spoken.workshop("early discs"))
    page.get_by_label("More for “early discs”").click()
    page.get_by_role("link", name="Editions for citing").click()
    page.get_by_role("button", name="Freeze an edition").click()
    page.get_by_role("button", name="Copy the citation").click()
    expect(page.locator(".copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("“early discs”, edition 1 of ")
    assert copied.endswith("4 pictures (4 confirmed).")

    language["early discs"] = language["early discs"].correct(language.art, positives=["bars-2.png"])
    page.get_by_role("link", name="View").click()

    expect(page.locator(".preview .tile")).to_have_count(4)


def test_the_hint_names_the_words_that_share_its_pictures(page, spoken, language):
    page.goto(spoken.workshop("early discs"))

    expect(page.locator(".hint")).to_have_text("Easily confused with “discs”")
    page.locator(".hint a").click()

    expect(page.locator(".sentence")).to_contain_text("“early discs” is a kind of “discs”")
