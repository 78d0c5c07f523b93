"""Form a word: from picked pictures, a search, a phrase or another word."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

import ladeca
from ladeca import Images, LadecaError
from ladeca.wording import counted
from ladeca.words.deriving import as_simple, from_set
from ladeca_app.web import address
from ladeca_app.web.address import Parameters
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, data, text_field, thumbnail
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio

SHOWN_EXAMPLES = 12


def _sources(parameters: Parameters) -> tuple[list[str], Images | None]:
    """The pictures that she picked, or that a search started from; failing those and a phrase, those that it found."""
    query = Query.read(parameters)
    picked = parameters.getlist("id") or list(query.like)
    return picked, query.run(studio()) if query.narrows and not (picked or query.phrase) else None


@dialog("new-word")
def new_word_dialog(parameters: Parameters) -> Component:
    (picked, found), query = _sources(parameters), Query.read(parameters)
    examples = found[:SHOWN_EXAMPLES].ids if found else picked[:SHOWN_EXAMPLES]
    names, can_read = sorted(studio().words, key=str.casefold), ladeca.model_is_here()
    body: list[Any] = [dcc.Store(id="new-word-source", data=list(parameters.items(multi=True)))]
    if examples:
        origin = (
            f"It learns from the {counted(len(found), 'picture')} found, but none counts as confirmed until you say so."
            if found
            else f"It starts from {counted(len(picked), 'example')}."
        )
        body += [
            html.Div([thumbnail(ref) for ref in examples], className="examples"),
            html.P(f"{origin} You can correct it next.", className="faint"),
        ]
    body += [
        text_field("new-word-name", query.phrase or query.text, label="Name", **data(autofocus="")),
        text_field(
            "new-word-phrase",
            query.phrase,
            label="A phrase that describes it" + (" (optional)" if examples else ""),
            placeholder="ships in a storm" if can_read else "Phrases need the model",
            disabled=not can_read,
        ),
        html.Div(
            dmc.Select(
                id="new-word-start",
                label="Or start from another word",
                placeholder="None",
                data=names,
                value=parameters.get("start"),
                searchable=True,
                clearable=True,
            ),
            hidden=bool(examples) or not names,
        ),
        html.Div(
            dmc.Checkbox(
                id="new-word-exact",
                checked=False,
                label="Exactly these pictures",
                description="All the others in the collection are ruled out. Pictures added later get a prediction.",
            ),
            hidden=not picked,
        ),
        html.P(id="new-word-trouble", className="trouble", role="alert"),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Form the word", look="primary", id="new-word-form")]
    return frame("New word", body, actions=actions)


@callback(
    Output("new-word-trouble", "children"),
    Input("new-word-form", "n_clicks"),
    Input("new-word-name", "n_submit"),
    Input("new-word-phrase", "n_submit"),
    State("new-word-name", "value"),
    State("new-word-phrase", "value"),
    State("new-word-start", "value"),
    State("new-word-exact", "checked"),
    State("new-word-source", "data"),
    running=[(Output("new-word-form", "disabled"), True, False)],
    prevent_initial_call=True,
)
def form(*values: Any) -> str | None:
    *presses, name, phrase, start, exact, source = values
    if not any(presses):
        return None
    art, words = studio().art, studio().words
    try:
        name, (picked, found) = name.strip() or phrase.strip(), _sources(Parameters(map(tuple, source)))
        if exact:
            word = from_set(art, name, picked)
            word = word.correct(art, phrase=phrase) if phrase.strip() else word
        else:
            origin = as_simple(art, words[start]) if start else None
            word = ladeca.form(art, name, picked, phrase=phrase.strip() or None, found=found, start=origin)
        words.add(word)
    except LadecaError as error:
        return str(error)
    address.go(address.workshop_link(word.name), replace=True)
    return None
