"""A choice that was made from an earlier state, applied to the present one."""

from collections.abc import Collection as Several


def merged_choice(shown: Several[str], chosen: Several[str], now: Several[str]) -> list[str]:
    """What the user has `chosen`, with whatever another tab or program has added or removed since it was `shown`."""
    kept = [name for name in chosen if name in now or name not in shown]
    return kept + [name for name in now if name not in shown and name not in chosen]
