"""What the workshop shows of a compound, which has no examples to correct."""

from dash import Input, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import Compound
from ladeca.words.citing import counts
from ladeca_app.web import address
from ladeca_app.web.address import dialog_link, workshop_link
from ladeca_app.web.parts import button, icon_button
from ladeca_app.web.previews import preview, shown
from ladeca_app.web.studio import studio
from ladeca_app.web.word_menu import word_menu


def layout(word: Compound) -> Component:
    words, name = studio().words, word.name
    history = words.history(name)
    bar = [
        dcc.Store(id="compound-word", data=name),
        dcc.Store(id="word-version", data=words.version(name)),
        html.H1(name),
        icon_button("Rename or describe", "edit", key="e", hint="E", href=dialog_link("edit-word", word=name)),
        html.Span(f"= {word.expression}", className="count summary"),
        word_menu(name, simple=False),
        icon_button("History", "history", key="h", hint="H", href=dialog_link("history", word=name)),
        icon_button("Undo", "undo", key="z", hint="Z", id="compound-undo", disabled=history[0].current),
        icon_button("Redo", "redo", key="Shift+z", hint="Shift Z", id="compound-redo", disabled=history[-1].current),
        button("Change the expression", href=dialog_link("combine", word=name)),
        button("Convert to a simple word", look="primary", href=dialog_link("convert", word=name)),
    ]
    parts = [
        html.Span("A compound has no examples of its own. Convert it, or correct one of its words:", className="faint"),
        *(html.A(part, href=workshop_link(part), className="chip") for part in word.parts),
    ]
    members = words.members(name)
    children = [
        html.Div(bar, className="bar"),
        html.Div(parts, className="chips"),
        preview(
            "compound-members",
            shown(f"Belongs · {len(members):,} ({counts(words, name)})", members, word=name),
            size=160,
        ),
    ]
    return html.Div(children, id="compound", className="page")


@callback(
    Input("compound-undo", "n_clicks"),
    Input("compound-redo", "n_clicks"),
    State("compound-word", "data"),
    State("word-version", "data"),
    prevent_initial_call=True,
)
def step(undone: int | None, redone: int | None, name: str, seen: str) -> None:
    if undone or redone:
        address.refresh()  # if she is refused too, so that she sees why
        (studio().words.undo if ctx.triggered_id == "compound-undo" else studio().words.redo)(name, seen)
