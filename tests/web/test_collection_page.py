import re

import pytest
from playwright.sync_api import expect

import ladeca
from web.drawings import EACH, HOSTILE
from web.running import shown, tile, tiles


def search(page, text):
    page.get_by_label("Search the catalogue").fill(text)
    page.keyboard.press("Enter")


def test_pictures_are_shown_whole(page, server, art):
    page.goto(server.url)

    for name, aspect in [("disc-0.png", 240 / 160), ("bars-0.png", 160 / 240)]:
        box = tile(page, art.image(name).id).locator("img").bounding_box()
        assert box["width"] / box["height"] == pytest.approx(aspect, rel=0.02)


def test_a_search_lives_in_the_address_and_back_undoes_it(page, server):
    page.goto(server.url)
    expect(tiles(page)).to_have_count(2 * EACH)
    page.evaluate("window.neverReloaded = true")

    search(page, "Bruno")
    expect(page.locator("#collection-count")).to_have_text("12 of 24 pictures")
    expect(page).to_have_url(server.url + "?text=Bruno")

    page.go_back()
    expect(tiles(page)).to_have_count(2 * EACH)
    expect(page.get_by_label("Search the catalogue")).to_have_value("")
    assert page.evaluate("window.neverReloaded")

    search(page, "zebra")
    expect(page.get_by_text("No picture was found")).to_be_visible()


def test_filters_count_and_combine(page, server, art):
    page.goto(server.url + "?filters=open")

    page.get_by_label("From the year").fill("1609")
    page.keyboard.press("Enter")
    expect(tiles(page)).to_have_count(3 + EACH)
    page.locator(".filters").get_by_placeholder("Any").nth(1).click()
    page.get_by_role("option", name="Ada (3)").click()
    expect(tiles(page)).to_have_count(3)

    page.reload()
    expect(tiles(page)).to_have_count(3)
    assert set(shown(page)) == {art.image(f"disc-{number}.png").id for number in (9, 10, 11)}
    page.get_by_role("link", name="Clear all").click()
    expect(tiles(page)).to_have_count(2 * EACH)


def test_more_like_this_puts_its_kind_first(page, server, art):
    page.goto(server.url)

    tile(page, art.image("disc-3.png").id).hover()
    page.keyboard.press("m")

    expect(page.locator("#collection-count")).to_contain_text("nearest first")
    assert all(art.image(ref).artist == "Ada" for ref in shown(page)[: EACH - 1])


def test_the_keyboard_opens_a_picture_and_turns_to_the_next(page, server, art):
    page.goto(server.url)
    expect(tiles(page)).to_have_count(2 * EACH)

    page.get_by_role("listbox", name="Pictures").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".dialog h2")).to_have_text(art.images[1].title)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".dialog h2")).to_have_text(art.images[2].title)
    page.keyboard.press("Escape")

    expect(page.get_by_role("listbox", name="Pictures")).to_be_focused()


def test_two_picked_pictures_stand_side_by_side(page, server, art):
    page.goto(server.url)

    for name in ("disc-1.png", "bars-1.png"):
        tile(page, art.image(name).id).click(modifiers=["Shift"])
    page.get_by_role("button", name="Side by side").click()

    expect(page.locator(".record h3")).to_have_text(["Disc 1", "Bars 1"])
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_dragged_crop_is_saved(page, server, art):
    picture = art.image("bars-5.png")
    page.goto(f"{server.url}#picture?id={picture.id}")
    page.get_by_role("link", name="Correct the crop").click()

    page.get_by_label("Move the left edge").hover()
    sheet = page.locator(".viewer-sheet").bounding_box()
    page.mouse.down()
    page.mouse.move(sheet["x"] + sheet["width"] / 4, sheet["y"] + sheet["height"] / 2)
    page.mouse.up()
    page.get_by_role("button", name="Save the crop").click()

    expect(page.get_by_text("You chose this crop.")).to_be_visible()
    assert art.image(picture.id).crop == pytest.approx((0.25, 0, 1, 1), abs=0.01)


def test_hostile_titles_and_names_stay_text(page, server, art):
    picture = art.image("bars-0.png")
    name = HOSTILE + " ?a=1#b/../%41 ø"
    ladeca.Vocabulary(art).add(ladeca.form(art, name, positives=[picture], description=HOSTILE))
    page.goto(server.url)

    tile(page, picture.id).hover()
    expect(page.locator(".caption-title")).to_have_text(HOSTILE)
    tile(page, picture.id).click()
    expect(page.locator(".dialog h2")).to_have_text(HOSTILE)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Words", exact=True).click()
    page.get_by_role("heading", name=name).click()
    expect(page.locator(".workshop h1")).to_have_text(name)
    page.get_by_label("More for").click()
    page.get_by_role("link", name="Show in the collection").click()

    expect(page.locator(".chip")).to_have_text(f"Word: {name}")
    expect(tile(page, picture.id)).to_be_visible()
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_bad_address_gets_a_plain_sentence(page, server):
    page.goto(server.workshop("never formed"))
    expect(page.locator(".message")).to_contain_text("never formed")

    page.goto(server.url + "?word=" + "%28%28")
    expect(page.locator(".message p")).not_to_have_text(re.compile("Traceback|went wrong|fewer words"))
    expect(page.get_by_label("Search the catalogue")).to_be_visible()


def test_a_word_is_formed_from_a_search(page, server, art):
    ladeca.Vocabulary(art).pop("Bruno", None)  # a class of that name may have been made a word on this server
    page.goto(server.url + "?text=Bruno&until=1803")

    page.get_by_role("link", name="Form a word from this search").click()
    page.get_by_role("button", name="Form the word").click()

    expect(page.locator(".workshop h1")).to_have_text("Bruno")
    word = ladeca.Vocabulary(art)["Bruno"]
    assert (word.positives, set(word.lesson.seeds[0])) == ((), {art.image(f"bars-{n}.png").id for n in range(4)})
    expect(page.locator("[data-part=standings]")).to_have_text(re.compile(r"^\d+ predicted$"))
    page.go_back()
    expect(tiles(page)).to_have_count(4)
    expect(page.get_by_role("dialog")).to_have_count(0)
