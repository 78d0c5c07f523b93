"""Small turns of phrase that messages share."""

import difflib
from collections.abc import Iterable


def counted(number: int, one: str, many: str | None = None) -> str:
    """As in "1 picture" and "5,396 pictures"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(share: float) -> str:
    """Only none reads 0%, and only all reads 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A question that offers the nearest name, with a space before it; or nothing if no name is near."""
    folded = {name.casefold(): name for name in names}
    nearest = difflib.get_close_matches(typed.casefold(), folded, n=1)
    return f" Did you mean “{folded[nearest[0]]}”?" if nearest else ""


def quoted(names: Iterable[str], most: int = 5) -> str:
    """As in “sea”, “ships” and 3 more."""
    shown = [f"“{name}”" for name in names]
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return listed(shown)


def listed(items: Iterable[str]) -> str:
    """As in "colour, light and line"."""
    texts = list(items)
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
