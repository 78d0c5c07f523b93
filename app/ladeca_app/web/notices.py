"""Short messages in the corner of the window."""

import uuid

from dash import set_props

from ladeca_app.web.wording import explained


def show(text: str) -> None:
    """From a callback: tell her that something is done."""
    _send(text, color="gray", autoClose=4000)


def show_error(error: Exception) -> None:
    _send(explained(error), color="red", autoClose=12000)


def _send(text: str, **look: object) -> None:
    notice = {"action": "show", "id": uuid.uuid4().hex, "message": text, "withBorder": True, **look}
    set_props("notices", {"sendNotifications": [notice]})
