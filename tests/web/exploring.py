"""Three words on the drawings, and ways to work the explorer."""

import ladeca
from web.drawings import EACH

DISCS, BARS = ({f"{kind}-{number}.png" for number in range(EACH)} for kind in ("disc", "bars"))
EARLY = {f"{kind}-{number}.png" for kind in ("disc", "bars") for number in range(3)}


def teach(art):
    """Every picture is judged, so the members are exactly these."""
    words = ladeca.Vocabulary(art)
    for name, members in {"discs": DISCS, "bars": BARS, "early": EARLY}.items():
        words[name] = ladeca.form(art, name, sorted(members), sorted((DISCS | BARS) - members))
    return words


def ids(art, names):
    return set(art.select(names).ids)


def word(page, name):
    return page.locator(f"[data-word='{name}']")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
