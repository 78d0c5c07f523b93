"""Which of a catalogue's columns hold the artist, the date and so on."""

import dash_mantine_components as dmc
from dash import ALL, Input, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.collection.images import printable
from ladeca.collection.records import Attached, attached_catalogues, change_roles
from ladeca.progress import Progress
from ladeca.sources.headings import ROLES
from ladeca_app.web import status
from ladeca_app.web.activity import Report
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, tabs
from ladeca_app.web.studio import studio

LABELS = {
    "artist": "Artist",
    "qualifier": "Attribution, such as “circle of”",
    "title": "Title",
    "date": "Date",
    "begin": "Earliest year",
    "end": "Latest year",
}


def _chosen(path: str | None) -> tuple[Attached, list[Attached]]:
    """The catalogue at that path, or else the latest; and all of them."""
    if not (catalogues := attached_catalogues(studio().art.database)):
        raise LadecaError("No picture has its record from a catalogue file. Choose one under “Add pictures”.")
    return next((one for one in catalogues if printable(one.path) == path), catalogues[-1]), catalogues


def _short(catalogue: Attached) -> str:
    return printable(f"{catalogue.path.parent.name}/{catalogue.path.name}")


@dialog("columns")
def columns_dialog(parameters: Parameters) -> Component:
    catalogue, catalogues = _chosen(parameters.get("of"))
    offered = [
        {"value": column, "label": f"{column} ({cell[:40]})" if cell else column}
        for column, cell in catalogue.examples.items()
    ]
    choices = [
        dmc.Select(
            id={"kind": "column-role", "role": role},
            label=LABELS.get(role, role.capitalize()),
            data=offered,
            value=catalogue.roles.get(role),
            placeholder="None",
            searchable=True,
            clearable=True,
        )
        for role in dict.fromkeys([*LABELS, *ROLES])
    ]
    links = {_short(one): dialog_link("columns", of=printable(one.path)) for one in catalogues}
    body = [
        dcc.Store(id="columns-of", data=printable(catalogue.path)),
        *([tabs(links, _short(catalogue))] if len(links) > 1 else []),
        html.P(f"Which columns of {_short(catalogue)} hold these? The others are kept too.", className="faint"),
        dmc.SimpleGrid(choices, cols=2),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Use these columns", look="primary", id="columns-use")]
    return frame("The catalogue's columns", body, actions=actions, width=680)


@callback(
    Input("columns-use", "n_clicks"),
    State({"kind": "column-role", "role": ALL}, "value"),
    State("columns-of", "data"),
    prevent_initial_call=True,
)
def use(clicks: int | None, _columns: list[str | None], path: str) -> None:
    if not clicks:
        return
    roles = {state["id"]["role"]: state.get("value") or "" for state in ctx.states_list[0]}
    database, catalogue = studio().art.database, _chosen(path)[0]

    def change(_progress: Progress) -> Report:
        change_roles(database, catalogue, roles)
        return Report(["Changed the columns."])

    status.start("Reading the records again", change)
