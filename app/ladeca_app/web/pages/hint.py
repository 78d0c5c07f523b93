"""The workshop's hint that a word is easily confused with another. It is asked for after the panes are drawn."""

from typing import Any

from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.semantics.relations import confusable
from ladeca_app.web.address import dialog_link, page_link
from ladeca_app.web.studio import studio

NAMED = 2


def layout() -> Component:
    return html.Div([dcc.Store(id="workshop-drawn"), html.Span(id="workshop-hint")], className="hint")


@callback(
    Output("workshop-hint", "children"),
    Input("workshop-drawn", "data"),
    State("workshop-word", "data"),
    prevent_initial_call=True,
)
def show_hint(_drawn: object, name: str) -> list[Any]:
    words = studio().words
    others = confusable(words, words[name]) if name in words else []
    hint: list[Any] = []
    for other in others[:NAMED]:
        link = dialog_link("relation", first=name, second=other.word)
        hint += [", " if hint else "Easily confused with ", html.A(f"“{other.word}”", href=link, title=other.sentence)]
    if len(others) > NAMED:
        hint += [" and ", html.A(f"{len(others) - NAMED} more", href=page_link("/relations", word=name))]
    return hint
