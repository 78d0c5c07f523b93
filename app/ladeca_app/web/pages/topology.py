"""How finely her words divide the collection, and where they need another."""

from dash import html
from dash.development.base_component import Component

from ladeca.semantics.extensions import extensions
from ladeca.semantics.topology import Cell, Topology, smallest_cover, topology
from ladeca.wording import counted
from ladeca_app.web import address
from ladeca_app.web.address import page_link
from ladeca_app.web.diagrams import granularity_plot
from ladeca_app.web.dialogs.refine import splitting_words
from ladeca_app.web.graphs import network_data
from ladeca_app.web.later import later, placeholder_progress
from ladeca_app.web.pages import page
from ladeca_app.web.parts import aria, button, message, tabs, thumbnail, widget
from ladeca_app.web.previews import preview, shown
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio

LISTED = 30
GLIMPSE = 5


@page("/topology", "Topology")
def layout(parameters: address.Parameters) -> Component:
    """`cell` is the id of a picture in the chosen cell, since cells have no names and change with the words."""
    if not len(studio().art):
        return message("The topology needs pictures", button("Add pictures", "plus", look="primary", href="#add"))
    if not studio().words:
        return message(
            "The topology needs words",
            "Here you will see which pictures your words tell apart, and where another word would help.",
            button("Let LadeCA propose words", look="primary", href="#split"),
        )
    as_network = parameters.get("view") == "network"
    views = {"Cells": "/topology", "Network of cells": page_link("/topology", view="network")}
    bar = [
        html.H1("Topology"),
        tabs(views, list(views)[as_network]),
        html.Span("A cell holds the pictures that have exactly the same words.", className="faint push"),
        button("Refine automatically", "branch", href="#refine"),
    ]
    body = _network() if as_network else _cells(parameters.get("cell", ""))
    return html.Div([html.Div(bar, className="bar"), body], id="topology", className="page")


def _topology() -> Topology:
    extensions(studio().words, progress=placeholder_progress())
    return topology(studio().words)


def _link(cell: Cell) -> str:
    return page_link("/topology", cell=cell.images[:1].ids[0])


@later("Linking the cells…")
def _network() -> Component:
    from ladeca.semantics.networks import cell_network  # NetworkX is slow to import

    space = _topology()
    drawn = network_data(cell_network(studio().words), lambda node: _link(Cell(space, int(node.removeprefix("cell:")))))
    return html.Div(widget("network", drawn), className="fill")


@later("Sorting the pictures by their words…", quick_while=lambda: studio().state)
def _cells(picture: str) -> Component:
    space = _topology()
    chosen = smallest_cover(studio().words, picture) if picture else Cell(space, 0)
    indices = sorted({*range(min(LISTED, len(space.sizes))), chosen.index})
    entries = [_entry(Cell(space, index), current=index == chosen.index) for index in indices]
    side = html.Aside(
        [_granularity(space), html.H3("The coarsest cells"), widget("shortlist", {"chosen": chosen.index}, entries)]
    )
    return html.Div([side, _chosen(chosen)], className="topology")


def _granularity(space: Topology) -> Component:
    granularity = space.granularity
    figure = html.H3(["Granularity ", html.Span(f"{granularity.mean:,.1f}", id="topology-granularity")])
    text = (
        "The size of the average picture's cell; at 1, every picture is told from every other. "
        f"Your words make {counted(granularity.cells, 'cell')}."
    )
    return html.Section([figure, html.P(text, className="faint"), granularity_plot(granularity, len(space.images))])


def _entry(cell: Cell, *, current: bool) -> Component:
    head = html.P([html.Span(cell.label, title=cell.label), html.Span(f"{cell.size:,}", className="count")])
    pictures = html.Div([thumbnail(ref) for ref in cell.images[:GLIMPSE].ids], className="glimpse")
    return html.A([head, pictures], href=_link(cell), **aria(current=str(current).lower()))


def _chosen(cell: Cell) -> Component:
    expression = cell.expression
    head = [
        html.Details([html.Summary("This cell as an expression"), expression], className="expression"),
        button("Name it", "word", look="quiet", href=address.dialog_link("combine", expression=expression)),
        button("Show in the collection", "grid", look="quiet", href=Query(word=expression).link()),
    ]
    children = [
        html.Div(head, className="cell-head"),
        preview(
            "topology-pictures",
            shown(f"{cell.label} · {counted(cell.size, 'picture')}", cell.images, word=expression),
        ),
        html.Div(splitting_words(cell.images[:1].ids[0]), className="splitting") if cell.size > 1 else None,
    ]
    return html.Section(children, className="cell")
