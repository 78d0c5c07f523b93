"""Two words together: their relation, their pictures, and what she says of them."""

from typing import Any, NamedTuple

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.semantics.relations import DISAGREEMENT, Relation, relate
from ladeca.semantics.statements import PHRASES, retract, state, statements
from ladeca.wording import percent
from ladeca.words.expressions import Name, written
from ladeca_app.web import address, forms, notices
from ladeca_app.web.diagrams import euler
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import aria, button, text_field, word_choice
from ladeca_app.web.previews import bench, preview, shown
from ladeca_app.web.studio import studio


class Kind(NamedTuple):
    plural: str
    term: str


KINDS = {
    "synonym": Kind("The same (synonyms)", "synonymy"),
    "hyponym": Kind("Kinds (hyponyms)", "hyponymy"),
    "hypernym": Kind("Wider words (hypernyms)", "hyponymy"),
    "co-hyponym": Kind("Siblings (co-hyponyms)", "co-hyponymy"),
    "antonym": Kind("Opposites (antonyms)", "antonymy"),
    "overlap": Kind("Overlapping", ""),
    "unrelated": Kind("Apart in this collection", ""),
}


def kind_of(relation: Relation) -> str:
    plural, term = KINDS[relation.kind]
    return f"{'Strict' if relation.strict else 'Partial'} {term}" if term else plural


def disagreement(relation: Relation) -> str:
    if relation.disagreement > 0:
        return "In this collection they go together more than their examples would suggest."
    return "Their examples are more alike than their members in this collection would suggest."


def figures(relation: Relation) -> Component:
    """R^S and R^W in both directions, each line in the colour of its word's disc."""
    names = relation.first, relation.second
    cells = [
        html.Span(),
        *(html.Small([f"by {by} R", html.Sup(sign)]) for by, sign in (("members", "S"), ("prototypes", "W"))),
    ]
    for side in (0, 1):
        direction = f"{names[side]} → {names[1 - side]}"
        by_word = percent(relation.word_based[side]) if relation.word_based else "–"
        cells += [
            html.Span(direction, className=f"side-{side}", title=direction),
            html.Span(percent(relation.set_based[side])),
            html.Span(by_word),
        ]
    return html.Div(cells, className="measures")


@dialog("relation")
def relation_dialog(parameters: address.Parameters) -> Component:
    words, first, second = studio().words, parameters.get("first"), parameters.get("second")
    controls: list[Any] = [
        dcc.Store(id="relation-shown", data=[first, second]),
        html.Div(
            [
                word_choice("relation-first", words, first, **aria(label="First word")),
                word_choice("relation-second", words, second, **aria(label="Second word")),
            ],
            className="two-words",
        ),
    ]
    if not (first and second) or first == second:
        return frame("Relate two words", controls)
    relation = relate(words, first, second)
    controls += [
        euler(relation),
        html.Div([html.Small(kind_of(relation), className="faint"), html.P(relation.sentence, className="sentence")]),
        figures(relation),
        html.P(disagreement(relation), className="remark", hidden=abs(relation.disagreement) < DISAGREEMENT),
        _statement(relation),
    ]
    a, b = (written(Name(name)) for name in (first, second))
    parts = {f"Only “{first}”": f"{a} & ~{b}", "Both": f"{a} & {b}", f"Only “{second}”": f"{b} & ~{a}"}
    previews = [
        preview(f"relation-part-{index}", shown(f"{title} · {len(members):,}", members, word=parts[title]), size=104)
        for index, (title, members) in enumerate(zip(parts, map(words.evaluate, parts.values()), strict=True))
    ]
    return frame(f"“{first}” and “{second}”", bench(controls, *previews), width=None)


def _stated(first: str, second: str) -> forms.Entries:
    between = (s.sentence for s in statements(studio().words) if {s.first, s.second} == {first, second})
    return {"statement": next(between, "")}


def _statement(relation: Relation) -> Component:
    stated = relation.stated
    kind = stated and ("hypernym" if stated.kind == "hyponym" and stated.first != relation.first else stated.kind)
    choice = dmc.Select(
        id="relation-kind",
        label="What do you say?",
        placeholder="Choose a relation",
        data=[
            {"value": name, "label": f"“{relation.first}” {phrase} “{relation.second}”"}
            for name, phrase in PHRASES.items()
        ],
        value=kind,
    )
    note = text_field(
        "relation-note", stated.note if stated else "", placeholder="A note (optional)", **aria(label="Note")
    )
    actions = [
        button("State it", look="primary", id="relation-state"),
        button("Take it back", look="quiet", id="relation-retract", hidden=not stated),
    ]
    before = dcc.Store(id="relation-before", data={"statement": stated.sentence if stated else ""})
    trouble = html.P(id="relation-trouble", className="trouble", role="alert")
    return html.Div([before, choice, note, trouble, html.Div(actions, className="row")], className="stack statement")


@callback(
    Input("relation-first", "value"),
    Input("relation-second", "value"),
    State("relation-shown", "data"),
    prevent_initial_call=True,
)
def choose(first: str | None, second: str | None, pair: list[str | None]) -> None:
    if first and second and [first, second] != pair:
        address.go(address.dialog_link("relation", first=first, second=second), replace=True)


@callback(
    Output("relation-trouble", "children"),
    Input("relation-state", "n_clicks"),
    Input("relation-retract", "n_clicks"),
    State("relation-kind", "value"),
    State("relation-note", "value"),
    State("relation-shown", "data"),
    State("relation-before", "data"),
    prevent_initial_call=True,
)
def say(*values: Any) -> str | None:
    *presses, kind, note, (first, second), before = values
    if not any(presses):
        return None
    retracted = ctx.triggered_id == "relation-retract"
    if not (retracted or kind):
        return "Choose the relation that you want to state."
    try:
        with studio().art.database.transaction():
            forms.check_seen("relation-before", before, _stated(first, second))
            if retracted:
                retract(studio().words, first, second)
            else:
                state(studio().words, first, kind, second, note)
    except LadecaError as error:
        return str(error)
    notices.show("Your statement is taken back." if retracted else "Your statement is kept.")
    address.go("#", replace=True)
    address.refresh()
    return None
