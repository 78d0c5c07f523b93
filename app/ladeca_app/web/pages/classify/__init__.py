"""Classifiers: choosing the classes and a method, and then reading how well it does and why."""

from dash import html
from dash.development.base_component import Component

from ladeca_app.web.address import Parameters
from ladeca_app.web.pages import page
from ladeca_app.web.pages.classify import choosing, results
from ladeca_app.web.studio import studio


@page("/classify", "Classify")
def layout(parameters: Parameters) -> Component:
    if name := parameters.get("name"):
        return results.layout(studio().classifiers[name], parameters)
    return html.Div(choosing.layout(), id="classify", className="page")
