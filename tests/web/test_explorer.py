"""The explorer in a browser, on words whose members are known from the drawings' names."""

import io
import shutil
from urllib.parse import parse_qs, urlsplit

import networkx
import pytest
from playwright.sync_api import expect

import ladeca
from ladeca.semantics.arrangement import arrangement
from ladeca.semantics.fields import user_fields
from web.drawings import EACH, HOSTILE
from web.exploring import BARS, DISCS, EARLY, ids, press, teach, word
from web.running import Server, shown, tile, tiles


@pytest.fixture(scope="module")
def server(tmp_path_factory, original):
    path = shutil.copytree(original, tmp_path_factory.mktemp("explored") / "drawn.ladeca")
    with ladeca.open(path) as art:
        teach(art)
    with Server(path) as server:
        yield server


@pytest.fixture
def explorer(page, server):
    page.goto(server.url + "explore?panes=0.3_0.5")
    expect(word(page, "discs")).to_be_visible()
    return page


def test_pointing_at_a_word_shows_its_closest_pictures_in_order(explorer, art):
    word(explorer, "early").hover()

    expect(explorer.get_by_role("heading", name="early")).to_be_visible()
    assert shown(explorer, "closest") == ladeca.Vocabulary(art)["early"].closest(art).ids
    expect(explorer.locator("[data-part=closest] .tile:not([data-outside])")).to_have_count(len(EARLY))


def test_pointing_at_a_picture_shows_its_record_and_words_as_text(explorer, art):
    tile(explorer, art.image("bars-0.png").id, "selection").hover()

    details = explorer.get_by_label("Details of the picture")
    expect(details.get_by_role("heading")).to_have_text(HOSTILE)
    expect(details).to_contain_text("Bruno, 1800")
    expect(details.locator(".its-words span")).to_have_text(["bars", "early"])


def test_rare_words_are_fainter_and_unrelated_ones_further_apart(explorer, art):
    def style(locator, name):
        return locator.evaluate_all(f"all => all.map(one => Number(one.style.getPropertyValue('--{name}')))")

    assert style(word(explorer, "early"), "strength") < style(word(explorer, "discs"), "strength")
    borders = arrangement(ladeca.Vocabulary(art)).borders
    thick = [distance == 1 for distance in style(explorer.locator(".border"), "distance")]
    assert thick == [{border.first, border.second} == {"discs", "bars"} for border in borders]


def test_selected_words_give_their_union_or_intersection_and_survive_a_reload(explorer, art):
    word(explorer, "discs").click()
    expect(word(explorer, "discs")).to_have_attribute("aria-pressed", "true")
    expect(tiles(explorer, "selection")).to_have_count(EACH)

    word(explorer, "early").click()
    expect(tiles(explorer, "selection")).to_have_count(len(DISCS | EARLY))
    assert shown(explorer, "selection") == ladeca.Vocabulary(art).evaluate("discs | early").ids

    press(explorer, "Intersection")
    expect(tiles(explorer, "selection")).to_have_count(len(DISCS & EARLY))
    explorer.reload()
    expect(tiles(explorer, "selection")).to_have_count(len(DISCS & EARLY))
    assert set(shown(explorer, "selection")) == ids(art, DISCS & EARLY)
    expect(word(explorer, "early")).to_have_attribute("aria-pressed", "true")

    explorer.go_back()
    expect(tiles(explorer, "selection")).to_have_count(len(DISCS | EARLY))


def test_a_dragged_word_changes_places_and_stays_there(explorer, art):
    before = arrangement(ladeca.Vocabulary(art)).places
    target = word(explorer, "bars").bounding_box()

    with explorer.expect_response("**/explorer/move*"):
        word(explorer, "discs").drag_to(word(explorer, "bars"))

    expect(word(explorer, "discs")).to_have_attribute("aria-pressed", "false")
    assert arrangement(ladeca.Vocabulary(art)).places == before | {"discs": before["bars"], "bars": before["discs"]}
    explorer.reload()
    assert word(explorer, "discs").bounding_box() == pytest.approx(target, abs=1)


