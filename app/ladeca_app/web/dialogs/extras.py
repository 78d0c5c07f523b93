"""The switches for a word's extra functions: the costly ones, and her classifiers."""

import dash_mantine_components as dmc
from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

import ladeca
from ladeca import ComparisonFunction
from ladeca.progress import Progress
from ladeca.words.merging import merged_choice
from ladeca_app.web import address
from ladeca_app.web.dialogs import working
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import heading


@dialog("extras")
def extras_dialog(parameters: address.Parameters) -> Component:
    word = studio().words.simple(parameters.get("word", ""))
    kept = [classifier.function for classifier in studio().classifiers.values() if classifier.current]
    extra = [function for function in ladeca.functions().values() if function.extra]
    carried = [f for f in extra if f.fitted and f.name in word.extras and f.name not in {k.name for k in kept}]
    sections = {
        "Your classifiers": [*map(_switch, kept), *(_switch(f, " (as this word knows it)") for f in carried)],
        "Measured when first needed": [_switch(function) for function in extra if not function.fitted],
    }
    listed = [
        part
        for title, switches in sections.items()
        if switches
        for part in (html.H3(title), html.Div(switches, className="classify-pair"))
    ]
    body = [
        dcc.Store(id="extras-word", data=word.name),
        dcc.Store(id="extras-before", data=word.extras),
        dmc.CheckboxGroup(html.Div(listed, className="extras"), id="extras-chosen", value=list(word.extras)),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Learn with these", look="primary", id="extras-apply")]
    return frame("More to compare by", body, actions=actions, width=820)


def _switch(function: ComparisonFunction, note: str = "") -> Component:
    label = (function.label if function.fitted else heading(function.label)) + note
    switch: Component = dmc.Checkbox(value=function.name, label=label, description=function.description)
    return switch


@callback(
    Input("extras-apply", "n_clicks"),
    State("extras-chosen", "value"),
    State("extras-word", "data"),
    State("extras-before", "data"),
    prevent_initial_call=True,
)
def apply(clicks: int | None, chosen: list[str], name: str, before: list[str]) -> None:
    words = studio().words

    def learn(progress: Progress) -> None:
        words.art.described([f.descriptor for f in ladeca.functions().values() if f.name in chosen], progress)
        words.update_word(name, lambda word: word.correct(words.art, extras=merged_choice(before, chosen, word.extras)))

    if clicks:
        working.start(f"Teaching “{name}”", learn, done=f"“{name}” has learned again.")
