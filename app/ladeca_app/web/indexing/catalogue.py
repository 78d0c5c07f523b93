"""A catalogue that has terms already, and the thesauri that are not built in."""

import base64
import tempfile
from pathlib import Path

import dash_mantine_components as dmc
from dash import ALL, Input, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca.progress import Progress
from ladeca.wording import counted, quoted
from ladeca_app.web import address, notices, status
from ladeca_app.web.activity import Report
from ladeca_app.web.indexing.shared import entry, head, index, link
from ladeca_app.web.later import later
from ladeca_app.web.parts import button, name_in, named_id
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio
from ladeca_indexes import catalogue
from ladeca_indexes.thesauri.aat import aat, install_aat
from ladeca_indexes.thesauri.thesauri import load_skos

SHOWN_CONTRADICTIONS = 100


@later("Reading the catalogue…")
def panel() -> Component:
    state = index().state()
    kinds = [{"value": "-", "label": "notations, numbers or URIs"}]
    kinds += [{"value": each.name, "label": f"labels from {each.name}"} for each in state.thesauri.all()[:-1]]
    kinds += [{"value": state.thesauri.temporary.name, "label": "keywords of our own"}]
    fields = studio().art.database.column("SELECT DISTINCT field FROM cells")
    reading = [
        dmc.Select(id="index-field", data=fields, label="The field", searchable=True, w=220),
        dmc.Select(id="index-field-kind", data=kinds, value="-", label="holds", allowDeselect=False, w=240),
        button("Read it as terms", look="primary", id="index-read"),
    ]
    loading = [
        dcc.Upload(button("Load a thesaurus of your own (SKOS)", "plus"), id="index-skos"),
        button("Download the AAT", "download", id="index-aat") if aat() is None else None,
    ]
    lines = [
        entry(field, button("Form a word for each term", id=named_id("index-words", field)), note=_read(values))
        for field, values in state.fields.items()
    ]
    found = catalogue.contradictions(index())
    against = [
        entry(
            f"“{one.narrower}”, but not “{one.broader}”",
            counted(len(one.images), "picture"),
            href=Query(word=one.expression).link()
            if one.expression
            else link(view="terms", find=one.narrower.partition(" ")[0]),
            note="by the words" if one.expression else "you have rejected the broader term",
        )
        for one in found[:SHOWN_CONTRADICTIONS]
    ]
    explanation = "Terms in the catalogue count as part of the index. LadeCA never writes to the catalogue itself."
    body = [
        head(
            "The catalogue’s terms", explanation, html.Div(reading, className="row"), html.Div(loading, className="row")
        ),
        html.Div(lines, className="index-list"),
        head(
            "Against the hierarchy",
            "Pictures that belong to a narrower term, but not to a broader one."
            if found
            else "No picture contradicts it.",
        ),
        html.Div(against, className="index-list"),
    ]
    return html.Div(body, className="scrolls")


def _read(values: dict[str, list[str]]) -> str:
    unknown = [value for value, uris in values.items() if not uris]
    understood = f"{counted(len(values) - len(unknown), 'value')} understood"
    return understood + (f". Not understood: {quoted(unknown)}" if unknown else "")


@callback(
    Input("index-read", "n_clicks"),
    State("index-field", "value"),
    State("index-field-kind", "value"),
    prevent_initial_call=True,
)
def read(clicks: int | None, field: str | None, kind: str) -> None:
    if clicks and not field:
        notices.show("Choose a field first.")
    elif clicks and field:
        notices.show(f"Found {counted(catalogue.read_field(index(), field, kind.removeprefix('-')).terms, 'term')}.")
        address.refresh()


@callback(Input({"kind": "index-words", "name": ALL}, "n_clicks"), prevent_initial_call=True)
def form_words(_clicks: list[int | None]) -> None:
    if ctx.triggered_id and ctx.triggered[0]["value"]:
        field, its_index = name_in(ctx.triggered_id), index()

        def job(progress: Progress) -> Report:
            return Report(
                [f"Formed {counted(len(catalogue.form_words(its_index, field, progress=progress)), 'word')}."]
            )

        studio().activity.start("Forming words", job)
        status.look_now()


@callback(Input("index-aat", "n_clicks"), prevent_initial_call=True)
def download_aat(clicks: int | None) -> None:
    def job(progress: Progress) -> Report:
        installed = install_aat(progress=progress)
        return Report([f"The AAT is ready, with {counted(len(installed), 'term')}.", installed.notice])

    if clicks:
        studio().activity.start("Downloading the AAT", job)
        status.look_now()


@callback(Input("index-skos", "contents"), State("index-skos", "filename"), prevent_initial_call=True)
def load(contents: str | None, filename: str) -> None:
    if contents:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, Path(filename).name)
            path.write_bytes(base64.b64decode(contents.rpartition(",")[2]))
            loaded = load_skos(studio().art.path, [path])
        notices.show(f"Loaded “{loaded.name}”, with {counted(len(loaded), 'term')}.")
        address.refresh()
