import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect


def pixels(sheet):
    return np.asarray(Image.open(io.BytesIO(sheet.screenshot())).convert("RGB")).astype(int)


def test_the_detail_frame_names_the_colours_and_shows_where_one_lies(page, server, art):
    page.goto(f"{server.url}#picture?id={art.image('disc-0.png').id}")
    colours, sheet = page.get_by_role("region", name="Named colours"), page.locator(".viewer-sheet")
    expect(colours.get_by_role("link").first).to_contain_text("light orange")  # the ground, (225, 190, 120)

    colours.get_by_role("link", name="vivid red").click()
    expect(sheet.locator(".overlay-veil")).to_be_visible()
    shown = pixels(sheet)
    discs = np.abs(shown - (200, 30, 30)).max(axis=2) < 20
    veiled = np.ptp(shown, axis=2) < 45
    assert discs.mean() > 0.05
    assert (discs | veiled).mean() > 0.95

    colours.get_by_role("link", name="vivid red").click()
    expect(sheet.locator(".overlay-veil")).to_have_count(0)
