"""Form a word for each value of a catalogue field."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.wording import counted, quoted
from ladeca.words.deriving import from_field
from ladeca_app.web import address
from ladeca_app.web.dialogs import working
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import headings

USUAL_LEAST = 5


@dialog("from-field")
def from_field_dialog(_parameters: address.Parameters) -> Component:
    fields = [{"value": name, "label": label} for name, label in headings(studio().art.fields()).items()]
    if not fields:
        raise LadecaError("This collection has no catalogue field whose values recur. Add a catalogue first.")
    choices = [
        dmc.Select(
            id="from-field-name", label="Field", data=fields, value=fields[0]["value"], allowDeselect=False, flex=1
        ),
        dmc.NumberInput(
            id="from-field-least",
            label="Fewest pictures for a word",
            value=USUAL_LEAST,
            min=1,
            allowDecimal=False,
            w=190,
        ),
    ]
    body = [
        html.P(
            "Each value of the field becomes a word. It follows the catalogue where the field is filled. Where it is "
            "empty, and in other collections, the word judges by the picture alone."
        ),
        html.Div(choices, className="row fields"),
        html.P(id="from-field-values", className="faint from-field-values", role="status"),
    ]
    start = button("Form the words", look="primary", id="from-field-start")
    return frame("Words from the catalogue", body, actions=[button("Cancel", look="quiet", href="#"), start], width=560)


def _least(typed: Any) -> int:
    return typed if isinstance(typed, int) else 1


@callback(
    Output("from-field-values", "children"),
    Output("from-field-start", "disabled"),
    Input("from-field-name", "value"),
    Input("from-field-least", "value"),
)
def show_values(field: str, least: Any) -> tuple[str, bool]:
    values = [value for value, count in studio().art.field_values(field, limit=None) if count >= _least(least)]
    if not values:
        return "No value has that many pictures.", True
    return f"That makes {counted(len(values), 'word')}: {quoted((value[:40] for value in values), 7)}.", False


@callback(
    Input("from-field-start", "n_clicks"),
    State("from-field-name", "value"),
    State("from-field-least", "value"),
    prevent_initial_call=True,
)
def start(clicks: int | None, field: str, least: Any) -> None:
    words = studio().words
    if clicks:
        working.start(
            f"Words from “{field}”",
            lambda progress: from_field(words, field, least=_least(least), progress=progress),
            done=f"Formed the words from “{field}”.",
        )
