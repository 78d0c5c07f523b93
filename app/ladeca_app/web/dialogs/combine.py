"""Combine words into a compound, or change a compound's expression."""

from typing import Any

from dash import Input, Output, State, callback, dcc, html, no_update
from dash.development.base_component import Component

from ladeca import AnyWord, Compound, LadecaError
from ladeca.wording import counted
from ladeca.words.expressions import Name, written
from ladeca_app.web import address, forms, notices
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, part, text_field, widget
from ladeca_app.web.previews import bench, preview, shown
from ladeca_app.web.studio import studio


def _compound(word: AnyWord) -> Compound:
    if not isinstance(word, Compound):
        raise LadecaError(f"“{word.name}” is a simple word, and has no expression. Correct it in the workshop.")
    return word


@dialog("combine")
def combine_dialog(parameters: address.Parameters) -> Component:
    """`expression` is where a new compound starts, and `word` names a compound to change."""
    words = studio().words
    edited = _compound(words[parameters["word"]]) if "word" in parameters else None
    text, name = (edited.expression, edited.name) if edited else (parameters.get("expression", ""), "")
    offered = [{"name": n, "written": written(Name(n))} for n in sorted(words, key=str.casefold) if n != name]
    composer = [
        part("field"),
        part("signs", "row"),
        html.P(id="combine-typo", className="typo", role="status"),
        part("words", "word-chips"),
    ]
    controls = [
        dcc.Store(id="combine-edited", data=name),
        dcc.Store(id="combine-before", data={"expression": text}),
        dcc.Store(id="combine-expression", data={"text": text}),
        html.P("Type, or click words and signs. A compound follows its words when they change.", className="faint"),
        widget("composer", {"store": "combine-expression", "text": text, "words": offered}, composer),
        html.Div(text_field("combine-name", name, label="Name"), hidden=bool(edited)),
    ]
    actions = [
        html.P(id="combine-trouble", className="trouble", role="alert"),
        button("Cancel", look="quiet", href="#"),
        button("Save" if edited else "Keep as a word", look="primary", id="combine-keep"),
    ]
    title = f"The expression of “{name}”" if edited else "Combine words"
    return frame(title, bench(controls, preview("combine-preview")), actions=actions, width=None)


@callback(
    Output("combine-preview", "data-props"), Output("combine-typo", "children"), Input("combine-expression", "data")
)
def show(expression: dict[str, str]) -> tuple[Any, str | None]:
    """While the expression is unfinished, the last pictures stay."""
    if not expression["text"].strip():
        return shown("The pictures appear here", []), None
    try:
        members = studio().words.evaluate(expression["text"])
    except LadecaError as error:
        return no_update, str(error)
    return shown(counted(len(members), "picture"), members), None


@callback(
    Output("combine-trouble", "children"),
    Input("combine-keep", "n_clicks"),
    Input("combine-name", "n_submit"),
    State("combine-expression", "data"),
    State("combine-name", "value"),
    State("combine-edited", "data"),
    State("combine-before", "data"),
    prevent_initial_call=True,
)
def keep(*values: Any) -> str | None:
    *presses, expression, name, edited, before = values
    if not any(presses):
        return None
    if not name.strip():
        return "Give the compound a name."
    words = studio().words

    def redefined(old: AnyWord) -> Compound:
        now = {"expression": _compound(old).expression}
        text = forms.merged("combine-before", before, {"expression": expression["text"]}, now)["expression"]
        return words.compound(text, name, old.description).with_details(representative=old.chosen_representative)

    try:
        compound = words.revise(edited, redefined) if edited else words.add(words.compound(expression["text"], name))
    except LadecaError as error:
        return str(error)
    notices.show(f"“{compound.name}” is saved.")
    address.go("#", replace=True)
    address.refresh()
    return None
