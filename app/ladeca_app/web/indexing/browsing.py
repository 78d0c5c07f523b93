"""Searching and browsing the thesauri, with the pictures that have each term."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.wording import counted
from ladeca_app.web import address
from ladeca_app.web.indexing.shared import credits, entry, head, index, link, pictures, save_marks, term_text
from ladeca_app.web.later import later
from ladeca_app.web.parts import aria, button, data, icon, message, text_field
from ladeca_indexes.state import SOURCES, USER

SHOWN_TERMS = 300


@later("Opening the thesauri…", quick_while=lambda: True)
def panel(uri: str, text: str, language: str) -> Component:
    state = index().state()
    thesauri = state.thesauri

    def listed(heading: str, uris: list[str]) -> list[Component]:
        lines = [
            entry(
                term_text(thesauri.term(other, language)),
                f"{state.members(other).sum():,}" if other in state.below else "",
                href=link(view="terms", term=other, language=language),
            )
            for other in uris[:SHOWN_TERMS]
        ]
        more = [html.P("Search for the others.", className="faint")] * (len(uris) > SHOWN_TERMS)
        return [html.H3(heading), *lines, *more] if uris else []

    if text:
        found = [term.uri for term in thesauri.search(text, language=language, limit=40)]
        lists = listed("Found", found) or [html.H3("Nothing found")]
    elif uri:
        broader = list(dict.fromkeys([*thesauri.path(uri)[:-1], *thesauri.parents(uri)]))
        lists = [*listed("Broader", broader), *listed("Narrower", thesauri.children(uri))]
    else:
        used = sorted(state.used, key=lambda other: -sum(len(mark.positions) for mark in state.marks[other]))
        lists = listed("In this index", used)
        lists += [
            line
            for each in thesauri.all()
            for line in listed(each.name.replace("temporary", "Temporary terms"), each.children(None))
        ]
    languages = sorted({tag for each in thesauri.all() for tag in each.languages if "-" not in tag})
    search = [
        text_field(
            "index-browse",
            text,
            placeholder="Search for a term",
            leftSection=icon("search"),
            **data(key="/"),
            **aria(label="Search for a term"),
        ),
        dmc.Select(
            id="index-language", data=languages, value=language, w=74, allowDeselect=False, **aria(label="Language")
        ),
    ]
    adding = [
        text_field(
            "index-new-term",
            placeholder="A temporary term under this one" if uri else "A temporary term",
            **aria(label="A temporary term"),
        ),
        button("Add", "plus", id="index-add-term"),
    ]
    right = [
        dcc.Store(id="index-term", data=uri),
        html.Div(search, className="row"),
        html.Div(lists, className="scrolls"),
        html.Div(adding, className="row"),
        credits(),
    ]
    left = (
        _term(uri, language)
        if uri
        else message("Terms", "Choose a term to see its pictures, or search in any language.")
    )
    return html.Div(
        [html.Div(left, className="index-panel"), html.Div(right, className="index-aside")], className="index-split"
    )


def _term(uri: str, language: str) -> list[Component]:
    state = index().state()
    term, images = state.thesauri.term(uri, language), state.snapshot.images
    own, catalogued = state.members(uri, [USER]), state.members(uri, SOURCES[:2])
    members = state.members(uri)
    explanation = (
        f"{counted(int(members.sum()), 'picture')} with this term or a narrower one: {own.sum():,} judged by you "
        f"(white frames), {(catalogued & ~own).sum():,} from the catalogue, "
        f"{(members & ~catalogued).sum():,} guessed. "
        f"{term.note}"
    )
    judging = term.assignable and members.any()
    save = (
        html.Div(button("Save my answers", key="l", title="L", id="index-judge-term"), className="row")
        if judging
        else None
    )
    confirmed = dict.fromkeys(images.at(own).ids, "yes")
    return [
        head(term_text(term), explanation, save),
        pictures(images.at(members), terms=[uri] if judging else [], confirmed=confirmed),
    ]


@callback(
    Input("index-browse", "n_submit"),
    Input("index-language", "value"),
    State("index-browse", "value"),
    State("index-term", "data"),
    prevent_initial_call=True,
)
def search(_submits: int | None, language: str, text: str, uri: str) -> None:
    address.go(link(view="terms", term=uri, find=text.strip(), language=language))


@callback(
    Input("index-add-term", "n_clicks"),
    Input("index-new-term", "n_submit"),
    State("index-new-term", "value"),
    State("index-term", "data"),
    prevent_initial_call=True,
)
def add_term(clicks: int | None, submits: int | None, label: str, uri: str) -> None:
    if clicks or submits:
        address.go(link(view="terms", term=index().add_term(label, uri or None).uri))


@callback(
    Input("index-judge-term", "n_clicks"),
    State("index-marks", "data"),
    prevent_initial_call=True,
)
def judge(clicks: int | None, sent: dict[str, Any] | None) -> None:
    if clicks:
        save_marks(sent)
        address.refresh()
