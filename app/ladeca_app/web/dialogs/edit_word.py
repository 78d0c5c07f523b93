"""Rename a word, describe it, choose its picture, or delete it."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

import ladeca
from ladeca import AnyWord, LadecaError, Word
from ladeca.semantics.networks import representative
from ladeca_app.web import address, forms, notices
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import aria, button, data, text_field, thumbnail
from ladeca_app.web.studio import studio

OFFERED_PICTURES = 12


def _entries(word: AnyWord) -> dict[str, Any]:
    return {"description": word.description, "phrase": (word.phrase or "") if isinstance(word, Word) else ""}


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
        dcc.Store(id="edit-word-before", data=_entries(word) | {"picture": face}),
        text_field("edit-word-name", word.name, label="Name", **data(autofocus="")),
        dmc.Textarea(id="edit-word-description", value=word.description, label="Description", autosize=True, minRows=2),
        text_field(
            "edit-word-phrase",
            _entries(word)["phrase"],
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
    State("edit-word-before", "data"),
    State("edit-word-name", "value"),
    State("edit-word-description", "value"),
    State("edit-word-phrase", "value"),
    State("edit-word-picture", "value"),
    State("address", "pathname"),
    prevent_initial_call=True,
)
def save(*values: Any) -> str | None:
    *presses, old_name, before, name, description, phrase, picture, path = values
    if not any(presses):
        return None
    art, words, name = studio().art, studio().words, name.strip()
    typed = {"description": description.strip(), "phrase": " ".join(phrase.split())}

    def edited(word: AnyWord) -> AnyWord:
        entries = forms.merged("edit-word-before", before, typed, _entries(word))
        if isinstance(word, Word) and entries["phrase"] != _entries(word)["phrase"]:
            word = word.correct(art, phrase=entries["phrase"])
        # The picture that merely happens to represent the word is not made her choice.
        chosen = None if picture == before["picture"] else art.image(picture)
        return word.with_details(description=entries["description"], representative=chosen)

    try:
        words.revise(old_name, edited)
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
