from playwright.sync_api import expect

import ladeca
from web.drawings import EACH


def test_an_audit_is_answered_from_the_keyboard_and_then_learned_from(page, server, art):
    words = ladeca.Vocabulary(art)
    word = words.add(ladeca.form(art, "audited", ["disc-0.png", "disc-1.png"], ["bars-0.png"]))
    discs, total = set(art.select(f"disc-{number}.png" for number in range(EACH)).ids), len(art) - 3
    page.goto(server.workshop("audited"))
    page.get_by_role("link", name="How good is it?").click()
    page.get_by_role("button", name="Begin").click()

    def press(key, number):
        expect(page.locator(".audit-count")).to_have_text(f"{number} of {total}")
        shown = page.locator(".viewer img").first.get_attribute("src").split("/")[2]
        page.keyboard.press(key or ("y" if shown in discs else "n"))

    press("u", 1)
    press("ArrowLeft", 2)
    press(None, 1)
    expect(page.locator(".audit-count")).to_have_text(f"2 of {total}")
    page.reload()
    for number in range(2, total + 1):
        press(None, number)

    members = set(word.members(art).ids)
    figures = [f"{len(members & discs) / len(whole):.0%}" for whole in (members, discs)]
    expect(page.locator(".audit-range .figure")).to_have_text(figures)
    page.keyboard.press("l")
    expect(page.locator("#workshop-summary")).to_contain_text(f"{EACH} examples")
    assert set(words["audited"].positives) == discs


def test_slips_are_reversed_or_confirmed_and_then_left_alone(page, server, art):
    discs, bars = ([f"{kind}-{number}.png" for number in range(EACH)] for kind in ("disc", "bars"))
    words = ladeca.Vocabulary(art)
    words.add(ladeca.form(art, "slipped", [*discs[1:], bars[0]], [*bars[1:], discs[0]]))
    page.goto(server.workshop("slipped"))

    page.get_by_role("link", name="2 marks may be slips").click()
    page.locator("figure", has_text="You said: it does not belong").get_by_role("button", name="Reverse it").click()
    expect(page.get_by_text("Reversed: it belongs")).to_be_visible()
    page.get_by_role("button", name="I meant it").click()
    expect(page.get_by_text("Kept: it belongs")).to_be_visible()

    assert set(words["slipped"].positives) == set(art.select([*discs, bars[0]]).ids)
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("No mark looks like a slip.")
