"""Indexing a category at a time: figure 18 of the LadeCA paper."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca.wording import counted
from ladeca_app.web import address, notices
from ladeca_app.web.address import Parameters
from ladeca_app.web.indexing import assigning, beginning, browsing, catalogue, reviewing
from ladeca_app.web.indexing.shared import entry, index, link, short
from ladeca_app.web.pages import page
from ladeca_app.web.parts import aria, button, icon_button, message
from ladeca_app.web.studio import studio
from ladeca_indexes import review, workflow


@page("/index", "Index")
def layout(parameters: Parameters) -> Component:
    if not len(studio().art):
        return message("There is nothing to index yet", button("Add pictures", look="primary", href="#add"))
    head, steps = index().journal.head, index().journal.history()
    latest = next((step.summary for step in steps if step.current), "")
    bar = [
        dcc.Store(id="index-head", data=head),
        html.H1("Index"),
        html.Span(latest and f"Last step: {latest}", className="count summary", id="index-latest", role="status"),
        icon_button("Undo", "undo", key="z", hint="Z", id="index-undo", disabled=not latest),
        icon_button(
            "Redo", "redo", key="Shift+z", hint="Shift Z", id="index-redo", disabled=not steps or steps[-1].current
        ),
        button("Export", "download", href="#index-export"),
    ]
    here, panel = _panel(parameters)
    body = html.Div([_rail(here), html.Div(panel, className="index-main")], className="index-body")
    return html.Div([html.Div(bar, className="bar"), body], id="index", className="page")


def _panel(parameters: Parameters) -> tuple[str, Component]:
    """With the link of its entry in the rail."""
    facet, view = parameters.get("facet", ""), parameters.get("view")
    if word := parameters.get("category"):
        return link(category=word), assigning.panel(word, parameters.getlist("term"))
    if which := parameters.get("review"):
        return link(review=which, facet=facet), reviewing.panel(which, facet, parameters.get("queue", ""))
    if view == "terms":
        sought = parameters.get("term", ""), parameters.get("find", ""), parameters.get("language", "en")
        return link(view=view), browsing.panel(*sought)
    if view == "catalogue":
        return link(view=view), catalogue.panel()
    return link(facet=facet), beginning.panel(facet, parameters.get("offer", 0, type=int))


def _rail(here: str) -> Component:
    def line(text: str, figure: Any = "", note: str = "", **parameters: str) -> Component:
        return entry(text, figure, href=link(**parameters), note=note, current=link(**parameters) == here)

    facets, thesauri = index().facets(), index().thesauri
    waiting = sum(len(queue.images) for queue in review.new_pictures(index()))
    categories = [
        line(
            found.word,
            "" if found.terms else "unfinished",
            "; ".join(short(str(thesauri.term(uri))) for uri in found.terms),
            category=found.word,
        )
        for found in sorted(index().categories(), key=lambda found: bool(found.terms))
    ]
    lines = [
        *_gauges(),
        line("Next category"),
        *(line(f"Next category of “{facet}”", facet=facet) for facet in facets),
        line("Browse the terms", view="terms"),
        line("The catalogue’s terms", view="catalogue"),
        html.H3("Review"),
        line("New pictures", f"{waiting:,}" if waiting else "", review="new"),
        *(line(f"Borders in “{facet}”", review="borders", facet=facet) for facet in facets if len(facets[facet]) > 1),
        line("Likely mistakes and omissions", review="slips"),
        *([html.H3("Categories"), *categories] if categories else []),
    ]
    return html.Div(lines, className="index-rail")


def _gauges() -> list[Component]:
    now = workflow.standing(index())

    def gauge(name: str, count: int, *notes: Any) -> Component:
        share = html.Span(f"{100 * count // now.pictures}%", className="figure", id=f"index-{name.lower()}")
        bar = dmc.Progress(value=100 * count / now.pictures, size=5, **aria(label=name))
        lines = [html.P(note, className="faint") for note in notes]
        return html.Div([html.P([html.Span(name, className="label"), share]), bar, *lines], className="index-gauge")

    target = dmc.NumberInput(
        id="index-target",
        value=now.target,
        min=1,
        allowDecimal=False,
        debounce=True,
        hideControls=True,
        size="xs",
        w=60,
        **aria(label="Target"),
    )
    return [
        gauge(
            "Coverage",
            now.indexed,
            f"{now.indexed:,} of {counted(now.pictures, 'picture')} · {now.confirmed:,} confirmed",
        ),
        gauge(
            "Granularity",
            now.within_target,
            f"Up to {now.largest_cell:,} pictures have the same terms, and {now.granularity.mean:,.0f} on average.",
            ["Your target is at most", target],
        ),
    ]


@callback(
    Input("index-undo", "n_clicks"),
    Input("index-redo", "n_clicks"),
    State("index-head", "data"),
    prevent_initial_call=True,
)
def move(undone: int | None, redone: int | None, seen: int) -> None:
    if undone or redone:
        address.refresh()  # if she is refused too, so that she sees why
        journal, back = index().journal, ctx.triggered_id == "index-undo"
        notices.show(f"Undone: {journal.undo(seen)}" if back else f"Redone: {journal.redo(seen)}")


@callback(Input("index-target", "value"), prevent_initial_call=True)
def set_target(target: int | str) -> None:
    if isinstance(target, int) and target != workflow.target_of(index()):
        workflow.set_target(index(), target)
        address.refresh()
