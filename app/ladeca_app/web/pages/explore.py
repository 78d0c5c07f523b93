"""The explorer: a collection read through its vocabulary. All of it is drawn by the scripts in explorer/."""

import time
from typing import Any

from dash import Input, Output, callback, html, no_update
from dash.development.base_component import Component

from ladeca.progress import Progress
from ladeca.semantics.clustering import accept, propose
from ladeca.semantics.extensions import extensions
from ladeca_app.web import address
from ladeca_app.web.dialogs import working
from ladeca_app.web.explorer.routes import vocabulary
from ladeca_app.web.later import later, placeholder_progress
from ladeca_app.web.pages import page
from ladeca_app.web.parts import button, message, widget
from ladeca_app.web.studio import studio

PATIENCE_SECONDS = 1.5


@page("/explore", "Explore")
def layout(_parameters: address.Parameters) -> Component:
    art, words = studio().art, studio().words
    if not len(art):
        return message("There is nothing to explore yet", button("Add pictures", "plus", look="primary", href="#add"))
    if not len(words):
        return _beginning()
    deadline = time.monotonic() + PATIENCE_SECONDS

    def watch(_stage: str, done: int, total: int) -> None:
        if done < total and time.monotonic() > deadline:
            raise TimeoutError

    try:
        extensions(words, progress=watch)
    except TimeoutError:  # the words that are scored by now stay so
        return _once_scored()
    return _explorer()


@later("Applying your words to the pictures…")
def _once_scored() -> Component:
    extensions(studio().words, progress=placeholder_progress())
    return _explorer()


def _explorer() -> Component:
    # The revision tells the script when what it has fetched is out of date.
    revision = hash((studio().art.revision, studio().words.state))
    return widget("explorer", {"vocabulary": vocabulary(), "revision": str(revision)}, id="explorer")


def _beginning() -> Component:
    choices = [
        button("Propose a first vocabulary", "word", look="primary", id="explore-propose"),
        button("Form a word of my own", href="/"),
    ]
    return message(
        "Read this collection as a map of ideas",
        "LadeCA sorts the pictures into groups of like subject and manner, and forms a word for each.",
        "They are a beginning: rename, correct, split or remove any of them.",
        html.Div(choices, id="explore-beginning", className="row"),
    )


@callback(Input("explore-propose", "n_clicks"), prevent_initial_call=True)
def propose_vocabulary(clicks: int | None) -> None:
    words = studio().words

    def work(progress: Progress) -> None:
        accept(words, propose(words, progress=progress), progress)
        extensions(words, progress=progress)

    if clicks:
        working.start("A first vocabulary", work, done="The first vocabulary is ready.")


@callback(Output("explore-beginning", "title"), Input("status-shown", "data"), prevent_initial_call=True)
def show_first_words(_status: str) -> Any:
    """She may have closed the dialog that waits for them."""
    if len(studio().words) and not studio().activity.status.stage:
        address.refresh()
    return no_update
