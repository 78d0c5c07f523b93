"""Marks that may be slips, each to be reversed or confirmed with one click."""

from dash import MATCH, Input, Output, State, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component

from ladeca.words.slips import Slip, rechecked, slips
from ladeca_app.web import address
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, icon, thumbnail
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import byline

SAID = {True: "belongs", False: "does not belong"}


@dialog("slips")
def slips_dialog(parameters: address.Parameters) -> Component:
    word = studio().words.simple(parameters.get("word", ""))
    found = slips(studio().art, word)
    why = "Your other marks speak against them. You may well be right: what you decide here is not doubted again."
    body = [
        dcc.Store(id="slips-word", data=word.name),
        html.P(why if found else "No mark looks like a slip.", className="faint"),
        html.Div([_card(slip) for slip in found], className="slips"),
    ]
    return frame(f"These marks may be slips · {word.name}", body, actions=[button("Done", href="#")], width=980)


def _card(slip: Slip) -> Component:
    image = slip.image
    choices = [
        dcc.Store(id={"kind": "slip-said", "id": image.id}, data=slip.belongs),
        button("Reverse it", "undo", id={"kind": "slip-reverse", "id": image.id}, title=f"It {SAID[not slip.belongs]}"),
        button("I meant it", id={"kind": "slip-confirm", "id": image.id}),
    ]
    return html.Figure(
        [
            thumbnail(image.id),
            html.P(image.title, className="caption-title", title=image.title),
            html.P(byline(image), className="faint"),
            html.Div(
                [_verdict("You said", slip.belongs), html.Div(choices, className="row")],
                id={"kind": "slip", "id": image.id},
            ),
        ]
    )


def _verdict(how: str, belongs: bool) -> Component:
    return html.P([icon("yes" if belongs else "no"), f"{how}: it {SAID[belongs]}"], className="slip-verdict")


@callback(
    Output({"kind": "slip", "id": MATCH}, "children"),
    Input({"kind": "slip-reverse", "id": MATCH}, "n_clicks"),
    Input({"kind": "slip-confirm", "id": MATCH}, "n_clicks"),
    State({"kind": "slip-said", "id": MATCH}, "data"),
    State("slips-word", "data"),
    prevent_initial_call=True,
)
def settle(reverse: int | None, confirm: int | None, said: bool, name: str) -> object:
    if not (reverse or confirm):
        return no_update
    art, picture, belongs = studio().art, ctx.triggered_id["id"], said != bool(reverse)
    studio().words.update_word(name, lambda word: rechecked(art, word, [picture] * belongs, [picture] * (not belongs)))
    address.refresh()
    return _verdict("Reversed" if reverse else "Kept", belongs)
