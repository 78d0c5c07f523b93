"""Add pictures: choose a folder on this computer, and perhaps a catalogue."""

from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.wording import counted
from ladeca_app.web import address, jobs, status
from ladeca_app.web.address import Parameters, dialog_link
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
    key = text_field("add-key", label="Column naming the files", placeholder="Found automatically", w=170)
    here = f"{counted(folder.pictures, 'picture')} in this folder. " if folder.pictures else ""
    body = [
        *_picker(folder, "add", {"catalogue": chosen}),
        html.P(
            folder.trouble or f"{here}Pictures in the folders within it are added too.",
            className="trouble" if folder.trouble else "faint",
        ),
        html.Div([catalogue, elsewhere, key], className="row fields"),
    ]
    start = button(f"Add “{folder.path.name or place}”", look="primary", id="add-start", disabled=bool(folder.trouble))
    return frame("Add pictures", body, actions=[button("Cancel", look="quiet", href="#"), start], width=680)


@dialog("catalogue")
def catalogue_dialog(parameters: Parameters) -> Component:
    folder, pictures = look_into(parameters.get("in")), parameters.get("for")
    tables = [
        _entry("table", path, dialog_link("add", **{"in": pictures, "catalogue": str(path)})) for path in folder.tables
    ]
    body = [*_picker(folder, "catalogue", {"for": pictures}, tables), html.P(folder.trouble, className="trouble")]
    back = button("Back", href=dialog_link("add", **{"in": pictures}), **data(replace=""))
    return frame("Choose a catalogue", body, actions=[back], width=680)


def _short(path: str) -> str:
    return f"{Path(path).name}, in {Path(path).parent.name}"


def _picker(folder: Folder, name: str, kept: dict[str, str | None], files: list[Component] | None = None) -> list[Any]:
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


def _entry(kind: str, path: Path, link: str) -> Component:
    return html.A([icon(kind), path.name], href=link, **data(replace=""))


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
