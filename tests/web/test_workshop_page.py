import shutil

import pytest
from playwright.sync_api import expect

import ladeca
from web.running import Server, shown, tile, tiles

PANES = ("suggestions", "members", "others")


@pytest.fixture
def words(art):
    return ladeca.Vocabulary(art)


@pytest.fixture
def name(request, page, server, art, words):
    """A word for discs, open in the workshop."""
    name = request.node.name
    words.add(ladeca.form(art, name, positives=["disc-0.png", "disc-1.png", "disc-2.png"], negatives=["bars-1.png"]))
    page.goto(server.workshop(name))
    expect(tiles(page, "members").first).to_be_visible()
    return name


def summary(page):
    return page.locator("#workshop-summary")


def test_a_corrected_word_is_unchanged_after_a_restart(page, original, tmp_path):
    server = Server(shutil.copytree(original, tmp_path / "drawn.ladeca"))
    with ladeca.open(server.collection) as art:
        examples = [art.image(f"disc-{number}.png").id for number in range(3)]
        wanted = art.image("bars-4.png").id

    with server:
        page.goto(server.url)
        for ref in examples:
            tile(page, ref).click(modifiers=["Shift"])
        page.get_by_role("button", name="Form a word", exact=True).click()
        page.get_by_label("Name", exact=True).fill("round things")
        page.keyboard.press("Enter")
        expect(summary(page)).to_have_text("3 examples, 0 ruled out")
        tile(page, wanted, "others").click()
        tile(page, examples[2], "members").click()
        page.keyboard.press("l")
        expect(tile(page, wanted, "members")).to_have_attribute("data-example", "yes")
        expect(tile(page, examples[2], "others")).to_have_attribute("data-example", "no")
        before = [shown(page, pane) for pane in PANES]

    with server:
        page.reload()
        expect(summary(page)).to_have_text("3 examples, 1 ruled out")
        expect(tile(page, wanted, "members")).to_be_visible()
        assert [shown(page, pane) for pane in PANES] == before


def test_marking_moves_nothing_and_survives_a_reload(page, name, art, words):
    before = [shown(page, pane) for pane in PANES]
    wrong, missed = art.image("disc-1.png").id, art.image("bars-3.png").id

    tile(page, wrong, "members").click()
    tile(page, missed, "others").hover()
    page.keyboard.press("y")
    expect(page.get_by_role("button", name="Learn from 2 marks")).to_be_enabled()
    assert [shown(page, pane) for pane in PANES] == before

    page.reload()
    expect(tile(page, wrong, "members")).to_have_attribute("data-mark", "no")
    expect(tile(page, missed, "others")).to_have_attribute("data-mark", "yes")
    expect(tile(page, missed, "others").locator(".tile-badge")).to_be_visible()
    assert len(words.history(name)) == 1


def test_a_suggestion_is_learned_undone_and_redone(page, name, words):
    suggested = shown(page, "suggestions")[0]

    tile(page, suggested, "suggestions").get_by_label("Does not belong").click()
    page.keyboard.press("l")
    expect(summary(page)).to_have_text("3 examples, 2 ruled out")
    expect(page.locator("[data-mark]")).to_have_count(0)
    assert suggested in words[name].negatives

    page.keyboard.press("z")
    expect(summary(page)).to_have_text("3 examples, 1 ruled out")
    expect(page.get_by_label("Undo", exact=True)).to_be_disabled()
    page.keyboard.press("Shift+Z")
    expect(summary(page)).to_have_text("3 examples, 2 ruled out")
    page.keyboard.press("h")
    expect(page.locator(".history li")).to_have_count(2)


def test_a_judgement_is_taken_back(page, name, art, words):
    example = art.image("disc-2.png").id

    tile(page, example, "members").hover()
    page.keyboard.press("Delete")
    page.keyboard.press("l")

    expect(summary(page)).to_have_text("2 examples, 1 ruled out")
    assert example not in words[name].positives + words[name].negatives


def test_one_key_puts_the_weakest_first(page, name, art, words):
    members = words[name].members(art).ids
    assert shown(page, "members") == members

    page.keyboard.press("w")

    expect(tile(page, members[-1], "members")).to_have_attribute("aria-posinset", "1")
    assert shown(page, "members") == members[::-1]


def test_examples_are_added_from_a_search(page, name, art, words):
    page.get_by_label("Find more examples").fill("Bars 7")
    page.keyboard.press("Enter")
    expect(tiles(page, "others")).to_have_count(1)

    tiles(page, "others").click()
    page.keyboard.press("l")

    expect(summary(page)).to_have_text("4 examples, 1 ruled out")
    expect(page.get_by_role("heading", name="Does not belong")).to_be_visible()
    assert art.image("bars-7.png").id in words[name].positives


def test_a_group_of_functions_is_switched_on(page, name, words):
    page.get_by_role("button", name="Compare by").click()
    page.get_by_role("checkbox", name="Catalogue").check()

    expect(page.get_by_label("Undo", exact=True)).to_be_enabled()
    assert "metadata" in words[name].groups


def test_why_shows_the_prototype_and_the_matched_parts(page, name, art, words):
    picture = art.image("disc-7.png")
    why = words[name].explain(art, picture)

    page.locator(f".pane .tile[data-id='{picture.id}']").hover()
    page.keyboard.press("?")

    expect(page.get_by_text(why.summary)).to_be_visible()
    expect(page.locator("figcaption").nth(1)).to_contain_text(art.image(why.prototype).title)
    left, right = (page.locator(".viewer").nth(side).locator(".shape") for side in (0, 1))
    expect(left.first).to_be_visible()
    assert left.count() == right.count()
    figures = page.locator(".bars .figure").all_inner_texts()
    assert sum(float(figure.replace("−", "-")) for figure in figures) == pytest.approx(why.margin, abs=0.06)


def test_a_word_is_renamed_deleted_and_restored(page, name, words):
    page.keyboard.press("e")
    page.get_by_label("Name", exact=True).fill("red / round?")
    page.get_by_label("Description").fill("Red discs")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".workshop h1")).to_have_text("red / round?")
    assert name not in words

    page.get_by_label("Rename or describe").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="red / round?").click()

    expect(page.locator(".card", has_text="red / round?")).to_contain_text("Red discs")
    assert len(words["red / round?"].positives) == 3


def test_a_name_in_use_is_refused_in_the_dialog(page, server, name, art, words):
    page.goto(f"{server.url}#new-word?id={art.image('bars-2.png').id}")

    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")

    expect(page.locator("#new-word-trouble")).to_contain_text(name)
    assert len(words[name].positives) == 3
