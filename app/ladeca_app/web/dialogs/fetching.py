"""Add pictures from the web. Nothing is asked of any other computer until she presses the button."""

from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import Input, State, callback, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.sources.remote import sorted_out
from ladeca.sources.remote.museums import MUSEUMS
from ladeca.sources.remote.works import USUAL_LIMIT
from ladeca_app.demo import is_demo
from ladeca_app.web import address, jobs, status
from ladeca_app.web.address import Parameters
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, data, text_field
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import PROGRAM

WAYS = {"add": "A folder", "add-museum": "A museum", "add-iiif": "A IIIF address", "add-list": "A table of addresses"}
FIRST_TRY = 300
SAMPLE = "cleveland:type=Painting"
IN_DEMO = (
    "This is the demo, and pictures that you add here are mixed with its own. For a collection of yours, "
    f"stop LadeCA with Ctrl-C and start it with: {PROGRAM} serve"
)
KEPT = "The pictures are kept in your collection with their records and rights. You can stop, and go on later."


def adding_frame(way: str, body: list[Any], start: Component) -> Component:
    """The frame that all ways of adding share, with a tab for each."""
    tabs = [
        button(label, look="pressed" if name == way else "quiet", href=f"#{name}", **data(replace=""))
        for name, label in WAYS.items()
    ]
    caution = html.P(IN_DEMO, className="caution", role="note") if is_demo(studio().art) else None
    body = [caution, html.Nav(tabs, className="row"), html.Div(body, className="adding")]
    return frame("Add pictures", body, actions=[button("Cancel", look="quiet", href="#"), start], width=680)


def sample_offer() -> Component:
    """For the page of an empty collection."""
    offer = [
        html.P("No pictures at hand? If you are online, begin with a museum's. They are in the public domain."),
        button(f"Fetch {FIRST_TRY} paintings from Cleveland", "download", id="add-sample"),
    ]
    return html.Div(offer, className="sample")


def begin(source: str | Path, limit: Any = None, key: str | None = None) -> None:
    """From a callback: start fetching, and show the collection as it fills."""
    jobs.add(studio(), [source], None, key, int(limit) if limit else None)
    status.look_now()
    address.go("/", replace=True)


def limit_field(field_id: str, value: int | None) -> Component:
    field: Component = dmc.NumberInput(
        id=field_id,
        label="At most",
        placeholder="All" if value is None else f"{USUAL_LIMIT:,}",
        value=value or "",
        min=1,
        allowDecimal=False,
        hideControls=True,
        w=100,
    )
    return field


@callback(Input("add-sample", "n_clicks"), prevent_initial_call=True)
def fetch_sample(clicks: int | None) -> None:
    if clicks:
        begin(SAMPLE, FIRST_TRY)


@dialog("add-museum")
def museum_dialog(_parameters: Parameters) -> Component:
    museums = [dmc.Radio(value=name, label=museum.title) for name, museum in MUSEUMS.items()]
    search = text_field("add-search", label="Search for", placeholder="storm", flex=1, **data(autofocus=""))
    body = [
        html.P("Search a museum's open collection. Only works that it declares public domain are taken."),
        dmc.RadioGroup(html.Div(museums, className="export-formats"), id="add-museum", value="cleveland"),
        html.Div([search, limit_field("add-most", FIRST_TRY)], className="row"),
        html.P(
            f"{KEPT} Museums ask for patience: at the Met and Chicago, a picture takes a second or two.",
            className="faint",
        ),
    ]
    return adding_frame("add-museum", body, button("Fetch the pictures", look="primary", id="add-museum-start"))


@callback(
    Input("add-museum-start", "n_clicks"),
    Input("add-search", "n_submit"),
    State("add-museum", "value"),
    State("add-search", "value"),
    State("add-most", "value"),
    prevent_initial_call=True,
)
def search_museum(clicks: int | None, entered: int | None, museum: str, search: str, limit: Any) -> None:
    if clicks or entered:
        begin(f"{museum}:{search.strip()}", limit)


@dialog("add-iiif")
def iiif_dialog(_parameters: Parameters) -> Component:
    where = text_field(
        "add-address", label="Address of a manifest or collection", placeholder="https://", flex=1, **data(autofocus="")
    )
    body = [
        html.P(
            "Many museums and libraries show a IIIF logo beside a work or a book. Copy the link behind it, and paste "
            "it here. For a manifest on this computer, give the path of its file."
        ),
        html.Div([where, limit_field("add-iiif-most", USUAL_LIMIT)], className="row"),
        html.P(f"{KEPT} A picture without a statement of rights is not therefore free.", className="faint"),
    ]
    return adding_frame("add-iiif", body, button("Fetch the pictures", look="primary", id="add-iiif-start"))


@callback(
    Input("add-iiif-start", "n_clicks"),
    Input("add-address", "n_submit"),
    State("add-address", "value"),
    State("add-iiif-most", "value"),
    prevent_initial_call=True,
)
def fetch_iiif(clicks: int | None, entered: int | None, typed: str, limit: Any) -> None:
    if clicks or entered:
        if not (remote := sorted_out([typed.strip()])[1]):
            raise LadecaError("Give an address that begins with https:// or http://, or the path of a .json file.")
        begin(remote[0], limit)
