"""Parts of a view that may take a while. The rest is shown at once, and they follow."""

from collections.abc import Callable
from typing import Any, ParamSpec

import dash_mantine_components as dmc
from dash import MATCH, Input, Output, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component

from ladeca.progress import Progress
from ladeca_app.web.activity import Status
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import explained

P = ParamSpec("P")
LOOK_MS = 800

_makers: dict[str, Callable[..., Any]] = {}


def later(waiting: str) -> Callable[[Callable[P, Any]], Callable[P, Component]]:
    """The decorated function returns a placeholder that says `waiting`. Its arguments must fit into JSON."""

    def register(make: Callable[P, Any]) -> Callable[P, Component]:
        name = f"{make.__module__} {make.__name__}".replace(".", " ")
        _makers[name] = make

        def placeholder(*args: P.args, **kwargs: P.kwargs) -> Component:
            sign = [
                dcc.Interval(id={"kind": "later-clock", "name": name}, interval=LOOK_MS),
                html.P(waiting),
                dmc.Progress(id={"kind": "later-bar", "name": name}, value=100, animated=True, size=4),
            ]
            order = dcc.Store(id={"kind": "later-order", "name": name}, data=[args, kwargs])
            place = html.Div(html.Div(sign, className="waiting"), id={"kind": "later", "name": name}, className="later")
            return html.Div([order, place], className="later")

        return placeholder

    return register


def placeholder_progress() -> Progress:
    """From a function that comes `later`: it moves the bar of that function's placeholder."""
    awaited, name = studio().awaited, _name()
    return lambda stage, done, total: awaited.update({name: Status(stage, done, total)})


def _name() -> str:
    return str(ctx.outputs_list["id"]["name"])


@callback(Output({"kind": "later", "name": MATCH}, "children"), Input({"kind": "later-order", "name": MATCH}, "data"))
def deliver(order: list[Any]) -> Any:
    args, kwargs = order
    try:
        return _makers[_name()](*args, **kwargs)
    except Exception as error:
        return html.P(explained(error), className="trouble undelivered", role="alert")
    finally:
        studio().awaited.pop(_name(), None)


@callback(
    Output({"kind": "later-bar", "name": MATCH}, "value"),
    Input({"kind": "later-clock", "name": MATCH}, "n_intervals"),
    prevent_initial_call=True,
)
def look(_ticks: int) -> Any:
    status = studio().awaited.get(_name(), Status())
    return 100 * status.done / status.total if status.total else no_update
