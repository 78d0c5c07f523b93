"""A page stands open while another program changes what it shows. Neither side's work may vanish unannounced."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import ladeca
from ladeca.semantics.statements import state, statements
from ladeca_indexes import Index, workflow
from web.running import choose, tiles


@pytest.fixture
def words(language):
    language["round"] = ladeca.form(language.art, "round", ["disc-0.png", "disc-1.png"], ["bars-1.png"])
    return language


@contextmanager
def saved_at_second_try(page, label, told):
    page.get_by_role("button", name=label, exact=True).click()
    expect(page.get_by_text(told)).to_be_visible()
    yield
    page.get_by_role("button", name=label, exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_form_saves_only_what_she_changed_and_asks_before_it_replaces(page, spoken, words):
    page.goto(f"{spoken.url}words#edit-word?word=round")
    page.get_by_label("Name", exact=True).fill("circular")
    words.set_details("round", description="From elsewhere")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert words["circular"].description == "From elsewhere"

    page.goto(f"{spoken.url}words#edit-word?word=circular")
    page.get_by_label("Description").fill("Hers")
    words.set_details("circular", description="Theirs")
    with saved_at_second_try(page, "Save", "the description was changed to “Theirs”"):
        assert words["circular"].description == "Theirs"
    assert words["circular"].description == "Hers"


def test_a_note_and_a_statement_are_not_replaced_unseen(page, spoken, words):
    picture = words.art.image("disc-0.png").id
    page.goto(f"{spoken.url}words#note?word=round&id={picture}")
    page.get_by_label("Your note").fill("Hers")
    words.update_word("round", lambda word: word.with_note(picture, "Theirs"))
    with saved_at_second_try(page, "Save the note", "the note was changed to “Theirs”"):
        assert words["round"].notes == {picture: "Theirs"}
    assert words["round"].notes == {picture: "Hers"}

    page.goto(f"{spoken.url}words#relation?first=round&second=bars")
    choose(page, "#relation-kind", "“round” is the opposite of “bars”")
    state(words, "bars", "related", "round")
    with saved_at_second_try(page, "State it", "“bars” is related to “round”"):
        assert [statement.kind for statement in statements(words)] == ["related"]
    assert [statement.kind for statement in statements(words)] == ["antonym"]


def test_undo_never_takes_back_a_step_that_she_has_not_seen(page, spoken, words):
    words.update_word("round", lambda word: word.correct(words.art, ["disc-2.png"]))
    page.goto(spoken.workshop("round"))
    expect(tiles(page, "members").first).to_be_visible()
    words.update_word("round", lambda word: word.correct(words.art, ["disc-3.png"]))

    page.get_by_label("Undo").click()
    expect(page.get_by_text("has changed since it was shown")).to_be_visible()
    expect(page.locator("#workshop-summary")).to_have_text("4 examples, 1 ruled out")
    page.get_by_label("Undo").click()
    expect(page.locator("#workshop-summary")).to_have_text("3 examples, 1 ruled out")


def test_nor_in_the_index(page, spoken, words):
    index = Index(words.art)
    workflow.set_target(index, 7)
    page.goto(f"{spoken.url}index")
    expect(page.locator("#index-latest")).to_contain_text("7 pictures")
    workflow.set_target(index, 8)

    page.get_by_label("Undo").click()

    expect(page.locator("#index-latest")).to_contain_text("8 pictures")
    assert workflow.target_of(index) == 8


def test_an_old_expression_does_not_replace_a_word_that_has_been_taught_since(page, spoken, words):
    words["mix"] = words.compound("discs | bars", "mix")
    page.goto(f"{spoken.url}words#combine?word=mix")
    page.get_by_label("Expression", exact=True).fill("bars")
    words["mix"] = words["round"]

    page.get_by_role("button", name="Save").click()

    expect(page.locator("#combine-trouble")).to_contain_text("is a simple word")
    assert words.simple("mix").positives == words["round"].positives
