"""Parts of a view that may take a while. The rest is shown at once, and they follow."""

from collections.abc import Callable
from typing import Any, ParamSpec

import dash_mantine_components as dmc
from dash import MATCH, Input, Output, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component
from flask import g

from ladeca.progress import Progress, silent
from ladeca_app.web.activity import Status
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import explained

P = ParamSpec("P")
LOOK_MS = 800


def later(
    waiting: str, *, quick_while: Callable[[], object] | None = None
) -> Callable[[Callable[P, Any]], Callable[P, Component]]:
    """The decorated function returns a placeholder that says `waiting`. Its arguments must fit into JSON.

    quick_while: after one call it is quick for as long as this stays the same, and so it is called at once.
    """

    def register(make: Callable[P, Any]) -> Callable[P, Component]:
        name = f"{make.__module__}.{make.__name__}".replace(".", "-")

        def made(*args: P.args, **kwargs: P.kwargs) -> Any:
            state = quick_while and quick_while()
            try:
                result = make(*args, **kwargs)
            except Exception as error:
                return html.P(explained(error), className="trouble undelivered", role="alert")
            studio().delivered[name] = state
            return result

        # One callback for each, since Dash never lets a callback set itself off, and one part may hold another.
        @callback(Output(name, "children"), Input(f"{name}-order", "data"))
        def deliver(order: list[Any]) -> Any:
            awaited = studio().awaited
            g.placeholder_progress = lambda stage, done, total: awaited.update({name: Status(stage, done, total)})
            result = made(*order[0], **order[1])
            awaited.pop(name, None)
            return result

        def placeholder(*args: P.args, **kwargs: P.kwargs) -> Component:
            if quick_while and studio().delivered.get(name) == quick_while():
                return html.Div(made(*args, **kwargs), className="later")
            sign = [
                dcc.Interval(id={"kind": "later-clock", "name": name}, interval=LOOK_MS),
                html.P(waiting),
                dmc.Progress(id={"kind": "later-bar", "name": name}, value=100, animated=True, size=4),
            ]
            place = html.Div(html.Div(sign, className="waiting"), id=name, className="later")
            return html.Div([dcc.Store(id=f"{name}-order", data=[args, kwargs]), place], className="later")

        return placeholder

    return register


def placeholder_progress() -> Progress:
    """From a function that comes `later`: it moves the bar of that function's placeholder."""
    progress: Progress = g.get("placeholder_progress", silent)
    return progress


@callback(
    Output({"kind": "later-bar", "name": MATCH}, "value"),
    Input({"kind": "later-clock", "name": MATCH}, "n_intervals"),
    prevent_initial_call=True,
)
def look(_ticks: int) -> Any:
    status = studio().awaited.get(ctx.outputs_list["id"]["name"], Status())
    return 100 * status.done / status.total if status.total else no_update
