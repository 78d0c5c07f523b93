"""Choose the pictures of one side of a comparison."""

import os
from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import Collection, LadecaError
from ladeca.collection.database import FILE
from ladeca_app.web import address
from ladeca_app.web.address import Parameters, dialog_link, page_link
from ladeca_app.web.comparisons import Choice, comparisons
from ladeca_app.web.dialogs.adding import picker
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.folders import look_into
from ladeca_app.web.pages import filters
from ladeca_app.web.parts import button, data, icon, name_in, named_id, text_field
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import PROGRAM, headings

SIDES = ("a", "b")


def _read(parameters: Parameters) -> tuple[str, dict[str, str]]:
    """The side that is being chosen, and both sides as they are."""
    return "b" if parameters.get("side") == "b" else "a", {side: parameters.get(side, "") for side in SIDES}


@dialog("side")
def side_dialog(parameters: Parameters) -> Component:
    side, texts = _read(parameters)
    choice = Choice.read(texts[side])
    another = button(
        "Another collection…", "folder", href=dialog_link("other-collection", side=side, **texts), **data(replace="")
    )
    own = button(
        "This collection",
        href=dialog_link("side", side=side, **texts | {side: ""}),
        hidden=not choice.place,
        **data(replace=""),
    )
    try:
        art = comparisons().collection(choice)
    except LadecaError as error:
        return frame("Choose the pictures", html.P(str(error), className="trouble"), actions=[own, another])
    body = [
        dcc.Store(id="side-shown", data={"side": side, "texts": texts}),
        html.Div([html.H3(art.name, className="fill"), own, another], className="row"),
        html.P("Fill in nothing to take all its pictures.", className="faint"),
        html.Div(_filters(art, choice.query), className="side-filters"),
    ]
    rest = page_link("/compare", **texts | {side: str(Choice(rest=True))})
    actions = [
        button("Take all that the first side leaves", look="quiet", href=rest, hidden=side == "a", **data(replace="")),
        button("Cancel", look="quiet push", href="#"),
        button("Compare", look="primary", id="side-choose", **data(autofocus="" if choice.place else None)),
    ]
    return frame(f"The {'first' if side == 'a' else 'second'} side", body, actions=actions, width=660)


def _filters(art: Collection, query: Query) -> list[Component]:
    years = [
        dmc.NumberInput(
            id=f"side-{end}", label=label, value="" if year is None else year, allowDecimal=False, hideControls=True
        )
        for end, label, year in (("since", "From the year", query.since), ("until", "To the year", query.until))
    ]
    fields = [
        filters.value_choice(
            named_id("side-field", name),
            label,
            dict(art.field_values(name, limit=filters.LISTED_VALUES)),
            query.where.get(name, ()),
        )
        for name, label in headings(art.fields()).items()
    ]
    word = dmc.Autocomplete(id="side-word", label="Word or expression", value=query.word, data=list(studio().words))
    return [word, text_field("side-text", query.text, label="In the catalogue"), *years, *fields]


@callback(
    Input("side-choose", "n_clicks"),
    State({"kind": "side-field", "name": ALL}, "value"),
    State("side-word", "value"),
    State("side-text", "value"),
    State("side-since", "value"),
    State("side-until", "value"),
    State("side-shown", "data"),
    prevent_initial_call=True,
)
def choose(
    clicks: int | None, _values: object, word: str | None, text: str, since: Any, until: Any, shown: dict[str, Any]
) -> None:
    if not clicks:
        return
    query = Query(text=text.strip(), word=(word or "").strip(), since=filters.year(since), until=filters.year(until))
    for control in ctx.states_list[0]:
        query = query.with_values(name_in(control["id"]), tuple(control.get("value") or ()))
    side, texts = shown["side"], shown["texts"]
    choice = Choice(Choice.read(texts[side]).place, query)
    address.go(page_link("/compare", **texts | {side: str(choice)}), replace=True)


@dialog("other-collection")
def other_collection_dialog(parameters: Parameters) -> Component:
    side, texts = _read(parameters)
    folder = look_into(parameters.get("in") or str(studio().art.path.parent))
    # os.path, unlike Path, takes a folder that she may not look into for one without the file.
    found = [path for path in (folder.path, *folder.folders) if os.path.isfile(path / FILE)]  # noqa: PTH113
    collections = [
        html.A(
            [icon("grid"), html.B(path.name)],
            href=dialog_link("side", side=side, **texts | {side: str(Choice(str(path)))}),
            **data(replace=""),
        )
        for path in found
        if path != studio().art.path
    ]
    others = replace(folder, folders=[path for path in folder.folders if path not in found])
    hint = (
        "Collections that LadeCA has made are shown in bold. The one that you choose is only read. "
        f"To make another, start LadeCA with: {PROGRAM} --collection NAME.ladeca serve"
    )
    body = [
        *picker(others, "other-collection", {"side": side, **texts}, list(collections)),
        html.P(folder.trouble or hint, className="trouble" if folder.trouble else "faint"),
    ]
    return frame("Choose another collection", body, actions=[button("Cancel", look="quiet", href="#")], width=680)
