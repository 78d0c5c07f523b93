"""Choose what a static site of the explorer, or of a comparison, is to hold."""

from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.files import user_path
from ladeca.progress import Progress, silent
from ladeca.semantics.contrast import Side
from ladeca_app import publishing
from ladeca_app.publishing.folder import check_site
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.comparisons import Choice, comparisons
from ladeca_app.web.dialogs import working
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, data, text_field
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import headings

SIZES = {"0": "Thumbnails only", "1200": "1,200 pixels", "2400": "2,400 pixels"}


def _sides(compared: list[str]) -> tuple[Side, Side]:
    return comparisons().compare(Choice.read(compared[0]), Choice.read(compared[1]), silent)[1].sides


@dialog("publish")
def publish_dialog(parameters: Parameters) -> Component:
    art, names = studio().art, sorted(studio().words, key=str.casefold)
    compared = [parameters.get(side, "") for side in "ab"] if "compare" in parameters else None
    arts = [side.art for side in _sides(compared)] if compared else [art]
    fields, usual = (
        list(dict.fromkeys(field for one in arts for field in of(one)))
        for of in (publishing.publishable_fields, publishing.usual_fields)
    )
    chosen = parameters.getlist("word")
    body = [
        dcc.Store(id="publish-compared", data=compared),
        html.P("LadeCA writes a website into a folder. It holds only what you choose here.", className="faint"),
        text_field("publish-title", art.name, label="Title", **data(autofocus="")),
        dmc.MultiSelect(
            id="publish-words",
            label="Words",
            placeholder="All, if you choose none",
            data=names,
            value=chosen,
            searchable=True,
        ),
        html.Div(
            text_field(
                "publish-only", label="Pictures", placeholder="The members of those words; or type: sea & ~storm"
            ),
            hidden=bool(compared),
        ),
        dmc.MultiSelect(
            id="publish-fields",
            label="Fields of the catalogue",
            description="Rights and attribution are always shown. File names and folders never are.",
            data=[{"value": name, "label": label} for name, label in headings(fields).items()],
            value=usual,
            searchable=True,
        ),
        dmc.Select(
            id="publish-size",
            label="Largest size of a picture",
            data=[{"value": value, "label": label} for value, label in SIZES.items()],
            value="1200",
            allowDeselect=False,
        ),
        text_field("publish-folder", str(Path.home() / f"{art.name} site"), label="Folder"),
        html.P(id="publish-trouble", className="trouble", role="alert"),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Write the site", look="primary", id="publish-write")]
    return frame("Publish the comparison" if compared else "Publish the explorer", body, actions=actions, width=560)


@callback(
    Output("publish-trouble", "children"),
    Input("publish-write", "n_clicks"),
    State("publish-compared", "data"),
    *(State(f"publish-{name}", "value") for name in ("title", "words", "only", "fields", "size", "folder")),
    prevent_initial_call=True,
)
def write(clicks: int | None, compared: list[str] | None, *values: Any) -> str | None:
    if not clicks:
        return None
    title, names, only, fields, size, typed = values
    words, folder = studio().words, user_path(typed.strip().strip('"'))
    choices = publishing.Choices(title.strip() or publishing.Choices.title, names, fields, int(size))

    def work(progress: Progress) -> None:
        if sides:
            publishing.publish_comparison(words, sides[0], sides[1], folder, choices, progress)
        else:
            publishing.publish_explorer(words, folder, choices, images, progress)

    try:
        if not folder.is_absolute():
            raise LadecaError("Give the folder's whole path.")
        check_site(folder, choices)
        images = words.evaluate(only) if only.strip() else None
        sides = _sides(compared) if compared else None
        working.start(
            "Publishing", work, done="The site is written.", then=dialog_link("published", folder=str(folder))
        )
    except LadecaError as error:
        return str(error)
    return None


@dialog("published")
def published_dialog(parameters: Parameters) -> Component:
    body = [
        html.P(parameters.get("folder", ""), className="path"),
        html.P(
            "Open index.html in that folder to look at it. To share it, send the whole folder, or put it on any web "
            "server. Nothing has left this computer."
        ),
    ]
    return frame("The site is written", body, actions=[button("Done", look="primary", href="#", **data(autofocus=""))])
