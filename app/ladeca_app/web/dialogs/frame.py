"""The frame around every dialog, and the callback that opens the one that the address names."""

from collections.abc import Callable, Sequence
from typing import Any

from dash import Input, Output, callback, html
from dash.development.base_component import Component

from ladeca_app.web.address import Parameters, parse
from ladeca_app.web.parts import aria, data, icon_button
from ladeca_app.web.wording import explained

Dialog = Callable[[Parameters], Component]

_dialogs: dict[str, Dialog] = {}


def dialog(name: str) -> Callable[[Dialog], Dialog]:
    """Register the dialog that `#name?…` opens."""

    def register(make: Dialog) -> Dialog:
        _dialogs[name] = make
        return make

    return register


def frame(
    title: str, body: Any, *, tools: Sequence[Any] = (), actions: Sequence[Any] = (), width: int | None = 500
) -> Component:
    """`tools` stand beside the title and `actions` at the foot. With no width, it fills the window."""
    head = [html.H2(title), *tools, icon_button("Close", "no", key="Escape", hint="Esc", href="#")]
    children = [html.Header(head), html.Div(body, className="dialog-body"), html.Footer(list(actions))]
    return html.Div(
        html.Div(
            children,
            className="dialog" if width else "dialog full",
            style={"width": width},
            role="dialog",
            tabIndex=-1,
            **aria(modal="true", label=title),
        ),
        className="dialog-shade",
    )


def step_buttons() -> list[Component]:
    """To the neighbouring pictures in the grid behind the dialog."""
    return [
        icon_button("Previous picture", "previous", key="ArrowLeft", hint="←", **data(step=-1)),
        icon_button("Next picture", "next", key="ArrowRight", hint="→", **data(step=1)),
    ]


@callback(Output("dialog", "children"), Input("address", "hash"))
def show_dialog(fragment: str | None) -> Component | None:
    name, _, query = (fragment or "").removeprefix("#").partition("?")
    if name not in _dialogs:
        return None
    try:
        return _dialogs[name](parse(query))
    except Exception as error:
        return frame("This cannot be shown", html.P(explained(error)))
