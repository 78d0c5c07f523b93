"""Words that would split coarse cells: offered one by one, or formed automatically."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.semantics import clustering
from ladeca.semantics.clustering import Proposal
from ladeca.semantics.topology import smallest_cover
from ladeca.words.names import checked_name
from ladeca_app.web import address, notices
from ladeca_app.web.dialogs import working
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.later import later
from ladeca_app.web.parts import aria, button, text_field, thumbnail
from ladeca_app.web.studio import studio

TYPICAL = 4
MOST_STEPS = 100


def _proposals(picture_id: str) -> list[Proposal]:
    words = studio().words
    cell = smallest_cover(words, picture_id)
    key = ("splitting words", words.state, cell.index)
    return words.art.snapshot().remember(key, lambda: clustering.propose(words, cell.images))


@later("Looking for words that would split this cell…")
def splitting_words(picture_id: str) -> list[Component]:
    """For the cell of that picture."""
    offers = [_offer(index, proposal) for index, proposal in enumerate(_proposals(picture_id))]
    return [
        dcc.Store(id="refine-cell", data=picture_id),
        html.H3("Words that would split it"),
        html.Div(offers, className="offers"),
    ]


def _offer(index: int, proposal: Proposal) -> Component:
    name = text_field(
        {"kind": "refine-name", "index": index},
        proposal.name,
        size="xs",
        flex=1,
        **aria(label=f"Name of proposal {index + 1}"),
    )
    controls = [
        name,
        html.Span(f"{'≈ ' * proposal.estimated}{proposal.size:,}", className="count", title=proposal.size_text),
        button("Accept", id={"kind": "refine-accept", "index": index}),
    ]
    pictures = html.Div([thumbnail(ref) for ref in proposal.images[:TYPICAL].ids], className="glimpse")
    return html.Div([pictures, html.Div(controls, className="row")])


@callback(
    Input({"kind": "refine-accept", "index": ALL}, "n_clicks"),
    State({"kind": "refine-name", "index": ALL}, "value"),
    State("refine-cell", "data"),
    running=[(Output({"kind": "refine-accept", "index": ALL}, "disabled"), True, False)],
    prevent_initial_call=True,
)
def accept(clicks: list[int | None], names: list[str], picture_id: str) -> None:
    if any(clicks):
        index = ctx.triggered_id["index"]
        proposal = replace(_proposals(picture_id)[index], name=checked_name(names[index]))
        (name,) = clustering.accept(studio().words, [proposal])
        notices.show(f"“{name}” is now one of your words.")
        address.refresh()


@dialog("refine")
def refine_dialog(_parameters: address.Parameters) -> Component:
    whole: dict[str, Any] = {"min": 1, "allowDecimal": False, "flex": 1}
    limits = [
        dmc.NumberInput(id="refine-steps", label="Cells to split, at most", value=3, max=MOST_STEPS, **whole),
        dmc.NumberInput(id="refine-largest", label="Leave cells of up to", value=10, suffix=" pictures", **whole),
    ]
    body = [
        html.P(
            "LadeCA splits the coarsest cell with new words, then the coarsest that is left, and so on. "
            "You can rename, correct or delete the new words like any other."
        ),
        html.Div(limits, className="row fields"),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Refine", look="primary", id="refine-start")]
    return frame("Refine the vocabulary", body, actions=actions)


@callback(
    Input("refine-start", "n_clicks"),
    State("refine-steps", "value"),
    State("refine-largest", "value"),
    prevent_initial_call=True,
)
def start(clicks: int | None, steps: Any, largest: Any) -> None:
    if not clicks:
        return
    if not (isinstance(steps, int) and isinstance(largest, int)):
        raise LadecaError("Fill in both numbers.")
    words = studio().words
    working.start(
        "Refining the vocabulary",
        lambda progress: clustering.refine(words, largest=largest, steps=steps, progress=progress),
        done="The vocabulary is refined.",
    )
