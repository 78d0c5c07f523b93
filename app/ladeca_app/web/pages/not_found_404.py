"""Dash knows this page by the name of its module."""

from dash.development.base_component import Component

from ladeca_app.web.address import Parameters
from ladeca_app.web.pages import page
from ladeca_app.web.parts import button, message


@page(None, "No such page")
def layout(_parameters: Parameters) -> Component:
    return message("There is no page at this address", button("To the collection", href="/"))
