"""Export the pictures that she is looking at: a word's, a search's, her picks, or any listing."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, clientside_callback, dcc, html, no_update
from dash.development.base_component import Component

from ladeca import AnyWord, Images, LadecaError
from ladeca.wording import counted
from ladeca_app.exports import Selection, export
from ladeca_app.exports.folder import file_stem, pack, scratch_folder
from ladeca_app.exports.plate import MOST_PICTURES
from ladeca_app.web.address import Parameters
from ladeca_app.web.comparisons import comparisons
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.outbox import Outbox
from ladeca_app.web.parts import button, text_field, thumbnail
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio

SHOWN = 6
GONE = "LadeCA no longer has this list of pictures. Reload the page, and choose Export again."
FORMATS = {
    "xlsx": ("Excel table", "A line for each picture, with its record"),
    "csv": ("CSV table", "The same, for any other program"),
    "html": ("Printable plate", "Pictures with captions, to print or to save as PDF from your browser"),
    "zip": ("Folder of pictures", "Copies of the originals with their table, as a zip file"),
    "json": ("IIIF manifest", "For Mirador and other viewers, or a colleague's LadeCA. A zip file, with the pictures"),
}


def _selection(parameters: Parameters) -> Selection:
    """`id`s name picks, `listing` and `comparison` are tokens, and the rest is a search. `word` adds verdicts."""
    art, query = studio().art, Query.read(parameters)
    word = studio().words.resolve(query.word) if query.word else None
    if word and (token := parameters.get("comparison")):
        return _compared(token, parameters.get("side") == "1", word)
    if picks := parameters.getlist("id"):
        images, title = art.select(picks), "Selection"
    elif token := parameters.get("listing"):
        if not (listing := studio().listings.get(token)):
            raise LadecaError(GONE)
        images, title = listing.images if isinstance(listing.images, Images) else art.select(listing.images), ""
    else:
        images, title = query.run(studio()), query.phrase or query.text
    return Selection(art, images, parameters.get("title") or (word.name if word else title or art.name), word)


def _compared(token: str, place: int, word: AnyWord) -> Selection:
    """A word's members on one side of a comparison, which may be another collection."""
    if not (comparison := comparisons().kept.get(token)):
        raise LadecaError(GONE)
    side = comparison.sides[place]
    return Selection(side.art, side.members(word), f"{word.name} in {side.name}", word, side.untouched)


@dialog("export")
def export_dialog(parameters: Parameters) -> Component:
    selection = _selection(parameters)
    if not len(selection):
        return frame("Export", html.P("There are no pictures here to export."))
    formats = [dmc.Radio(value=name, label=label, description=note) for name, (label, note) in FORMATS.items()]
    most = dmc.NumberInput(
        id="export-limit",
        label="Only the first",
        placeholder="All",
        min=1,
        allowDecimal=False,
        hideControls=True,
        w=110,
    )
    base = text_field(
        "export-base", label="Web address at which it will be published", placeholder="Not needed for LadeCA"
    )
    verdicts = "Tables also give each picture's score, and who says that it belongs. " if selection.word else ""
    examples = [] if selection.untouched else selection.images[:SHOWN].ids  # only her own are served by their ids
    body = [
        dcc.Store(id="export-source", data=list(parameters.items(multi=True))),
        dcc.Store(id="export-ready"),
        html.Div([thumbnail(id_) for id_ in examples], className="examples") if examples else None,
        dmc.RadioGroup(html.Div(formats, className="export-formats"), id="export-format", value="xlsx"),
        html.Div([text_field("export-title", selection.title, label="Title", flex=1), most], className="row"),
        html.Div(base, id="export-publishing", hidden=True),
        html.Div(
            html.P(f"{verdicts}Rights and credits go along in every format.", className="faint"),
            id="export-report",
            className="stack",
            role="status",
        ),
    ]
    actions = [button("Close", look="quiet", href="#"), button("Export", "download", look="primary", id="export-start")]
    return frame(f"Export {counted(len(selection), 'picture')}", body, actions=actions, width=540)


@callback(
    Output("export-publishing", "hidden"),
    Output("export-limit", "placeholder"),
    Input("export-format", "value"),
    prevent_initial_call=True,
)
def show_options(chosen: str) -> tuple[bool, str]:
    return chosen != "json", f"Up to {MOST_PICTURES}" if chosen == "html" else "All"


@callback(
    Output("export-report", "children"),
    Output("export-ready", "data"),
    Input("export-start", "n_clicks"),
    State("export-source", "data"),
    State("export-format", "value"),
    State("export-title", "value"),
    State("export-limit", "value"),
    State("export-base", "value"),
    running=[(Output("export-start", "disabled"), True, False)],
    prevent_initial_call=True,
)
def start(clicks: int | None, source: list[tuple[str, str]], chosen: str, title: str, limit: Any, base: str) -> Any:
    if not clicks or chosen not in FORMATS:
        return no_update
    try:
        selection = _selection(Parameters(source)).first(max(int(limit), 1) if limit else None)
        selection = replace(selection, title=title.strip() or selection.title)
        name, link, notes = _write(selection, chosen, base.strip() or None)
    except LadecaError as error:
        return html.P(str(error), className="trouble"), no_update
    done = html.P(f"Exported {counted(len(selection), 'picture')}. Your browser saves “{name}” among its downloads.")
    return [done, *(html.P(note, className="faint") for note in notes)], link


def _write(selection: Selection, chosen: str, base_url: str | None) -> tuple[str, str, list[str]]:
    stem = file_stem(selection.title)
    name = f"{stem}-iiif.zip" if chosen == "json" else f"{stem}.{chosen}"
    with studio().art.companion(Outbox).parcel(name) as (path, link):
        if chosen == "json":  # a download is one file, and a manifest has its pictures beside it
            with scratch_folder(path) as folder:
                notes = export(selection, folder / f"{stem}.json", base_url=base_url)
                pack(folder, path)
        else:
            notes = export(selection, path)
    return name, link, notes


clientside_callback(
    "link => { if (link) Object.assign(document.createElement('a'), { href: link, download: '' }).click(); }",
    Input("export-ready", "data"),
    prevent_initial_call=True,
)
