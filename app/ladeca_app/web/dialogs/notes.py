"""Her remarks on pictures, which a word keeps."""

import dash_mantine_components as dmc
from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca import Word
from ladeca_app.web import address, forms
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, data, thumbnail
from ladeca_app.web.studio import studio


def _title(picture_id: str) -> str:
    art = studio().art
    return art.image(picture_id).title if len(art.snapshot().present([picture_id])) else "Not in this collection"


@dialog("note")
def note_dialog(parameters: Parameters) -> Component:
    word, picture = studio().words.simple(parameters.get("word", "")), parameters.get("id", "")
    note = word.notes_in(studio().art).get(picture, "")
    text = dmc.Textarea(
        id="note-text",
        value=note,
        label=f"Your note for “{word.name}”",
        autosize=True,
        minRows=6,
        **data(autofocus=""),
    )
    body = [
        dcc.Store(id="note-shown", data={"word": word.name, "id": picture, "note": note}),
        html.Div([thumbnail(picture), text], className="noted"),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Save the note", look="primary", id="note-save")]
    return frame(_title(picture), body, actions=actions, width=620)


@callback(
    Input("note-save", "n_clicks"), State("note-text", "value"), State("note-shown", "data"), prevent_initial_call=True
)
def save(clicks: int | None, text: str, shown: dict[str, str]) -> None:
    art, picture = studio().art, shown["id"]

    def noted(word: Word) -> Word:
        now = {"note": word.notes_in(art).get(picture, "")}
        return word.with_note(picture, forms.merged("note-shown", shown, {"note": text.strip()}, now)["note"], art)

    if clicks:
        studio().words.update_word(shown["word"], noted)
        address.go("#", replace=True)
        address.refresh()


@dialog("notes")
def notes_dialog(parameters: Parameters) -> Component:
    word = studio().words.simple(parameters.get("word", ""))
    notes = [
        html.A(
            [thumbnail(picture), html.Div([html.H3(_title(picture)), html.P(text)])],
            href=dialog_link("note", id=picture, word=word.name),
            className="noted",
        )
        for picture, text in word.notes_in(studio().art).items()
    ]
    how = html.P("To write a note, open a picture in the workshop, or point at it and press T.", className="faint")
    return frame(f"Notes · {word.name}", [how, *notes], width=620)
