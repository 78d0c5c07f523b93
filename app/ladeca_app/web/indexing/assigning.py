"""Choosing the terms for a category."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.wording import counted
from ladeca.words.citing import counts
from ladeca_app.web import address, notices
from ladeca_app.web.indexing.beginning import facet_field
from ladeca_app.web.indexing.shared import credits, entry, head, index, link, pictures, short, term_text
from ladeca_app.web.later import later
from ladeca_app.web.parts import aria, button, data, icon, text_field
from ladeca_indexes import workflow
from ladeca_indexes.suggesting import suggest_terms


def panel(word: str, chosen: list[str]) -> Component:
    words, category = index().words, workflow.category(index(), word)
    members, standing = words.members(word), counts(words, word)
    wanted = workflow.judgements_wanted(index(), word)
    advice = f"LadeCA advises judging about {wanted} more first." if wanted else "Is the category complete?"
    if category.terms:
        advice = "Its terms are assigned. Correcting it changes none of them, and assigning again only adds."
    tools = [
        button("Correct it in the workshop", "edit", href=address.workshop_link(word))
        if word in words.simple_names()
        else None,
        button("Set it aside", look="quiet", id="index-drop") if category in index().categories() else None,
    ]
    explanation = f"{counted(len(members), 'picture')}: {standing}. {advice}"
    examples = {id_: "yes" for part in words[word].simple_parts for id_ in part.positives}
    left = [head(category.word, explanation, html.Div(tools, className="row")), pictures(members, confirmed=examples)]
    taken = [
        entry(
            term_text(index().thesauri.term(uri)),
            icon("no"),
            href=link(category=word, term=[u for u in chosen if u != uri]),
            current=True,
        )
        for uri in chosen
    ]
    kept: dict[str, Any] = {"persistence": word, "persistence_type": "memory"}  # choosing a term draws the panel anew
    assign = f"Assign to {counted(len(members), 'picture')}"
    right = [
        dcc.Store(id="index-category", data={"word": word, "chosen": chosen}),
        text_field(
            "index-find",
            placeholder="Search for a term, then press Enter",
            leftSection=icon("search"),
            **data(key="/"),
            **aria(label="Search for a term"),
        ),
        html.Div([html.Div(id="index-found"), html.H3("Suggested"), _suggested(word, chosen)], className="scrolls"),
        html.H3("Chosen terms"),
        *(taken or [html.P("None yet. Click a term above.", className="faint")]),
        facet_field("index-finish-facet", category.facet, **kept),
        html.Div(
            dmc.Checkbox(
                id="index-judged",
                checked=index().journal.formed(word),  # another word's examples may be a search's or a colleague's
                size="xs",
                label="I judged the framed pictures: record my verdict",
                **kept,
            ),
            className="row",
            title="Unticked, all count as guesses. That is right for examples from a search or a colleague.",
            hidden=not examples,
        ),
        button(assign, look="primary", key="a", title="A", id="index-finish", disabled=not chosen),
        credits(),
    ]
    return html.Div(
        [html.Div(left, className="index-panel"), html.Div(right, className="index-aside")], className="index-split"
    )


def _offer(word: str, chosen: list[str], uri: str, note: str = "") -> Component:
    thesauri = index().thesauri
    above = " › ".join(short(thesauri.term(node).label, 28) for node in thesauri.path(uri)[-3:-1])
    href = link(category=word, term=list(dict.fromkeys([*chosen, uri])))
    return entry(term_text(thesauri.term(uri)), icon("plus"), href=href, note=" · ".join(filter(None, [above, note])))


@later("Looking at the pictures…")
def _suggested(word: str, chosen: list[str]) -> list[Component]:
    found = [s for s in suggest_terms(index(), word) if s.term.uri not in chosen]
    return [_offer(word, chosen, s.term.uri, s.reason) for s in found] or [
        html.P("Nothing. Try a search.", className="faint")
    ]


@callback(
    Output("index-found", "children"),
    Input("index-find", "n_submit"),
    State("index-find", "value"),
    State("index-category", "data"),
    prevent_initial_call=True,
)
def find(_submits: int, text: str, category: dict[str, Any]) -> list[Component]:
    if not text.strip():
        return []
    found = [_offer(category["word"], category["chosen"], term.uri) for term in index().thesauri.search(text, limit=12)]
    own = html.P(button("Make it a temporary term", "plus", id="index-make-term"))
    return [html.H3("Found" if found else "Nothing found"), *found, own]


@callback(
    Input("index-make-term", "n_clicks"),
    State("index-find", "value"),
    State("index-category", "data"),
    prevent_initial_call=True,
)
def make_term(clicks: int | None, text: str, category: dict[str, Any]) -> None:
    if clicks:
        address.go(link(category=category["word"], term=[*category["chosen"], index().add_term(text).uri]))


@callback(
    Input("index-finish", "n_clicks"),
    State("index-category", "data"),
    State("index-finish-facet", "value"),
    State("index-judged", "checked"),
    prevent_initial_call=True,
)
def finish(clicks: int | None, category: dict[str, Any], facet: str | None, judged: bool) -> None:
    if clicks:
        count = workflow.finish(index(), category["word"], category["chosen"], facet or "", as_guesses=not judged)
        notices.show(f"Indexed {counted(count, 'picture')}.")
        address.go(link(facet=workflow.category(index(), category["word"]).facet))


@callback(Input("index-drop", "n_clicks"), State("index-category", "data"), prevent_initial_call=True)
def drop(clicks: int | None, category: dict[str, Any]) -> None:
    if clicks:
        workflow.drop(index(), category["word"])
        address.go(link())
