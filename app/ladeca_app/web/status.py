"""The header's corner for background work: its progress, its report, and the offer of the model."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html, no_update, set_props
from dash.development.base_component import Component

import ladeca
from ladeca.wording import counted
from ladeca_app.web import address, jobs
from ladeca_app.web.activity import Report, Status, Step
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button
from ladeca_app.web.studio import studio

BUSY_MS, IDLE_MS = 700, 5000  # when idle, it only looks out for what another tab or the command line has done
SHOWN_SKIPPED = 200


def layout() -> Component:
    return html.Div(
        [
            dcc.Interval(id="status-clock", interval=IDLE_MS),
            dcc.Store(id="status-changed"),
            dcc.Store(id="status-shown"),
            dcc.Store(id="revision"),
            html.Div(id="status", role="status"),
            html.Div(button("Stop", look="quiet", id="status-stop"), id="status-running", hidden=True),
        ],
        className="status",
    )


def start(stage: str, step: Step) -> None:
    """From a dialog's callback: run a job in the background, and close the dialog."""
    studio().activity.start(stage, step)
    look_now()
    address.go("#", replace=True)


def look_now() -> None:
    """From a callback: show at once that a job has started."""
    set_props("status-changed", {"data": repr(studio().activity.status)})


@callback(
    Output("status", "children"),
    Output("status-running", "hidden"),
    Output("status-clock", "interval"),
    Output("status-shown", "data"),
    Output("revision", "data"),
    Input("status-clock", "n_intervals"),
    Input("status-changed", "data"),
    State("status-shown", "data"),
    State("revision", "data"),
)
def show_status(_ticks: int, _changed: str, shown: str | None, shown_revision: int | None) -> Any:
    art, status = studio().art, studio().activity.status
    revision = art.revision
    offer = _offer(art)
    now = repr((status.stage, status.done, status.total, id(status.report), revision, offer))
    if now == shown:
        return no_update
    children = [_report_link(status.report)] if status.report else []
    if status.stage:
        children += _progress(status)
    elif offer:
        children.append(button(offer, "info", look="quiet", href="#model"))
    interval = BUSY_MS if status.stage else IDLE_MS
    return children, not status.stage, interval, now, no_update if revision == shown_revision else revision


def _offer(art: ladeca.Collection) -> str | None:
    if not ladeca.model_is_here():
        return "Subjects are not recognised yet" if len(art) else None
    return f"{counted(art.awaiting_network, 'picture')} not fully described" if art.awaiting_network else None


def _progress(status: Status) -> list[Component]:
    share = status.done / status.total if status.total else None
    # A download counts bytes, which say nothing to her.
    amount = "" if share is None else f"{share:.0%}" if status.total > 10**7 else f"{status.done:,} of {status.total:,}"
    bar = dmc.Progress(value=100 if share is None else 100 * share, animated=share is None, size=4, w=120)
    return [html.Span(status.stage), html.Span(amount, className="figure"), bar]


def _report_link(report: Report) -> Component:
    label = "That did not work: see why" if report.failed else report.sentences[0]
    if report.skipped:
        label = f"{label} Skipped {len(report.skipped):,}."
    look = "quiet report danger" if report.failed else "quiet report"
    return button(html.Span(label), "info" if report.failed else "yes", look=look, href="#report")


@callback(Input("status-stop", "n_clicks"), prevent_initial_call=True)
def stop(_clicks: int) -> None:
    studio().activity.stop()


@dialog("report")
def report_dialog(_parameters: address.Parameters) -> Component:
    report = studio().activity.status.report or Report(["There is nothing to report."])
    body: list[Component] = [html.P(sentence) for sentence in report.sentences]
    if report.skipped:
        rows = [html.Li([html.Span(path, className="path"), reason]) for path, reason in report.skipped[:SHOWN_SKIPPED]]
        body += [html.H3("What was skipped"), html.Ul(rows, className="skipped")]
    if len(report.skipped) > SHOWN_SKIPPED:
        body.append(html.P(f"… and {len(report.skipped) - SHOWN_SKIPPED:,} more.", className="faint"))
    actions = [button("Done", look="primary", id="report-done")]
    if report.catalogue:
        actions.insert(0, button("Choose other columns", href=address.dialog_link("columns", of=report.catalogue)))
    return frame("Report", body, actions=actions, width=640)


@callback(Input("report-done", "n_clicks"), prevent_initial_call=True)
def dismiss_report(clicks: int | None) -> None:
    if clicks:
        studio().activity.dismiss()
        look_now()
        address.go("#", replace=True)


@dialog("model")
def model_dialog(_parameters: address.Parameters) -> Component:
    body = [
        html.P(
            "LadeCA recognises what a picture shows with the help of a neural network, SigLIP. Without it, words "
            "learn from colour, texture, composition and line alone, and you cannot search by describing a picture."
        )
    ]
    if ladeca.model_is_here():
        body.append(html.P(f"It has not yet seen {counted(studio().art.awaiting_network, 'picture')}."))
        label = "Describe them now"
    else:
        body.append(html.P("It is downloaded once and runs on this computer. Your pictures are sent nowhere."))
        label = "Download it (about 800 MB)"
    actions = [button("Not now", look="quiet", href="#"), button(label, look="primary", id="model-fetch")]
    return frame("Recognising subjects", body, actions=actions)


@callback(Input("model-fetch", "n_clicks"), prevent_initial_call=True)
def fetch_model(clicks: int | None) -> None:
    if clicks:
        jobs.describe(studio())
        look_now()
        address.go("#", replace=True)
