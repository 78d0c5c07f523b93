"""The app without a mouse."""

from playwright.sync_api import expect

from web.running import tiles


def test_an_arrow_leads_to_the_pictures_of_a_new_page(page, spoken, language):
    page.goto(spoken.url)
    expect(tiles(page).first).to_be_visible()

    page.keyboard.press("ArrowDown")

    expect(page.get_by_role("listbox", name="Pictures")).to_be_focused()
    expect(page.locator(".caption-title")).to_have_text(language.art.images[0].title)


def test_a_menu_follows_the_arrows_and_gets_the_focus_back_from_its_dialog(page, spoken, language):
    page.goto(spoken.workshop("discs"))
    opener = page.get_by_label("More for “discs”")
    opener.press("Enter")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".menu a").first).to_be_focused()

    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")

    expect(opener).to_be_focused()


def test_the_map_is_one_stop_for_tab_and_the_arrows_reach_every_word(page, spoken, language):
    page.goto(f"{spoken.url}explore")
    expect(page.locator(".word")).to_have_count(len(language))
    expect(page.locator(".word[tabindex='0']")).to_have_count(1)
    reached = []
    for _ in language:
        page.keyboard.press("ArrowRight")
        reached.append(page.locator(".word:focus").get_attribute("data-word"))

    assert sorted(reached) == sorted(language)
