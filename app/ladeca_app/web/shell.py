"""What every page has around it."""

import dash
import dash_mantine_components as dmc
from dash import ClientsideFunction, Input, Output, callback, clientside_callback, dcc, html
from dash.development.base_component import Component

from ladeca_app.web import status
from ladeca_app.web.parts import aria, button, icon_button

SECTIONS = {
    "Collection": ["/"],
    "Words": ["/words", "/workshop"],
    "Explore": ["/explore"],
    "Relations": ["/relations"],
    "Topology": ["/topology"],
    "Compare": ["/compare"],
    "Classify": ["/classify"],
    "Index": ["/index"],
}
THEME = {
    "fontFamily": "var(--sans)",
    "primaryColor": "brass",
    "primaryShade": 4,
    "autoContrast": True,
    "defaultRadius": 6,
    "cursorType": "pointer",
    "fontSizes": {"sm": "13.5px"},
    "colors": {
        "dark": "#e9e7e2 #c4c2bd #a3a19c #85837f #3b3b3c #2f2f30 #262627 #1e1e1f #171718 #101011".split(),  # noqa: SIM905
        "brass": "#faf5e8 #f2e8cd #e9d9ae #e1cb92 #d9be7a #cdae62 #b5964d #947a3d #725e2f #514321".split(),  # noqa: SIM905
    },
}


def layout(collection_name: str) -> Component:
    header = html.Header(
        [
            html.A("LadeCA", href="/", className="brand"),
            html.Nav(id="sections"),
            html.Span(collection_name, className="collection-name"),
            status.layout(),
            button("Add pictures", "plus", look="quiet", href="#add"),
            icon_button("Back up, check, find moved originals", "folder", href="#upkeep"),
            icon_button("Keys", "keyboard", key="k", hint="K", href="#keys"),
        ],
        className="masthead",
    )
    unanswered = html.P(
        "LadeCA does not answer. If it was closed, start it again: your words and marks are kept.",
        className="unanswered-notice",
        role="alert",
    )
    shell: Component = dmc.MantineProvider(
        [
            dcc.Location(id="address"),
            dcc.Store(id="destination"),
            dcc.Store(id="refresh"),
            header,
            html.Main(dash.page_container),
            html.Div(id="dialog"),
            unanswered,
            dmc.NotificationContainer(id="notices", position="bottom-left"),  # dialogs have their buttons on the right
        ],
        theme=THEME,
        forceColorScheme="dark",
    )
    return shell


clientside_callback(ClientsideFunction("ladeca", "go"), Input("destination", "data"), prevent_initial_call=True)


@callback(Output("sections", "children"), Input("address", "pathname"))
def show_sections(path: str) -> list[Component]:
    registered = {page["path"] for page in dash.page_registry.values()}
    section = "/".join(path.split("/")[:2])
    return [
        html.A(name, href=paths[0], **aria(current="page" if section in paths else "false"))
        for name, paths in SECTIONS.items()
        if paths[0] in registered
    ]
