"""The review queues of the Index page."""

import re
import shutil
from urllib.parse import urlencode

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

import ladeca
from ladeca.words.deriving import from_set
from ladeca_indexes import Index, workflow
from web.drawings import EACH
from web.running import Server, shown, tile, tiles

COAST, STILL_LIFE = "25H13", "41E"


@pytest.fixture(scope="module")
def reviewing(tmp_path_factory, original):
    with Server(shutil.copytree(original, tmp_path_factory.mktemp("reviewing") / "drawn.ladeca")) as server:
        yield server


@pytest.fixture
def index(reviewing):
    """The served collection's index, which is emptied afterwards."""
    with ladeca.open(reviewing.collection) as art:
        yield (index := Index(art))
        while index.journal.head:
            index.journal.undo()


def files(kind, numbers):
    return [f"{kind}-{number}.png" for number in numbers]


def begin(index, kind, other, facet=""):
    workflow.begin(index, kind, yes=files(kind, range(3)), no=files(other, range(3)), facet=facet)


def guess(index, term, pictures):
    state = index.state()
    with index.journal.step("Guessed"):
        index.guess(state, state.thesauri.one(term).uri, state.mask([index.art.select(pictures).positions]), "disc")


def terms_of(index, picture):
    return [(found.term.code, found.source) for found in index.assignments(picture)]


def test_a_likely_mistake_is_taken_away(page, reviewing, index):
    slip = index.art.image("disc-0.png").id
    guess(index, COAST, files("disc", range(1, EACH)))
    guess(index, STILL_LIFE, [slip, *files("bars", range(EACH))])
    page.goto(f"{reviewing.url}index?review=slips")
    page.get_by_role("link", name="1 mistake").click()
    expect(page.get_by_role("heading", name=STILL_LIFE)).to_be_visible()
    page.get_by_role("button", name="Save my answers").click()
    expect(page.get_by_text("Mark some pictures first")).to_be_visible()
    tile(page, slip).click(click_count=2)
    page.get_by_role("button", name="Save my answers").click()
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert terms_of(index, slip) == []


def test_an_open_picture_shows_its_terms(page, reviewing, index):
    guess(index, COAST, "disc-0.png")
    page.goto(f"{reviewing.url}#picture?id={index.art.image('disc-0.png').id}")
    expect(page.get_by_label("Its terms")).to_have_text(f"{COAST}coast (a guess)")


def test_answers_in_several_lists_are_saved_together(page, reviewing, index):
    disc, bars = index.art.select(["disc-0.png", "bars-0.png"]).ids
    guess(index, COAST, [bars, *files("disc", range(1, EACH))])
    guess(index, STILL_LIFE, [disc, *files("bars", range(1, EACH))])
    page.goto(f"{reviewing.url}index?review=slips")
    for term, slip in ("coast", bars), ("still life", disc):
        page.get_by_role("link", name=re.compile(f"{term}.*1 mistake")).click()
        expect(page.get_by_role("heading", name="Should these have")).to_contain_text(term)
        tile(page, slip).click(click_count=2)
    expect(page.locator(".unsaved")).to_have_text("2 unsaved answers, 1 in other lists")

    page.get_by_role("button", name="Save my answers").click()

    expect(page.locator("#index-latest")).to_contain_text("rejected")
    assert (terms_of(index, disc), terms_of(index, bars)) == ([], [])


def test_answers_on_the_borders_are_kept_when_she_shares_out(page, reviewing, index):
    for kind, other, term in ("disc", "bars", COAST), ("bars", "disc", STILL_LIFE):
        begin(index, kind, other, "genre")
        workflow.finish(index, kind, term)
    guess(index, COAST, "bars-5.png")
    page.goto(f"{reviewing.url}index")
    page.get_by_role("link", name="Borders in").click()
    expect(page.get_by_role("heading", name="Should these have")).to_be_visible()
    expect(tiles(page).first).to_be_visible()
    asked = shown(page)[0]
    tile(page, asked).click()
    page.get_by_role("button", name="Share out anew").click()
    expect(page.get_by_text(re.compile(r"^Changed \d"))).to_be_visible()
    assert [source for _, source in terms_of(index, asked)] == ["user"]


@pytest.mark.parametrize(("ticked", "source"), [(False, "word"), (True, "user")])
def test_another_words_examples_are_verdicts_only_if_she_says_so(page, reviewing, index, ticked, source):
    word = index.words.add(from_set(index.art, index.words.free_name("found"), files("disc", range(EACH))))
    page.goto(f"{reviewing.url}index?{urlencode({'category': word.name})}")
    if ticked:
        page.get_by_label("I judged the framed pictures").check()
    page.locator("#index-finish-facet").fill("genre")
    page.get_by_label("Search for a term").fill(COAST)
    page.keyboard.press("Enter")
    page.locator("#index-found a").first.click()
    page.get_by_role("button", name="Assign to").click()
    expect(page.locator("#index-latest")).to_contain_text("assigned to")
    assert (terms_of(index, "disc-0.png"), list(index.facets())) == ([(COAST, source)], ["genre"])


def test_new_pictures_are_judged_or_accepted_as_guesses(page, reviewing, index, tmp_path):
    begin(index, "disc", "bars")
    workflow.finish(index, "disc", COAST)
    for number in range(3):
        ImageOps.mirror(Image.open(index.art.image(f"disc-{number}.png").path)).save(tmp_path / f"later-{number}.png")
    index.art.add(tmp_path, network=False)
    yes, no, unmarked = later = index.art.select(files("later", range(3))).ids
    page.goto(f"{reviewing.url}index")
    page.get_by_role("link", name="New pictures 3").click()
    tile(page, yes).click()
    tile(page, no).click(click_count=2)
    page.get_by_role("button", name="Accept all").click()
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert [terms_of(index, id_) for id_ in (yes, no, unmarked)] == [[(COAST, "user")], [], [(COAST, "word")]]
    page.get_by_role("button", name="Undo").click()
    expect(tiles(page)).to_have_count(1)
    assert shown(page) == [unmarked]
    index.art.remove(later)
