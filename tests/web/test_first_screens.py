"""In a large collection a round first brings the top of each pane, and then the rest."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

import ladeca
from augmenting import augment
from ladeca.words.screens import SCREEN
from web.running import Server, shown, tile, tiles

SIZE = 1500


class LargeServer(Server):
    """It takes a small collection for a large one."""

    def command(self):
        lowered = f"import ladeca.words.screens as s, ladeca_app.cli as c; s.LARGE = {SIZE}; c.main()"
        return [sys.executable, "-c", lowered, "--collection", self.collection, "serve"]


@pytest.fixture
def words(model, original, tmp_path):
    with ladeca.open(shutil.copytree(original, tmp_path / "large.ladeca")) as art:
        art.describe()
        augment(art, SIZE)
        words = ladeca.Vocabulary(art)
        words.add(ladeca.form(art, "discs", ["disc-0.png", "disc-1.png", "disc-2.png"], ["bars-1.png"]))
        yield words


def heading(page, pane):
    return page.locator(f"[data-part={pane}-heading]")


def learn_from_the_first_other(page):
    tile(page, shown(page, "others")[0], "others").click()
    with page.expect_request("**/whole-panes?*"):
        page.keyboard.press("l")
    expect(heading(page, "members")).to_have_text("Belongs · counting…")


def test_the_rest_joins_the_first_screens_and_nothing_moves(page, words):
    held = []
    page.route("**/whole-panes?*", lambda route: held.append(route))
    with LargeServer(words.art.path) as server:
        page.goto(server.workshop("discs"))
        expect(tiles(page, "others").first).to_be_visible()

        learn_from_the_first_other(page)
        expect(page.locator("[data-part=members]")).to_have_attribute("data-count", str(SCREEN))
        members, others = words["discs"].members(words.art).ids, words["discs"].others(words.art).ids
        page.mouse.move(0, 0)
        page.locator("[data-part=others] .surface").focus()
        for _ in range(2):
            page.keyboard.press("ArrowRight")
        page.locator("[data-part=members] .surface").evaluate("pane => pane.scrollBy(0, 700)")
        expect(tile(page, members[0], "members")).to_have_count(0)
        seen = tile(page, members[30], "members"), tile(page, others[0], "others")
        places = [picture.bounding_box() for picture in seen]

        held.pop().continue_()
        expect(heading(page, "members")).to_have_text(f"Belongs · {len(members):,}")
        expect(heading(page, "others")).to_have_text(f"Does not belong · {len(others):,}")
        expect(page.locator("[data-part=standings]")).to_contain_text("4 confirmed")
        assert [picture.bounding_box() for picture in seen] == places
        assert shown(page, "others")[:12] == others[:12]
        page.keyboard.press("y")  # for the picture that she had gone to
        expect(tile(page, others[2], "others")).to_have_attribute("data-mark", "yes")

        # The rest of a round that she has undone meanwhile is not shown.
        page.keyboard.press("y")
        learn_from_the_first_other(page)
        late = held.pop()
        response = late.fetch()
        page.keyboard.press("z")
        expect(heading(page, "members")).to_have_text(f"Belongs · {len(members):,}")
        with page.expect_request_finished(lambda request: "whole-panes" in request.url):
            late.fulfill(response=response)
        page.evaluate("new Promise(requestAnimationFrame)")
        expect(page.locator("[data-part=standings]")).to_contain_text("4 confirmed")
