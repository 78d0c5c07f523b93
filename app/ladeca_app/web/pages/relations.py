"""How her words stand to each other, pair by pair."""

from collections import Counter
from typing import Any, NamedTuple

from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.semantics.extensions import extensions
from ladeca.semantics.fields import field_relations
from ladeca.semantics.relations import CONFUSABLE, DISAGREEMENT, HARDLY, MOSTLY, Relation, disagreeing, relations
from ladeca.semantics.statements import statements
from ladeca.wording import counted
from ladeca_app.web import address
from ladeca_app.web.diagrams import euler
from ladeca_app.web.dialogs.relation import KINDS, disagreement, figures, kind_of
from ladeca_app.web.later import later, placeholder_progress
from ladeca_app.web.pages import page
from ladeca_app.web.parts import aria, button, icon_button, message, tabs, word_choice
from ladeca_app.web.studio import studio

ROWS = 30
VIEWS = {
    "": ("Between words", "None of your words is related to another in this collection."),
    "disagree": ("Where the measures disagree", "The pictures here bear out what the words say of each other."),
    "stated": ("Stated by you", "Open any pair to say how you see it, whatever the pictures say."),
    "fields": ("Between semantic fields", "No two fields are related. You can see and edit the fields under Explore."),
}
TOLERANCES = {
    "Strict": "It holds for every picture.",
    "Partial": f"It holds for at least {MOSTLY:.0%} of a word's pictures. Siblings and opposites may share up to "
    f"{HARDLY:.0%}. Words overlap if they share more than {CONFUSABLE:.0%}.",
    "By members": "The share of one word's pictures in this collection that are the other's too.",
    "By prototypes": "How well the other word recognises the first one's examples, in any collection. "
    f"The two measures disagree if they are {100 * DISAGREEMENT:.0f} points apart.",
}


class Choice(NamedTuple):
    view: str
    word: str
    kind: str
    page: int

    def link(self, **changes: Any) -> str:
        wanted = self._asdict() | {"page": 0} | changes
        return address.page_link("/relations", **{name: str(value) for name, value in wanted.items() if value})


@page("/relations", "Relations")
def layout(parameters: address.Parameters) -> Component:
    words = studio().words
    if len(words) < 2:
        propose = button("Let LadeCA propose words", look="primary", href="#split")
        return message("Relations need two words", "Here you will see which of your words overlap, and how.", propose)
    view, word, kind = (parameters.get(name, "") for name in ("view", "word", "kind"))
    view = view if view in VIEWS else ""
    word = word if word in words and view != "fields" else ""
    choice = Choice(view, word, kind, max(parameters.get("page", 0, type=int), 0))
    only = word_choice(
        "relations-word",
        words,
        word or None,
        placeholder="Of all words",
        clearable=True,
        disabled=view == "fields",
        **aria(label="Of the word"),
    )
    bar = [
        dcc.Store(id="relations-shown", data=choice),
        html.H1("Relations"),
        tabs({title: choice.link(view=name, kind="") for name, (title, _) in VIEWS.items()}, VIEWS[view][0]),
        html.Div(only, className="search push"),
        button("Relate two words", "compare", href=address.dialog_link("relation", first=word)),
    ]
    return html.Div([html.Div(bar, className="bar"), _body(*choice)], id="relations", className="page")


def _found(view: str) -> list[Relation]:
    words = studio().words
    extensions(words, progress=placeholder_progress())
    if view == "fields":
        return field_relations(words)
    key = ("relations", words.state, *statements(words))
    found = words.art.snapshot().remember(key, lambda: relations(words))
    return disagreeing(found) if view == "disagree" else [r for r in found if r.stated or view != "stated"]


@later("Relating the words…", quick_while=lambda: studio().state)
def _body(*chosen: Any) -> Component:
    choice = Choice(*chosen)
    found = [r for r in _found(choice.view) if choice.word in ("", r.first, r.second)]
    counts = Counter(relation.kind for relation in found)
    kinds = {"": ("All", len(found))} | {kind: (KINDS[kind].plural, counts[kind]) for kind in KINDS if counts[kind]}
    links = [
        html.A(
            [label, html.Span(f"{count:,}", className="count")],
            href=choice.link(kind=kind),
            **aria(current=str(kind == choice.kind).lower()),
        )
        for kind, (label, count) in kinds.items()
    ]
    terms = [part for term, text in TOLERANCES.items() for part in (html.Dt(term), html.Dd(text))]
    side = html.Aside([html.Nav(links, className="kinds"), html.Dl(terms)])
    pairs = _pairs([relation for relation in found if choice.kind in ("", relation.kind)], choice)
    return html.Div([side, pairs], className="relations")


def _pairs(found: list[Relation], choice: Choice) -> Component:
    if not found:
        return message("Nothing to show", "Try without the word." if choice.word else VIEWS[choice.view][1])
    last = (len(found) - 1) // ROWS
    number = min(choice.page, last)
    rows = [_row(relation, choice.view) for relation in found[number * ROWS : (number + 1) * ROWS]]
    turn = [
        icon_button("Previous page", "previous", href=choice.link(page=max(number - 1, 0))),
        html.Span(f"Page {number + 1} of {last + 1}: {counted(len(found), 'pair')}", className="count"),
        icon_button("Next page", "next", href=choice.link(page=min(number + 1, last))),
    ]
    # With a new key for each list, it starts at its top.
    return html.Div(
        [*rows, html.Div(turn, className="row turn", hidden=not last)],
        className="scrolls",
        key=choice.link(page=number),
    )


def _row(relation: Relation, view: str) -> Component:
    text = [html.Small(kind_of(relation), className="faint"), html.P(relation.sentence, className="sentence")]
    if view == "disagree":
        text.append(html.P(disagreement(relation), className="remark"))
    if relation.stated:
        text.append(html.P(relation.stated.sentence, className="remark"))
    children = [euler(relation), html.Div(text), figures(relation)]
    if view == "fields":
        return html.Div(children, className="relation")
    link = address.dialog_link("relation", first=relation.first, second=relation.second)
    return html.A(children, href=link, className="relation")


@callback(Input("relations-word", "value"), State("relations-shown", "data"), prevent_initial_call=True)
def choose_word(word: str | None, shown: list[Any]) -> None:
    choice = Choice(*shown)
    if (word or "") != choice.word:
        address.go(choice.link(word=word, kind=""))
