"""When things are slow, missing or have changed, the app says so and offers a way on."""

import shutil

from PIL import Image
from playwright.sync_api import expect

import ladeca
from web.running import Server, tile, tiles

SIGN = "getComputedStyle(document.querySelector('#_pages_content'), '::after')"


def test_a_slow_search_is_visibly_under_way(page, server):
    page.goto(server.url)
    expect(tiles(page).first).to_be_visible()
    held = []

    def hold_the_page(route):
        return held.append(route) if "_pages_content" in route.request.post_data else route.continue_()

    page.route("**/_dash-update-component*", hold_the_page)
    page.get_by_label("Search the catalogue").fill("Ada")
    page.keyboard.press("Enter")

    page.wait_for_function(f"() => {SIGN}.content.includes('Working on it') && {SIGN}.opacity === '1'")
    for route in held:
        route.continue_()
    page.wait_for_function(f"() => {SIGN}.content === 'none'")


def test_the_old_address_of_a_renamed_word_leads_to_her_words(page, spoken, language):
    language.rename("bars", "stripes")
    page.goto(spoken.workshop("bars"))
    expect(page.locator(".message")).to_contain_text("It may have a new name")

    page.get_by_role("link", name="To your words").click()

    expect(page.get_by_role("heading", name="stripes")).to_be_visible()


def test_a_notice_leaves_the_buttons_of_a_dialog_free(page, spoken, language):
    language["mix"] = language.compound("discs | bars", "mix")
    page.goto(f"{spoken.url}words#edit-word?word=bars")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    notice = page.get_by_role("alert").filter(has_text="is a part of")
    notice.hover()  # which keeps it open
    box = notice.bounding_box()

    page.goto(f"{spoken.url}words#combine")

    assert box["x"] + box["width"] < page.get_by_role("button", name="Keep as a word").bounding_box()["x"]


def test_proposing_words_without_pictures_leads_to_adding_some(page, tmp_path):
    ladeca.open(tmp_path / "empty.ladeca", create=True).close()
    with Server(tmp_path / "empty.ladeca") as server:
        page.goto(f"{server.url}topology")
        expect(page.locator(".message")).to_contain_text("needs pictures")
        page.goto(f"{server.url}relations")
        page.get_by_role("link", name="Let LadeCA propose words").click()

        page.get_by_role("dialog").get_by_role("link", name="Add pictures").click()

        expect(page.get_by_role("dialog", name="Add pictures")).to_be_visible()


def test_a_rescanned_example_keeps_its_frame_and_its_note(page, original, scans, tmp_path):
    scan = tmp_path / "loan.png"
    with (
        ladeca.open(shutil.copytree(original, tmp_path / "drawn.ladeca")) as art,
        Image.open(scans / "disc-0.png") as disc,
    ):
        disc.rotate(180).save(scan)
        art.add(scan, network=False)
        words, old = ladeca.Vocabulary(art), art.image("loan.png")
        words.add(ladeca.form(art, "round", [old, "disc-1.png"]).with_note(old, "Overpainted?"))
        disc.rotate(170).save(scan)
        art.add(scan, network=False)
        new = art.image("loan.png")
        assert new.id != old.id

        with Server(art.path) as server:
            page.goto(server.workshop("round"))
            picture = tile(page, new.id, "members")
            expect(picture).to_have_attribute("data-example", "yes")
            expect(picture).to_have_attribute("data-noted", "true")
            picture.hover()
            page.keyboard.press("t")
            expect(page.get_by_label("Your note")).to_have_value("Overpainted?")
            page.get_by_label("Your note").fill("Cleaned")
            page.get_by_role("button", name="Save the note").click()
            expect(page.get_by_role("dialog")).to_have_count(0)

        assert words["round"].notes == {new.id: "Cleaned"}


def test_a_mark_on_a_removed_picture_does_not_hold_up_the_others(page, original, tmp_path):
    with ladeca.open(shutil.copytree(original, tmp_path / "drawn.ladeca")) as art, Server(art.path) as server:
        words = ladeca.Vocabulary(art)
        word = words.add(ladeca.form(art, "round", ["disc-0.png", "disc-1.png"], ["bars-1.png"]))
        removed, kept = [ref for ref in word.others(art).ids if ref not in word.negatives][:2]
        page.goto(server.workshop("round"))
        for ref in (removed, kept):
            tile(page, ref, "others").click(position={"x": 50, "y": 30})
        art.remove([removed])

        page.get_by_role("button", name="Learn from 2 marks").click()

        expect(page.locator("#workshop-summary")).to_have_text("3 examples, 1 ruled out")
        expect(page.get_by_role("button", name="Clear marks")).to_be_disabled()
        assert kept in words["round"].positives

        page.goto(f"{server.url}#picture?id={removed}")
        expect(page.get_by_role("dialog")).to_contain_text("That picture has been removed from the collection.")
