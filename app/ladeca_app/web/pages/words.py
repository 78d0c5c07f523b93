"""Her vocabulary, as cards."""

from dash import ALL, Input, callback, ctx, html
from dash.development.base_component import Component

from ladeca import LadecaError, Word
from ladeca.wording import counted
from ladeca_app.web import address
from ladeca_app.web.address import dialog_link, workshop_link
from ladeca_app.web.pages import page
from ladeca_app.web.parts import button, icon_button, message, name_in, named_id, thumbnail
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio


@page("/words", "Words")
def layout(_parameters: address.Parameters) -> Component:
    words = studio().words
    names = sorted(words, key=str.casefold)
    bar = [
        html.H1("Words"),
        html.Span(counted(len(names), "word"), className="count"),
        button("New word", "plus", look="primary push", key="w", title="W", href="#new-word"),
    ]
    cards = html.Div([_card(name) for name in names], className="cards") if names else _beginning()
    body = html.Div([cards, _deleted(words.deleted())], className="scrolls")
    return html.Div([html.Div(bar, className="bar"), body], id="words", className="page")


def _card(name: str) -> Component:
    words = studio().words
    word = words[name]
    try:
        count = counted(words.count(name), "picture")
        face = word.representative or next(iter(words.members(name)[:1].ids), None)
    except LadecaError as error:  # one word in trouble must not hide the others
        count, face = str(error), None
    tools = [
        html.A(count, href=Query(word=name).link(), className="count", title="Show them in the collection"),
        icon_button("Start a new word from this one", "branch", href=dialog_link("new-word", start=name)),
        icon_button("Rename, describe or delete", "edit", href=dialog_link("edit-word", word=name)),
    ]
    front = [html.Div(face and thumbnail(face), className="card-picture"), html.H2(name), html.P(word.description)]
    return html.Article(
        [
            html.A(front, href=workshop_link(name) if isinstance(word, Word) else Query(word=name).link()),
            html.Div(tools, className="card-tools"),
        ],
        className="card",
    )


def _beginning() -> Component:
    return message(
        "You have no words yet",
        "A word is an idea about pictures: a subject, a manner, a kind of composition. You teach it by example.",
        "Pick two or three pictures in the collection that show your idea, and choose “Form a word”.",
        button("To the collection", href="/"),
    )


def _deleted(names: list[str]) -> Component | None:
    if not names:
        return None
    restore = [button(name, "undo", id=named_id("words-restore", name), title="Restore this word") for name in names]
    heading = [html.H3("Deleted words"), html.P("Choose one to restore it, with its history.", className="faint")]
    return html.Section([*heading, html.Div(restore, className="row")], className="deleted")


@callback(Input({"kind": "words-restore", "name": ALL}, "n_clicks"), prevent_initial_call=True)
def restore(_clicks: list[int | None]) -> None:
    if ctx.triggered_id and ctx.triggered[0]["value"]:
        studio().words.restore(name_in(ctx.triggered_id))
        address.refresh()
