"""Add pictures: choose a folder on this computer and perhaps a catalogue, or a table of addresses."""

from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.sources.catalogue import read_catalogue
from ladeca.sources.remote.columns import address_column, addresses_in
from ladeca.wording import counted
from ladeca_app.web import address, jobs, status
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.dialogs.fetching import adding_frame, begin, limit_field
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.folders import Folder, look_into
from ladeca_app.web.parts import aria, button, data, icon, icon_button, text_field
from ladeca_app.web.studio import studio

LISTED = 300


@dialog("add")
def add_dialog(parameters: Parameters) -> Component:
    folder = look_into(parameters.get("in"))
    place, chosen = str(folder.path), parameters.get("catalogue")
    offered = [str(path) for path in folder.tables + look_into(str(folder.path.parent)).tables]
    evident = str(folder.tables[0]) if len(folder.tables) == 1 else None
    catalogue = dmc.Select(
        id="add-catalogue",
        label="Catalogue (optional)",
        placeholder="None",
        data=[{"value": path, "label": _short(path)} for path in dict.fromkeys(filter(None, [chosen, *offered]))],
        value=chosen or evident,
        clearable=True,
        flex=1,
    )
    elsewhere = button(
        "Look elsewhere", href=dialog_link("catalogue", **{"in": place, "for": place}), **data(replace="")
    )
    key = text_field("add-key", label="Column naming the files", placeholder="Found automatically", w=200)
    here = [html.P([icon("grid"), f"{counted(folder.pictures, 'picture')} in this folder"])] if folder.pictures else []
    body = [
        *picker(folder, "add", {"catalogue": chosen}, list(here)),
        html.P(
            folder.trouble or "Pictures in the folders within it are added too.",
            className="trouble" if folder.trouble else "faint",
        ),
        html.Div([catalogue, elsewhere, key], className="row fields"),
    ]
    start = button(f"Add “{folder.path.name or place}”", look="primary", id="add-start", disabled=bool(folder.trouble))
    return adding_frame("add", body, start)


@dialog("add-list")
def list_dialog(parameters: Parameters) -> Component:
    folder, chosen = look_into(parameters.get("in")), parameters.get("table")
    tables = [
        _entry("table", path, dialog_link("add-list", **{"in": str(folder.path), "table": str(path)}), chosen)
        for path in folder.tables
    ]
    column, says = (
        _addresses_in(chosen) if chosen else (None, "Choose a catalogue whose rows hold pictures' addresses.")
    )
    key = text_field("add-column", column or "", label="Column with the addresses", flex=1)
    body = [
        dcc.Store(id="add-table", data=chosen),
        *picker(folder, "add-list", {}, tables),
        html.P(folder.trouble or says, className="trouble" if folder.trouble or (chosen and not column) else "faint"),
        html.Div([key, limit_field("add-list-most", None)], className="row", hidden=not chosen),
    ]
    start = button("Fetch the pictures", look="primary", id="add-list-start", disabled=not chosen)
    return adding_frame("add-list", body, start)


def _addresses_in(table: str) -> tuple[str | None, str]:
    """The column that holds them, and what there is to say of it."""
    try:
        catalogue = read_catalogue(table)
    except LadecaError as error:
        return None, str(error)
    if column := address_column(catalogue):
        found = {url for row in catalogue.rows for url in addresses_in(row[column])}
        return column, f"“{Path(table).name}” holds the addresses of {counted(len(found), 'picture')}."
    return None, f"No column of “{Path(table).name}” seems to hold pictures' addresses. If one does, name it."


@dialog("catalogue")
def catalogue_dialog(parameters: Parameters) -> Component:
    folder, pictures = look_into(parameters.get("in")), parameters.get("for")
    tables = [
        _entry("table", path, dialog_link("add", **{"in": pictures, "catalogue": str(path)})) for path in folder.tables
    ]
    body = [*picker(folder, "catalogue", {"for": pictures}, tables), html.P(folder.trouble, className="trouble")]
    back = button("Back", href=dialog_link("add", **{"in": pictures}), **data(replace=""))
    return frame("Choose a catalogue", body, actions=[back], width=680)


def _short(path: str) -> str:
    return f"{Path(path).name}, in {Path(path).parent.name}"


def picker(folder: Folder, name: str, kept: dict[str, str | None], files: list[Component] | None = None) -> list[Any]:
    """Walk through folders within the dialog of that name, which keeps its other parameters."""

    def link(path: Path) -> str:
        return dialog_link(name, **{"in": str(path)}, **kept)

    where = [
        icon_button("The folder above", "up", href=link(folder.path.parent), **data(replace="")),
        icon_button("Your home folder", "home", href=link(Path.home()), **data(replace="")),
        text_field("add-path", str(folder.path), flex=1, **aria(label="Folder")),
    ]
    entries = [*(files or []), *(_entry("folder", path, link(path)) for path in folder.folders[:LISTED])]
    if len(folder.folders) > LISTED:
        entries.append(html.P("There are more folders. To reach one, type its name above.", className="faint"))
    return [
        dcc.Store(id="add-shown", data={"dialog": name, "kept": kept}),
        html.Div(where, className="row"),
        html.Div(entries or html.P("No folders in here.", className="faint"), className="folders"),
    ]


def _entry(kind: str, path: Path, link: str, chosen: str | None = None) -> Component:
    current = aria(current="true") if str(path) == chosen else {}
    return html.A([icon(kind), path.name], href=link, **data(replace=""), **current)


@callback(
    Input("add-path", "n_submit"), State("add-path", "value"), State("add-shown", "data"), prevent_initial_call=True
)
def open_typed_folder(entered: int | None, path: str, shown: dict[str, Any]) -> None:
    if entered:
        address.go(dialog_link(shown["dialog"], **{"in": path}, **shown["kept"]), replace=True)


@callback(
    Input("add-start", "n_clicks"),
    State("add-path", "value"),
    State("add-catalogue", "value"),
    State("add-key", "value"),
    prevent_initial_call=True,
)
def start(clicks: int | None, path: str, catalogue: str | None, key: str) -> None:
    if clicks:
        jobs.add(studio(), [look_into(path).path], Path(catalogue) if catalogue else None, key.strip() or None)
        status.look_now()
        address.go("/", replace=True)


@callback(
    Input("add-list-start", "n_clicks"),
    State("add-table", "data"),
    State("add-column", "value"),
    State("add-list-most", "value"),
    prevent_initial_call=True,
)
def fetch_list(clicks: int | None, table: str, column: str, limit: Any) -> None:
    if clicks:
        begin(Path(table), limit, column.strip() or None)
