"""The initial set that LadeCA proposes for the next category."""

from itertools import islice
from typing import Any

import dash_mantine_components as dmc
from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.wording import quoted
from ladeca_app.web import address
from ladeca_app.web.indexing.shared import head, index, link, marked, pictures
from ladeca_app.web.later import later
from ladeca_app.web.parts import button, message, text_field, word_choice
from ladeca_indexes import workflow

FACET_HELP = (
    "Categories of one facet exclude each other, as genres do. Leave it empty for motifs, which can go together."
)


def facet_field(field_id: str, facet: str, **props: Any) -> Component:
    field: Component = dmc.Autocomplete(
        id=field_id,
        value=facet,
        data=list(index().facets()),
        label="Facet (optional)",
        placeholder="such as genre",
        **props,
    )
    return html.Div(field, title=FACET_HELP, className="mantine-InputWrapper-root")


@later("Looking for pictures that belong together…")
def panel(facet: str, offer: int) -> Component:
    own = word_choice("index-own-word", index().words, placeholder="Or use a word of yours", w=200)
    found = next(islice(workflow.initial_sets(index(), facet), max(offer, 0), None), None)
    if found is None:
        if offer:
            return message("Those were all the sets", button("Show the first again", href=link(facet=facet)), own)
        return message("You have reached your target", "Every picture has a term. Lower the target to go on.", own)
    lacking = "no term yet" if index().state().used else "no term or word yet"
    cell = f"that have just {quoted(found.cell_terms)}" if found.cell_terms else f"that have {lacking}"
    controls = [
        dcc.Store(id="index-initial", data=found.images.ids),
        text_field("index-name", found.name, label="A working name", w=220),
        facet_field("index-facet", facet, w=150),
        button("Begin this category", look="primary", id="index-begin"),
        button("Another set", "next", href=link(facet=facet, offer=str(offer + 1))),
        html.Div(own, className="push"),
    ]
    explanation = (
        f"These are typical of {found.size_text} among the {found.cell_size:,} {cell}. "
        "Mark any that belong or do not. Then correct the category in the workshop, and give all of it a term. "
        "Name a facet if its categories exclude each other, as genres do."
    )
    top = head("Do these belong together?", explanation, html.Div(controls, className="row"))
    return html.Div([top, pictures(found.images, initial=True)], className="index-panel")


@callback(
    Input("index-begin", "n_clicks"),
    State("index-name", "value"),
    State("index-facet", "value"),
    State("index-initial", "data"),
    State("index-marks", "data"),
    prevent_initial_call=True,
)
def begin(clicks: int | None, name: str, facet: str | None, initial: list[str], sent: dict[str, Any] | None) -> None:
    if clicks:
        yes, no, unsure = marked(sent)
        proposed = [id_ for id_ in initial if id_ not in unsure]
        word = workflow.begin(index(), name, proposed, yes=yes, no=no, facet=facet or "")
        address.go(address.workshop_link(word.name))


@callback(Input("index-own-word", "value"), prevent_initial_call=True)
def use_own_word(name: str | None) -> None:
    if name:
        address.go(link(category=name))


def way_back(word: str) -> Component | None:
    """For the workshop: the way on to the terms, if the word is a category."""
    if word not in [category.word for category in index().categories()]:
        return None
    return button("Assign terms", "next", href=link(category=word), title="When the category is complete")
