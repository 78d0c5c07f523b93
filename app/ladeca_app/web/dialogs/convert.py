"""Turn a compound into a simple word, which can be corrected."""

from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.words.deriving import as_simple
from ladeca.words.names import normal_name
from ladeca_app.web import address
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, data, text_field
from ladeca_app.web.studio import studio


@dialog("convert")
def convert_dialog(parameters: address.Parameters) -> Component:
    name = studio().words[parameters.get("word", "")].name
    body = [
        dcc.Store(id="convert-word", data=name),
        html.P(
            f"LadeCA teaches a simple word to find much the same pictures as “{name}”. You can correct it in the "
            "workshop, but it no longer follows the words that it was made of."
        ),
        text_field(
            "convert-name",
            name,
            label="Name",
            description="With the same name it replaces the compound, until you undo that. With another, both stay.",
            **data(autofocus=""),
        ),
        html.P(id="convert-trouble", className="trouble", role="alert"),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Convert", look="primary", id="convert-start")]
    return frame("Convert to a simple word", body, actions=actions, width=580)


@callback(
    Output("convert-trouble", "children"),
    Input("convert-start", "n_clicks"),
    Input("convert-name", "n_submit"),
    State("convert-word", "data"),
    State("convert-name", "value"),
    running=[(Output("convert-start", "disabled"), True, False)],
    prevent_initial_call=True,
)
def convert(clicks: int | None, entered: int | None, compound: str, name: str) -> str | None:
    if not (clicks or entered):
        return None
    words = studio().words
    try:
        if normal_name(name) in ("", compound):
            word = words.revise(compound, lambda word: as_simple(words.art, word))
        else:
            word = words.add(as_simple(words.art, words[compound], name.strip()))
    except LadecaError as error:
        return str(error)
    address.go(address.workshop_link(word.name), replace=True)
    address.refresh()
    return None
