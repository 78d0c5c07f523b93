"""Fade from one word to another on a slider, and keep a place on the way as a word."""

from typing import Any

from dash import Input, Output, State, callback, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.wording import counted
from ladeca.words.deriving import Crossfade, as_simple, crossfade
from ladeca_app.web import address
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, text_field, word_choice
from ladeca_app.web.previews import Dial, bench, dials, preview, shown
from ladeca_app.web.studio import studio


@dialog("crossfade")
def crossfade_dialog(parameters: address.Parameters) -> Component:
    words = studio().words
    controls = [
        html.P("Slide from one idea to another, and see what lies between them.", className="faint"),
        word_choice("crossfade-first", words, parameters.get("first"), label="From"),
        word_choice("crossfade-second", words, parameters.get("second"), label="To"),
        dials("crossfade-dials", [Dial("amount", "How far", 0.5, 0, 1, "share", ("the first word", "the second"))]),
        text_field("crossfade-name", label="Name", mt="auto"),
    ]
    actions = [
        html.P(id="crossfade-trouble", className="trouble", role="alert"),
        button("Cancel", look="quiet", href="#"),
        button("Keep as a word", look="primary", id="crossfade-keep"),
    ]
    return frame("Crossfade", bench(controls, preview("crossfade-preview")), actions=actions, width=None)


def _blend(first: str | None, second: str | None, slid: dict[str, Any]) -> Crossfade:
    if not (first and second):
        raise LadecaError("Choose two words.")
    return crossfade(studio().words[first], studio().words[second], slid["values"]["amount"])


@callback(
    Output("crossfade-preview", "data-props"),
    Output("crossfade-name", "placeholder"),
    Input("crossfade-first", "value"),
    Input("crossfade-second", "value"),
    Input("crossfade-dials", "data"),
)
def show(first: str | None, second: str | None, slid: dict[str, Any]) -> tuple[str, str]:
    if not (first and second):
        return shown("Choose two words", []), ""
    blend = _blend(first, second, slid)
    members = blend.members(studio().art)
    return shown(f"{blend.description.removesuffix('.')} · {counted(len(members), 'picture')}", members), blend.name


@callback(
    Output("crossfade-trouble", "children"),
    Input("crossfade-keep", "n_clicks"),
    Input("crossfade-name", "n_submit"),
    State("crossfade-name", "value"),
    State("crossfade-first", "value"),
    State("crossfade-second", "value"),
    State("crossfade-dials", "data"),
    running=[(Output("crossfade-keep", "disabled"), True, False)],
    prevent_initial_call=True,
)
def keep(clicks: int | None, entered: int | None, name: str, *choice: Any) -> str | None:
    if not (clicks or entered):
        return None
    try:
        word = studio().words.add(as_simple(studio().art, _blend(*choice), name.strip()))
    except LadecaError as error:
        return str(error)
    address.go(address.workshop_link(word.name), replace=True)
    return None
