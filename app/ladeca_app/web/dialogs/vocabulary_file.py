"""Export words as a file, and import such a file."""

import shutil
import tempfile
from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, callback, dcc, html
from dash.development.base_component import Component
from flask import Blueprint, Response, abort, jsonify, request, send_file

from ladeca import LadecaError
from ladeca.collection.images import printable
from ladeca.semantics import portable
from ladeca.wording import counted, quoted
from ladeca_app.web import address
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, widget
from ladeca_app.web.studio import studio

URL = "/vocabulary"
routes = Blueprint("vocabulary", __name__)


@routes.get(URL)
def download() -> Response:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        portable.export_vocabulary(studio().words, file, request.args.getlist("word") or None)
    except LadecaError:
        file.close()
        abort(404)
    file.seek(0)
    name = printable(studio().art.name) + portable.EXTENSION
    return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)


@routes.post(URL)
def upload() -> Response:
    request.max_content_length = portable.MOST_BYTES
    with tempfile.TemporaryFile() as file:
        shutil.copyfileobj(request.stream, file)
        try:
            return jsonify(sentences=_sentences(portable.import_vocabulary(studio().words, file)))
        except LadecaError as error:
            return jsonify(trouble=str(error))


def _sentences(imported: portable.Imported) -> list[str]:
    added, unchanged, renamed = imported
    sentences = [f"Added {counted(len(added), 'word')}: {quoted(added, 12)}." if added else "No word was new."]
    if unchanged:
        sentences.append(f"You had {quoted(unchanged)} already.")
    return sentences + [
        f"Your own “{old}” stays. The one from the file is now “{new}”." for old, new in renamed.items()
    ]


@dialog("export-words")
def export_dialog(_parameters: address.Parameters) -> Component:
    body = [
        html.P("A vocabulary file takes your words to another collection, or to a colleague."),
        dmc.MultiSelect(
            id="export-words-chosen",
            label="Words",
            placeholder="All of them",
            data=sorted(studio().words, key=str.casefold),
            value=[],
            searchable=True,
        ),
        html.P(
            "It holds the words with their notes and relations, and small copies of their examples. "
            "Your files' names and the words' history stay here.",
            className="faint",
        ),
    ]
    save = button("Download the file", "download", look="primary", id="export-words-save", href=URL, download="words")
    return frame("Export words", body, actions=[button("Close", look="quiet", href="#"), save])


@callback(Output("export-words-save", "href"), Input("export-words-chosen", "value"), prevent_initial_call=True)
def choose(names: list[str]) -> str:
    return address.page_link(URL, word=names)


@dialog("import-words")
def import_dialog(_parameters: address.Parameters) -> Component:
    props = {"url": URL, "store": "import-words-answer", "accept": portable.EXTENSION, "label": "Vocabulary file"}
    body = [
        dcc.Store(id="import-words-answer"),
        html.P("Apply words from another collection to this one. None of your own words is changed."),
        widget("upload", props, html.Span("Choose a vocabulary file, or drop it here")),
        html.Div(
            html.P("The file holds data only, so opening a colleague's can run no program.", className="faint"),
            id="import-words-report",
            className="stack",
            role="status",
        ),
    ]
    return frame("Import words", body, actions=[button("Done", href="#")])


@callback(Output("import-words-report", "children"), Input("import-words-answer", "data"), prevent_initial_call=True)
def report(answer: dict[str, Any]) -> list[Component]:
    if "trouble" in answer:
        return [html.P(answer["trouble"], className="trouble")]
    address.refresh()
    return [html.P(sentence) for sentence in answer["sentences"]]
