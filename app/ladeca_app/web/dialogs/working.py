"""Waiting for a long job whose result she wants to see next. Closing the dialog lets the job run on."""

from collections.abc import Callable
from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html, no_update, set_props
from dash.development.base_component import Component

from ladeca.progress import Progress
from ladeca_app.web import address, status
from ladeca_app.web.activity import Report, Status
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button
from ladeca_app.web.studio import studio

LOOK_MS = 400


def start(title: str, work: Callable[[Progress], object], *, done: str, then: str = "#") -> None:
    """From a callback: run `work` in the background, show its progress, and `then` follow that link."""

    def step(progress: Progress) -> Report:
        work(progress)
        return Report([done])

    studio().activity.start("Getting ready", step)
    status.look_now()
    address.go(address.dialog_link("working", title=title, done=done, then=then), replace=then == "#")


@dialog("working")
def working_dialog(parameters: address.Parameters) -> Component:
    body = [
        dcc.Interval(id="working-clock", interval=LOOK_MS),
        dcc.Store(id="working-end", data={"done": parameters.get("done"), "then": parameters.get("then", "#")}),
        html.Div(_progress(studio().activity.status), id="working-progress", className="stack", role="status"),
    ]
    actions = [button("Stop", look="quiet", id="working-stop"), button("Carry on meanwhile", href="#")]
    return frame(parameters.get("title", ""), body, actions=[html.Div(actions, id="working-actions", className="row")])


def _progress(now: Status) -> list[Component]:
    amount = f": {now.done:,} of {now.total:,}" if now.total else "…"
    bar = dmc.Progress(value=100 * now.done / now.total if now.total else 100, animated=not now.total, size=6)
    return [html.P(now.stage + amount), bar]


@callback(
    Output("working-progress", "children"),
    Output("working-clock", "disabled"),
    Input("working-clock", "n_intervals"),
    State("working-end", "data"),
    prevent_initial_call=True,
)
def look(_ticks: int, end: dict[str, str]) -> Any:
    now = studio().activity.status
    if now.stage:
        return _progress(now), False
    studio().activity.dismiss()
    status.look_now()
    if now.report and end["done"] not in now.report.sentences:
        set_props("working-actions", {"children": button("Back", look="primary", href="#")})
        return [html.P(text, className="trouble" * now.report.failed) for text in now.report.sentences], True
    address.go(end["then"], replace=True)
    address.refresh()
    return no_update, True


@callback(Input("working-stop", "n_clicks"), prevent_initial_call=True)
def stop(clicks: int | None) -> None:
    if clicks:
        studio().activity.stop()
