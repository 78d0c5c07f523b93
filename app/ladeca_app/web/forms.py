"""A form may stand open while another tab or the command line changes what it shows."""

from typing import Any

from dash import set_props

from ladeca import LadecaError

Entries = dict[str, Any]
"""Values as JSON has them, under the names that she knows them by."""


def merged(store: str, shown: Entries, typed: Entries, now: Entries) -> dict[str, Any]:
    """The entries to save: hers where she has changed them, and the present ones elsewhere."""
    hers = {name: value for name, value in typed.items() if value not in (shown[name], now[name])}
    check_seen(store, shown, {name: now[name] for name in hers})
    return {**now, **hers}


def check_seen(store: str, shown: Entries, now: Entries) -> None:
    """She is told before she replaces what she has not seen. `store` holds what was `shown`, and then lets her."""
    if clashes := {name: value for name, value in now.items() if value != shown[name]}:
        set_props(store, {"data": {**shown, **clashes}})
        changes = " and ".join(f"the {name} was changed{_to(value)}" for name, value in clashes.items())
        raise LadecaError(
            f"Meanwhile, in another tab or program, {changes}. Yours is not saved yet. Save again to replace it."
        )


def _to(value: object) -> str:
    return f" to “{value}”" if value and isinstance(value, str) else ""
