"""Rename a word, describe it, choose its picture, or delete it."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

import ladeca
from ladeca import LadecaError, Word
from ladeca.semantics.networks import representative
from ladeca_app.web import address, notices
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import aria, button, data, text_field, thumbnail
from ladeca_app.web.studio import studio

OFFERED_PICTURES = 12


@dialog("edit-word")
def edit_word_dialog(parameters: address.Parameters) -> Component:
    words = studio().words
    word = words[parameters.get("word", "")]
    best = words.members(word.name)[:OFFERED_PICTURES].ids
    face = representative(words, word.name)
    offered = list(dict.fromkeys(filter(None, [face, *best])))[:OFFERED_PICTURES]
    pictures = [
        dmc.RadioCard(thumbnail(ref), value=ref, withBorder=False, **aria(label=f"Picture {number}"))
        for number, ref in enumerate(offered, 1)
    ]
    body = [
        dcc.Store(id="edit-word-shown", data=word.name),
        text_field("edit-word-name", word.name, label="Name", **data(autofocus="")),
        dmc.Textarea(id="edit-word-description", value=word.description, label="Description", autosize=True, minRows=2),
        text_field(
            "edit-word-phrase",
            (word.phrase or "") if isinstance(word, Word) else "",
            label="A phrase that it learns from (optional)",
            disabled=not (isinstance(word, Word) and ladeca.model_is_here()),
        ),
        dmc.RadioGroup(
            html.Div(pictures, className="examples"),
            id="edit-word-picture",
            label="The picture that represents it",
            value=face,
        ),
        html.P(id="edit-word-trouble", className="trouble", role="alert"),
    ]
    actions = [
        button("Delete", "delete", look="quiet danger", id="edit-word-delete"),
        button("Cancel", look="quiet push", href="#"),
        button("Save", look="primary", id="edit-word-save"),
    ]
    return frame("Edit the word", body, actions=actions, width=560)


@callback(
    Output("edit-word-trouble", "children"),
    Input("edit-word-save", "n_clicks"),
    Input("edit-word-name", "n_submit"),
    Input("edit-word-phrase", "n_submit"),
    State("edit-word-shown", "data"),
    State("edit-word-name", "value"),
    State("edit-word-description", "value"),
    State("edit-word-phrase", "value"),
    State("edit-word-picture", "value"),
    State("address", "pathname"),
    prevent_initial_call=True,
)
def save(*values: Any) -> str | None:
    *presses, old_name, name, description, phrase, picture, path = values
    if not any(presses):
        return None
    art, words, name, phrase = studio().art, studio().words, name.strip(), phrase.strip()

    try:
        word = words[old_name]
        # The picture that merely happens to represent the word is not made her choice.
        chosen = None if picture == representative(words, old_name) else picture
        if isinstance(word, Word) and phrase != (word.phrase or ""):
            words.update_word(old_name, lambda word: word.correct(art, phrase=phrase))
        words.set_details(old_name, description=description, representative=chosen)
        if name != old_name:
            words.rename(old_name, name)
    except LadecaError as error:
        return str(error)
    address.go(address.workshop_link(name) if path == "/workshop" else "#", replace=True)
    address.refresh()
    return None


@callback(Input("edit-word-delete", "n_clicks"), State("edit-word-shown", "data"), prevent_initial_call=True)
def delete(clicks: int | None, name: str) -> None:
    if clicks:
        del studio().words[name]
        notices.show(f"“{name}” is deleted. You can restore it at the foot of this page.")
        address.go("/words", replace=True)
        address.refresh()
