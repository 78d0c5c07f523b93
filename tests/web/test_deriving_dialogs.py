"""New words from old: compounds, clusters, fields, sets, crossfades and vocabulary files."""

import pytest
from PIL import Image
from playwright.sync_api import expect

import ladeca
from ladeca import Compound, Word
from web.running import choose, shown, tile, tiles


def card(page, name):
    return page.locator(".card", has=page.get_by_role("heading", name=name, exact=True))


def test_a_compound_is_clicked_together_and_named(page, spoken, language):
    page.goto(f"{spoken.url}words#combine?expression=discs")
    expect(page.locator(".preview h3")).to_have_text("12 pictures")

    page.get_by_role("button", name="not", exact=True).click()
    # The page behind may offer to restore a deleted word of the same name.
    page.get_by_role("dialog").get_by_role("button", name="early discs").click()
    expect(page.get_by_label("Expression")).to_have_value('discs & ~"early discs"')
    expect(page.locator(".preview h3")).to_have_text("8 pictures")
    assert set(shown(page)) == set(language.art.select([f"disc-{n}.png" for n in range(4, 12)]).ids)
    page.get_by_label("Name", exact=True).fill("late discs")
    page.keyboard.press("Enter")

    expect(card(page, "late discs")).to_contain_text("8 pictures")


def test_a_typo_gets_its_place_and_the_nearest_name(page, spoken, language):
    page.goto(f"{spoken.url}words#combine")

    page.get_by_label("Expression").fill("bars | dsics")

    expect(page.locator(".typo")).to_contain_text("Did you mean “discs”? See character 8")


def test_a_compound_is_edited_converted_and_brought_back(page, spoken, language):
    language["mix"] = language.compound("discs | bars", "mix", "All there is")
    page.goto(spoken.workshop("mix"))
    page.get_by_role("link", name="Change the expression", exact=True).click()

    page.get_by_label("Expression", exact=True).fill("mix & bars")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#combine-trouble")).to_contain_text("cannot be a part of itself")
    page.get_by_label("Expression", exact=True).fill("bars | early discs")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Belongs · 16")).to_be_visible()
    assert language["mix"].description == "All there is"

    page.get_by_role("link", name="Convert to a simple word", exact=True).click()
    page.get_by_role("button", name="Convert").click()
    expect(tiles(page, "members")).to_have_count(16)
    assert isinstance(language["mix"], Word)

    page.get_by_label("Undo").click()
    expect(page.locator("#compound")).to_be_visible()
    assert isinstance(language["mix"], Compound)


def test_she_picks_and_renames_among_the_clusters(page, spoken, language):
    language["all"] = language.compound("discs | bars")
    page.goto(f"{spoken.url}words#split?word=all&count=3")
    expect(page.locator(".cluster")).to_have_count(3)
    page.get_by_label("Fewer groups").click()
    expect(page.locator(".cluster")).to_have_count(2)

    page.get_by_label("Name of group 1").fill("one half")
    page.get_by_label("Keep group 2").uncheck()
    page.get_by_role("button", name="Keep 1 word").click()

    expect(card(page, "one half")).to_be_visible()
    assert len(language) == 5
    assert set(language.members("one half").ids) in [set(language.members(name).ids) for name in ("discs", "bars")]


def test_a_first_vocabulary_is_accepted_whole(page, spoken, language):
    for name in list(language):
        del language[name]
    page.goto(f"{spoken.url}words")

    page.locator(".message").get_by_role("link", name="Let LadeCA propose words").click()
    page.get_by_role("button", name="Keep all 2 as words").click()

    expect(page.locator(".card")).to_have_count(2)
    assert set(language) == {"like Ada", "like Bruno"}


def test_a_field_gives_a_word_for_each_value(page, spoken, language):
    page.goto(f"{spoken.url}words")
    page.get_by_text("More ways to form words").click()
    page.get_by_role("link", name="From a catalogue field").click()
    choose(page, "#from-field-name", "Artist")
    expect(page.locator("#from-field-values")).to_contain_text("That makes 2 words")

    page.get_by_role("button", name="Form the words").click()

    card(page, "Bruno").get_by_role("heading").click()
    expect(page.locator(".standings")).to_have_text("12 catalogued")


def test_a_word_holds_exactly_the_picked_pictures(page, spoken, language):
    picked = language.art.select(["disc-3.png", "bars-5.png"]).ids
    page.goto(spoken.url)
    for ref in picked:
        tile(page, ref).click(modifiers=["Shift"])
    page.get_by_role("button", name="Form a word", exact=True).click()

    page.get_by_label("Name", exact=True).fill("my two")
    page.get_by_label("Exactly these pictures").check()
    page.get_by_role("button", name="Form the word").click()

    expect(page.locator("#workshop-summary")).to_have_text("2 examples, 22 ruled out")
    assert set(shown(page, "members")) == set(picked)


def test_a_crossfade_follows_the_slider_and_is_kept(page, spoken, language):
    page.goto(f"{spoken.url}words#crossfade?first=early+discs")
    choose(page, "#crossfade-second", "bars")
    for amount, name in (("0", "early discs"), ("1", "bars")):
        page.get_by_label("How far").fill(amount)
        expect(page.locator(".preview h3")).to_contain_text(f"· {language.count(name)} pictures")
        assert set(shown(page)) == set(language.members(name).ids)

    page.get_by_role("button", name="Keep as a word").click()

    expect(page.locator(".workshop h1")).to_have_text("early discs to bars")
    assert set(language.members("early discs to bars").ids) == set(language.members("bars").ids)


def test_words_travel_in_a_file(page, spoken, language, tmp_path):
    page.goto(f"{spoken.url}words#export-words")
    choose(page, "#export-words-chosen", "bars")
    expect(page.locator("#export-words-save")).to_have_attribute("href", "/vocabulary?word=bars")
    page.get_by_role("heading", name="Export words").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert file.name == "drawn.ladeca-words"
    del language["bars"], language["discs"]

    page.goto(f"{spoken.url}words#import-words")
    page.get_by_label("Vocabulary file").set_input_files(file)

    expect(page.locator("#import-words-report")).to_have_text("Added 1 word: “bars”.")
    expect(page.locator(".card")).to_have_count(2)
    assert language.count("bars") == 12


@pytest.mark.parametrize("size", [0, 17 * 2**20])  # the larger is more than any other request may hold
def test_a_file_that_is_no_vocabulary_changes_nothing(page, spoken, language, tmp_path, size):
    (tmp_path / "letter.txt").write_bytes(b"x" * size)
    page.goto(f"{spoken.url}words#import-words")

    page.get_by_label("Vocabulary file").set_input_files(tmp_path / "letter.txt")

    expect(page.locator("#import-words-report")).to_contain_text("not a LadeCA vocabulary file")
    assert len(language) == 3


def test_an_imported_word_explains_itself_by_examples_from_elsewhere(page, spoken, language, tmp_path):
    for number in range(3):
        with Image.open(language.art.image(f"bars-{number}.png").path) as picture:
            picture.rotate(90, expand=True).save(tmp_path / f"lying-{number}.png")
    with ladeca.open(tmp_path / "other.ladeca", create=True) as other:
        other.add(tmp_path, network=False)
        language.add(ladeca.form(other, "lying", other.images[:2], other.images[2:]))

    page.goto(f"{spoken.url}#why?word=lying&id={language.art.image('disc-0.png').id}")

    expect(page.locator("figcaption").nth(1)).to_contain_text("Not in this collection")
    expect(page.locator(".viewer").nth(1).locator("img").first).to_have_js_property("naturalWidth", 240)
