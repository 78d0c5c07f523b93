"""Dated editions of a word: freeze one, list them, look at one, and copy its citation."""

from dash import Input, Output, State, callback, dcc, html, no_update
from dash.development.base_component import Component

from ladeca.words import citing
from ladeca.words.citing import Counts, Edition
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import aria, button, data, text_field
from ladeca_app.web.previews import bench, preview, shown
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import STANDINGS


@dialog("editions")
def editions_dialog(parameters: Parameters) -> Component:
    name = parameters.get("word", "")
    note = text_field("editions-note", placeholder="A note, such as where you cite it", flex=1, **aria(label="Note"))
    body = [
        dcc.Store(id="editions-word", data=name),
        html.P(
            "An edition freezes the word and its members under today's date. It stays as it is, whatever you change "
            f"later. Its members now: {citing.counts(studio().words, name)}."
        ),
        html.Div([note, button("Freeze an edition", look="primary", id="editions-freeze")], className="row fields"),
        html.Ol(_entries(name), id="editions-list", className="editions"),
    ]
    return frame(f"Editions · {name}", body, width=700)


def _entries(name: str) -> list[Component]:
    return [
        html.Li(
            [
                html.Div([html.P(edition.citation, className="citation"), html.P(edition.note, className="faint")]),
                button("View", look="quiet", href=dialog_link("edition", word=name, number=str(edition.number))),
                _copy_button(edition),
            ]
        )
        for edition in reversed(citing.editions(studio().words, name))
    ]


def _copy_button(edition: Edition) -> Component:
    return button("Copy the citation", "copy", **data(copy=edition.citation))


@callback(
    Output("editions-list", "children"),
    Input("editions-freeze", "n_clicks"),
    State("editions-note", "value"),
    State("editions-word", "data"),
    running=[(Output("editions-freeze", "disabled"), True, False)],
    prevent_initial_call=True,
)
def freeze(clicks: int | None, note: str, name: str) -> object:
    if not clicks:
        return no_update
    citing.freeze(studio().words, name, note)
    return _entries(name)


@dialog("edition")
def edition_dialog(parameters: Parameters) -> Component:
    name, only = parameters.get("word", ""), parameters.get("only", "")
    edition = citing.edition(studio().words, name, parameters.get("number", 0, type=int))
    snapshot = studio().art.snapshot()
    ids = [id_ for id_, standing in edition.members.items() if only in ("", standing)]
    members = snapshot.images.at(snapshot.present(ids))

    def choice(standing: str, count: int) -> Component:
        return button(
            f"{standing.capitalize() or 'All members'} · {count:,}",
            look="pressed" if standing == only else "quiet",
            title=STANDINGS.get(standing),
            href=dialog_link("edition", word=name, number=str(edition.number), only=standing),
            **data(replace=""),
        )

    choices = [choice("", len(edition.members)), *map(choice, Counts._fields, edition.counts)]
    controls = [
        html.P(edition.citation, className="citation"),
        html.P(edition.note, className="faint"),
        html.Div(_copy_button(edition)),
        html.Div(choices, className="stack"),
    ]
    gone = f" ({len(ids) - len(members):,} no longer in the collection)" * (len(ids) > len(members))
    confirmed = {id_: "yes" for id_ in ids if edition.members[id_] == "confirmed"}
    heading, title = STANDINGS.get(only, "All members") + gone, f"{name}, edition {edition.number}"
    pictures = preview("edition-preview", shown(heading, members, confirmed, title=title))
    back = button("All editions", look="quiet", href=dialog_link("editions", word=name), **data(replace=""))
    return frame(f"Edition {edition.number} of “{name}”", bench(controls, pictures), tools=[back], width=None)
