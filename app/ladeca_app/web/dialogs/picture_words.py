"""What her words and her index say of a picture, and of two pictures side by side."""

from typing import Any

from dash import Input, Output, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.semantics.pictures import PictureRelation, relate_pictures
from ladeca.semantics.topology import smallest_cover
from ladeca.wording import counted, quoted
from ladeca_app.web.address import page_link, workshop_link
from ladeca_app.web.indexing.shared import index, link, term_text
from ladeca_app.web.later import later
from ladeca_app.web.parts import aria, word_choice
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import WAYS
from ladeca_indexes.state import WORD


@later("Applying your words…", quick_while=lambda: studio().state)
def words_of(picture_id: str) -> Component | None:
    """Its words, and its smallest cover."""
    if not studio().words:
        return None
    cover = smallest_cover(studio().words, picture_id)
    chips = [html.A(html.Span(name), href=workshop_link(name), className="chip") for name in cover.words]
    told = (
        f"Your words cannot tell it from {counted(cover.size - 1, 'other picture')}."
        if cover.size > 1
        else "Your words tell it from every other picture."
    )
    children = [
        html.Div(
            [html.Span("Its words" if chips else "It has none of your words.", className="faint"), *chips],
            className="row",
        ),
        html.P(
            [told, " ", html.A("Its smallest cover", href=page_link("/topology", cell=picture_id))], className="faint"
        ),
        html.Details([html.Summary("As an expression"), cover.expression], className="expression"),
    ]
    return html.Section(children, className="picture-words")


def terms_of(picture_id: str) -> Component | None:
    if not index().journal.head:
        return None
    terms = [
        html.A(
            [term_text(found.term), html.Span(" (a guess)", className="faint") if found.source == WORD else None],
            href=link(view="terms", term=found.term.uri),
        )
        for found in index().assignments(picture_id)
    ]
    return html.Section(terms, className="picture-terms", **aria(label="Its terms")) if terms else None


@later("Applying your words…")
def between(first: str, second: str) -> Component | None:
    """How two pictures are related, in the three ways."""
    words = studio().words
    if not words:
        return None
    relation = relate_pictures(words, first, second)
    task = word_choice(
        "between-word",
        words.simple_names(),
        placeholder="All their words",
        label="Judged as for the word",
        clearable=True,
        size="xs",
    )
    children = [
        dcc.Store(id="between-shown", data=[first, second]),
        _measure("words", relation.by_words, _shared(relation)),
        html.Div(_fitted(relation), id="between-fitted", className="later"),
        task,
    ]
    return html.Section(children, className="between", **aria(label="How they are related"))


def _shared(relation: PictureRelation) -> str:
    kinds = {"Both": relation.shared, "Left only": relation.only_first, "Right only": relation.only_second}
    return " ".join(f"{who}: {quoted(names)}." for who, names in kinds.items() if names) or "Neither has any word."


def _measure(way: str, value: float | None, detail: str = "") -> Component:
    label, meaning = WAYS[way]
    figure = "–" if value is None else f"{value:+.2f}".replace("-", "−") if way == "weights" else f"{value:.0%}"
    head = html.P([html.Span(figure, className="figure"), f" by {label}"], className="label")
    return html.Div([head, html.Small(detail or meaning, className="faint")], title=meaning)


def _fitted(relation: PictureRelation) -> list[Component]:
    return [_measure("prototypes", relation.by_prototypes), _measure("weights", relation.by_weights)]


@callback(
    Output("between-fitted", "children"),
    Input("between-word", "value"),
    State("between-shown", "data"),
    prevent_initial_call=True,
)
def choose_task(word: str | None, pair: list[Any]) -> list[Component]:
    return _fitted(relate_pictures(studio().words, pair[0], pair[1], word or ""))