def test_zoom_pan_and_the_sizes_of_the_views_are_in_the_address(explorer):
    before = word(explorer, "discs").bounding_box()
    explorer.get_by_role("separator", name="Height").press("ArrowDown")
    word(explorer, "early").hover()
    for _ in range(3):
        explorer.mouse.wheel(0, -120)
    explorer.wait_for_url("**zoom=2.46*")  # e to the power of 3 * 120 / 400
    zoomed, address = word(explorer, "discs").bounding_box(), explorer.url
    assert zoomed["width"] > 2.4 * before["width"]

    explorer.keyboard.down("Shift")
    explorer.mouse.down()
    explorer.mouse.move(683, 120)
    explorer.mouse.up()
    explorer.wait_for_url(lambda url: url != address)
    panned = word(explorer, "discs").bounding_box()
    assert panned != zoomed

    explorer.reload()
    assert word(explorer, "discs").bounding_box() == pytest.approx(panned, abs=2)
    assert parse_qs(urlsplit(explorer.url).query)["panes"] == ["0.38_0.5"]


def test_a_words_shares_of_periods_and_artists(page, server):
    page.goto(server.url + "explore?word=early&layout=shares")

    expect(page.locator(".artists li")).to_have_text(["Ada3 of 12", "Bruno3 of 12"])
    expect(page.get_by_label("1600–1609: 30%, 3 of 10 pictures")).to_be_attached()
    expect(page.get_by_label("1610–1619: 0%, 0 of 2 pictures")).to_be_attached()


@pytest.mark.parametrize(("path", "part"), [("?", "pictures"), ("explore?panes=0_0&", "selection")])
def test_a_wall_and_a_timeline_keep_discs_and_bars_apart(page, server, art, path, part):
    def middles():
        expect(tiles(page, part)).to_have_count(2 * EACH)
        return [[tile(page, id_, part).bounding_box()["x"] for id_ in ids(art, kind)] for kind in (DISCS, BARS)]

    page.goto(f"{server.url}{path}layout=timeline")
    discs, bars = middles()
    assert max(discs) < min(bars)
    expect(page.locator(".surface-headings span")).to_have_text(["1600–1609", "1610–1619", "1800–1809", "1810–1819"])

    page.goto(f"{server.url}{path}layout=wall")
    left, right = sorted(middles(), key=min)
    assert sum(x <= min(right) for x in left) >= EACH - 3  # three rows may each overlap by one


def test_the_network_selects_words_and_downloads_as_graphml(explorer):
    press(explorer, "Network")
    explorer.locator("[data-node='word:bars']").click()
    expect(tiles(explorer, "selection")).to_have_count(EACH)

    with explorer.expect_download() as download:
        explorer.get_by_role("link", name="GraphML").click()

    graph = networkx.read_graphml(io.BytesIO(download.value.path().read_bytes()))
    assert "antonym" in {relation for *_, relation in graph.edges(data="relation")}


def test_a_field_is_made_of_selected_words_and_dissolved(page, server, art):
    page.goto(server.url + "explore?word=discs&word=bars")
    page.get_by_role("link", name="Make a field").click()
    page.get_by_label("Name").fill("shapes")
    press(page, "Save")

    page.get_by_role("link", name="Edit the field shapes").click()
    assert user_fields(ladeca.Vocabulary(art)) == {"shapes": ("discs", "bars")}
    press(page, "Dissolve")
    expect(page.get_by_role("link", name="Edit the field shapes")).to_have_count(0)


def test_a_word_is_removed_from_the_view(page, server, art):
    words = ladeca.Vocabulary(art)
    words[HOSTILE] = words.compound("discs & early")
    page.goto(server.url + "explore")
    page.get_by_role("button", name=HOSTILE, exact=True).click()
    expect(tiles(page, "selection")).to_have_count(len(DISCS & EARLY))

    page.get_by_role("link", name="Remove").click()
    press(page, "Remove")

    expect(page.locator(".word")).to_have_count(3)
    assert words.deleted() == [HOSTILE]


def test_one_click_gives_a_first_vocabulary(page, original, tmp_path):
    with Server(shutil.copytree(original, tmp_path / "fresh.ladeca")) as server:
        page.goto(server.url + "explore")
        press(page, "Propose a first vocabulary")
        expect(page.locator(".word")).to_have_count(2)


def test_an_example_from_another_collection_has_a_thumbnail(page, server, art):
    guest, picture = "0" * 20, art.thumbnail("disc-0.png")
    art.database.write("INSERT INTO guests VALUES (?, ?)", guest, picture)

    for kind in ("thumbnail", "view"):
        assert page.request.get(f"{server.url}pictures/{guest}/{kind}").body() == picture
