"""Export the index as a table, or the vocabulary as SKOS."""

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, clientside_callback, dcc, html
from dash.development.base_component import Component

from ladeca_app.web.address import Parameters
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.indexing.shared import index
from ladeca_app.web.outbox import Outbox
from ladeca_app.web.parts import button
from ladeca_app.web.studio import studio
from ladeca_indexes.writing import write_index, write_skos

FILES = {
    "index.xlsx": "The index, for Excel",
    "index.csv": "The index, as CSV for a collection system",
    "vocabulary.ttl": "Your words and temporary terms, as SKOS",
}


@dialog("index-export")
def export_dialog(_parameters: Parameters) -> Component:
    body = [
        dcc.Store(id="index-export-ready"),
        dmc.RadioGroup(
            [dmc.Radio(label, value=name, mb="xs") for name, label in FILES.items()],
            id="index-export-file",
            value="index.xlsx",
        ),
        dmc.Checkbox(
            id="index-export-confirmed", label="Confirmed terms only: leave the words’ guesses out of the table"
        ),
        html.P(
            "Each row of the table says whether its term is from the catalogue, from you, or from a word.",
            className="faint",
        ),
    ]
    actions = [button("Close", look="quiet", href="#"), button("Export", "download", look="primary", id="index-export")]
    return frame("Export the index", body, actions=actions)


@callback(
    Output("index-export-ready", "data"),
    Input("index-export", "n_clicks"),
    State("index-export-file", "value"),
    State("index-export-confirmed", "checked"),
    prevent_initial_call=True,
)
def export(clicks: int | None, name: str, confirmed: bool | None) -> str | None:
    if not clicks or name not in FILES:
        return None
    with studio().art.companion(Outbox).parcel(name) as (path, link):
        if path.suffix == ".ttl":
            write_skos(index(), path)
        else:
            write_index(index(), path, confirmed=bool(confirmed))
    return link


clientside_callback(
    "link => { if (link) Object.assign(document.createElement('a'), { href: link, download: '' }).click(); }",
    Input("index-export-ready", "data"),
    prevent_initial_call=True,
)
