"""Dialogs about a whole classifier: its analyses, and deleting it."""

from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.classifiers.reasons import Chart
from ladeca_app.web import address, notices
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button
from ladeca_app.web.plots import figure_of
from ladeca_app.web.studio import studio


def plot(chart: Chart) -> Component:
    figure = figure_of(chart)
    graph = dcc.Graph(figure=figure, config={"displayModeBar": False}, style={"height": figure.layout.height})
    return html.Figure(
        [html.H3(chart.title), html.Figcaption(chart.caption, className="faint"), graph], className="plot"
    )


@dialog("analyses")
def analyses_dialog(parameters: address.Parameters) -> Component:
    name = parameters.get("name", "")
    plots = [plot(chart) for chart in studio().classifiers.analyses(name)]
    body = html.Div(plots or html.P("There is nothing to show yet."), className="plots")
    return frame(f"What tells them apart? · {name}", body, width=None)


@dialog("delete-classifier")
def delete_dialog(parameters: address.Parameters) -> Component:
    name = studio().classifiers[parameters.get("name", "")].name
    body = [
        dcc.Store(id="classifier-doomed", data=name),
        html.P("Your labels are not touched, and words that use this classifier stay as they are."),
    ]
    actions = [button("Keep it", look="quiet", href="#"), button("Delete", look="danger", id="classifier-delete")]
    return frame(f"Delete “{name}”?", body, actions=actions)


@callback(Input("classifier-delete", "n_clicks"), State("classifier-doomed", "data"), prevent_initial_call=True)
def delete(clicks: int | None, name: str) -> None:
    if clicks:
        del studio().classifiers[name]
        notices.show(f"Deleted the classifier “{name}”.")
        address.go("/classify", replace=True)
