"""The picture surface by itself, on a source of a million that a script makes up."""

import pytest
from playwright.sync_api import expect

MILLION = """async () => {
  const { Surface } = await import("/assets/scripts/surface/surface.mjs");
  const host = document.body.appendChild(document.createElement("div"));
  host.id = "million";
  host.style = "position: fixed; inset: 0; z-index: 999";
  window.asked = [];
  const page = async (number) => {
    asked.push(number);
    return Array.from({ length: 50 }, (_, i) => ({ id: `p${number * 50 + i}`, aspect: 1, title: "" }));
  };
  window.surface = new Surface(host, { label: "A million", size: 340 });
  surface.show({ count: 1_000_000, pageSize: 50, page, thumbnail: () => "/assets/icon.svg" });
}"""


@pytest.fixture
def million(page, server):
    page.goto(server.url + "words")
    page.evaluate(MILLION)
    expect(page.locator("[data-id=p0]")).to_be_in_viewport()
    return page.get_by_role("listbox", name="A million")


def test_the_last_of_a_million_is_reached_without_loading_the_rest(page, million):
    million.press("End")
    expect(page.locator("[data-id=p999999]")).to_be_in_viewport(ratio=0.9)

    million.evaluate("surface => surface.scrollTop = (surface.scrollHeight - surface.clientHeight) / 2")
    expect(page.locator("[data-id=p500000]")).to_be_in_viewport()

    assert million.locator(".tile").count() < 40
    assert page.evaluate("asked.length") < 8
    assert million.evaluate("surface => surface.scrollHeight") < 17_000_000  # the limit in Firefox


def test_the_wheel_moves_a_million_pictures_by_its_own_distance(page, million):
    watched = page.locator("[data-id=p4]")
    before = watched.bounding_box()["y"]

    page.mouse.move(600, 400)
    page.mouse.wheel(0, 120)
    page.wait_for_function("() => surface.position > 0")

    assert watched.bounding_box()["y"] == pytest.approx(before - 120, abs=1)
