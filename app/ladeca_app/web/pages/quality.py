"""The workshop's ways to the audit and to the likely slips. Those are looked for after the panes are drawn."""

from dash import Input, Output, State, callback, html
from dash.development.base_component import Component

from ladeca.wording import counted
from ladeca.words.slips import slips
from ladeca_app.web.address import dialog_link
from ladeca_app.web.parts import data
from ladeca_app.web.studio import studio


def layout(name: str) -> Component:
    audit = html.A("How good is it?", href=dialog_link("audit", word=name), title="G", **data(key="g"))
    return html.Div([html.Span(id="workshop-slips"), audit], className="quality")


@callback(
    Output("workshop-slips", "children"),
    Input("workshop-drawn", "data"),
    State("workshop-word", "data"),
    prevent_initial_call=True,
)
def show_slips(_drawn: object, name: str) -> Component | None:
    words = studio().words
    count = len(slips(words.art, words.simple(name))) if name in words.simple_names() else 0
    if not count:
        return None
    text = f"{counted(count, 'mark')} may be {'a slip' if count == 1 else 'slips'}"
    return html.A(text, href=dialog_link("slips", word=name), title="S", **data(key="s"))
