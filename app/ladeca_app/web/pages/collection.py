"""The collection: every picture, and the ways to search them."""

import json
from dataclasses import replace
from typing import Any

from dash import ALL, Input, Output, State, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component

import ladeca
from ladeca import Images, LadecaError
from ladeca.wording import counted
from ladeca_app.web import address, arranging
from ladeca_app.web.dialogs.fetching import sample_offer
from ladeca_app.web.pages import filters, page
from ladeca_app.web.parts import aria, button, data, icon, icon_button, message, name_in, part, text_field, widget
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio


@page("/", "Collection")
def layout(parameters: address.Parameters) -> Component:
    art = studio().art
    query = Query.read(parameters)
    shown = dcc.Store(id="collection-shown", data={"link": query.link(""), "revision": art.revision})
    if not len(art):
        return html.Div([shown, _beginning()], id="collection-empty", className="page")
    found, trouble = _search(query)
    nothing = message("No picture was found", trouble or "Try fewer words, or take a filter away.")
    body = [
        html.Div(filters.panel(query) if query.filters_open else None, id="collection-filters"),
        html.Div(
            [
                part("pictures", "fill", id="collection-pictures"),
                html.Div(nothing, id="collection-nothing", className="over", hidden=bool(found)),
                _tray(),
            ],
            id="collection-grid",
            className="grid",
        ),
    ]
    children = [
        shown,
        _bar(query, found),
        html.Div(filters.chips(query), id="collection-chips", className="chips"),
        html.Div(body, id="collection-body", className="beside"),
        html.Div([part("caption", "caption"), _layouts(query), part("size")], id="collection-foot", className="foot"),
    ]
    return widget("gallery", _props(query, found), children, id="collection")


def _search(query: Query) -> tuple[Images, str | None]:
    """A search that fails leaves the controls in place, so that she can mend it."""
    try:
        return query.run(studio()), None
    except LadecaError as error:
        return studio().art.images[:0], str(error)


def _props(query: Query, found: Images) -> dict[str, Any]:
    search = replace(query, filters_open=False).link()
    return {"collection": studio().key, "search": search, "listing": arranging.offer(found, query.layout)}


def _count(query: Query, found: Images) -> str:
    total = counted(len(studio().art), "picture")
    return (f"{len(found):,} of {total}" if query.narrows else total) + (", nearest first" if query.orders else "")


def _bar(query: Query, found: Images) -> Component:
    can_read = ladeca.model_is_here()
    controls = [
        button(
            "Filters",
            "filter",
            look="pressed" if query.filters_open else "",
            key="f",
            title="Filter by field, date or word (F)",
            href=replace(query, filters_open=not query.filters_open).link(),
            **data(replace=""),
        ),
        text_field(
            "collection-text",
            query.text,
            placeholder="Search the catalogue",
            leftSection=icon("search"),
            className="search",
            **data(key="/"),
            **aria(label="Search the catalogue"),
        ),
        text_field(
            "collection-phrase",
            query.phrase,
            placeholder="Describe a picture: ships in a storm" if can_read else "Describing a picture needs the model",
            disabled=not can_read,
            leftSection=icon("phrase"),
            className="search wide",
            **data(key="d"),
            **aria(label="Describe a picture"),
        ),
        html.Span(_count(query, found), id="collection-count", className="count push"),
    ]
    if found and (query.narrows or query.orders):
        controls.append(button("Form a word from this search", "word", href=query.link("#new-word")))
    export = replace(query, filters_open=False).link("#export")
    controls.append(button("Export", "download", look="quiet", title="Export these pictures", href=export))
    return html.Div(controls, id="collection-bar", className="bar")


def _layouts(query: Query) -> Component:
    links = [
        html.A(label, href=replace(query, layout=name).link(), **aria(current=str(name == query.layout).lower()))
        for name, label in arranging.LAYOUTS.items()
    ]
    return html.Div(links, className="choices", role="group", **aria(label="Layout"))


def _tray() -> Component:
    return html.Div(
        [
            part("picks", "picks"),
            part("picked", "count"),
            button("Side by side", "compare", look="quiet", **data(part="compare")),
            button("More like these", "alike", look="quiet", **data(part="alike")),
            button("Export", "download", look="quiet", **data(part="export")),
            button("Form a word", "word", look="primary", key="w", title="W", **data(part="form")),
            icon_button("Put them all back", "no", key="Escape", hint="Esc", **data(part="clear")),
        ],
        id="collection-tray",
        className="tray",
        **data(part="tray"),
    )


def _beginning() -> Component:
    return message(
        "Begin with a folder of pictures",
        "LadeCA reads your scans and photographs, with their catalogue if you have one, and never changes them.",
        "Then pick a few pictures that share an idea, and teach it a word for that idea.",
        button("Add pictures", "plus", look="primary", href="#add"),
        sample_offer(),
    )


@callback(
    Input("collection-text", "n_submit"),
    Input("collection-phrase", "n_submit"),
    State("collection-text", "value"),
    State("collection-phrase", "value"),
    State("collection-shown", "data"),
    prevent_initial_call=True,
)
def search(text_entered: int | None, phrase_entered: int | None, text: str, phrase: str, shown: dict[str, Any]) -> None:
    if text_entered or phrase_entered:
        address.go(replace(_query(shown), text=text.strip(), phrase=phrase.strip()).link())


@callback(
    Input({"kind": "filter-field", "name": ALL}, "value"),
    Input("filter-since", "value"),
    Input("filter-until", "value"),
    Input("filter-word", "n_submit"),
    Input("filter-word", "value"),
    State("collection-shown", "data"),
    prevent_initial_call=True,
)
def apply_filters(_values: object, since: Any, until: Any, _entered: int, word: str, shown: dict[str, Any]) -> None:
    query = before = _query(shown)
    for control in ctx.inputs_list[0]:
        query = query.with_values(name_in(control["id"]), tuple(control.get("value") or ()))
    query = replace(query, since=filters.year(since), until=filters.year(until))
    # A name counts as soon as it is chosen. An expression is not finished until she presses Enter.
    if not word or word in studio().words or "filter-word.n_submit" in ctx.triggered_prop_ids:
        query = replace(query, word=word or "")
    if query != before:
        address.go(query.link())


@callback(
    Output("collection", "data-props"),
    Output("collection-count", "children"),
    Output("collection-nothing", "hidden"),
    Input("revision", "data"),
    State("collection-shown", "data"),
    prevent_initial_call=True,
)
def show_new_pictures(revision: int, shown: dict[str, Any]) -> Any:
    """Only the grid is renewed: she may be typing."""
    if revision == shown["revision"]:
        return no_update
    query = _query(shown)
    found, _ = _search(query)
    return json.dumps(_props(query, found)), _count(query, found), bool(found)


@callback(Output("collection-empty", "title"), Input("revision", "data"), prevent_initial_call=True)
def show_first_pictures(_revision: int) -> Any:
    if len(studio().art):
        address.refresh()
    return no_update


def _query(shown: dict[str, Any]) -> Query:
    return Query.read(address.parse(shown["link"].removeprefix("?")))
