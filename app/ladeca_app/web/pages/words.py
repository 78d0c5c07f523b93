"""Her vocabulary, as cards."""

from dash import ALL, Input, callback, ctx, html
from dash.development.base_component import Component

from ladeca import LadecaError, Word
from ladeca.semantics.networks import representative
from ladeca.wording import counted
from ladeca_app.web import address
from ladeca_app.web.address import dialog_link, workshop_link
from ladeca_app.web.later import later, placeholder_progress
from ladeca_app.web.pages import page
from ladeca_app.web.parts import button, icon_button, menu, message, name_in, named_id, thumbnail
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio
from ladeca_app.web.word_menu import word_menu

WAYS = {
    "Let LadeCA propose words…": "#split",
    "From a catalogue field…": "#from-field",
    "Combine words…": "#combine",
    "Crossfade between two words…": "#crossfade",
}
FILES = {"Export words…": "#export-words", "Import words…": "#import-words"}


@page("/words", "Words")
def layout(_parameters: address.Parameters) -> Component:
    words = studio().words
    bar = [
        html.H1("Words"),
        html.Span(counted(len(words), "word"), className="count fill"),
        menu("Vocabulary file", FILES, look="quiet"),
        menu("More ways to form words", WAYS),
        button("New word", "plus", look="primary", key="w", title="W", href="#new-word"),
    ]
    body = html.Div([_cards() if words else _beginning(), _deleted(words.deleted())], className="scrolls")
    return html.Div([html.Div(bar, className="bar"), body], id="words", className="page")


@later("Counting each word's pictures…", quick_while=lambda: studio().art.revision)
def _cards() -> Component:
    names, progress = sorted(studio().words, key=str.casefold), placeholder_progress()
    cards: list[Component] = []
    for name in names:
        progress("Counting", len(cards), len(names))
        cards.append(_card(name))
    return html.Div(cards, className="cards")


def _card(name: str) -> Component:
    words = studio().words
    word = words[name]
    try:
        count = counted(words.count(name), "picture")
        face = representative(words, name)
    except LadecaError as error:  # one word in trouble must not hide the others
        count, face = str(error), ""
    tools = [
        html.A(count, href=Query(word=name).link(), className="count", title="Show them in the collection"),
        icon_button("Rename, describe or delete", "edit", href=dialog_link("edit-word", word=name)),
        word_menu(name, simple=isinstance(word, Word)),
    ]
    about = word.description if isinstance(word, Word) else f"= {word.expression}\n{word.description}"
    front = [html.Div(face and thumbnail(face), className="card-picture"), html.H2(name), html.P(about)]
    return html.Article(
        [
            html.A(front, href=workshop_link(name)),
            html.Div(tools, className="card-tools"),
        ],
        className="card",
    )


def _beginning() -> Component:
    return message(
        "You have no words yet",
        "A word is an idea about pictures: a subject, a manner, a kind of composition. You teach it by example.",
        "Pick two or three pictures in the collection that show your idea, and choose “Form a word”.",
        html.Div(
            [button("To the collection", href="/"), button("Let LadeCA propose words", look="primary", href="#split")],
            className="row",
        ),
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
