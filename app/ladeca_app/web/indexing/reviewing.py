"""The review queues: one question at a time, about a few pictures."""

from functools import partial
from typing import Any

from dash import Input, State, callback, dcc, html
from dash.development.base_component import Component

from ladeca.wording import counted, quoted
from ladeca_app.web import address, notices
from ladeca_app.web.dialogs import working
from ladeca_app.web.indexing.shared import head, index, link, pictures, save_marks, short
from ladeca_app.web.later import later
from ladeca_app.web.parts import button, message
from ladeca_indexes import borders, review

SHOWN_QUEUES = 40
EXPLANATIONS = {
    review.NEW: "These were added after the category was finished, and seem to belong to it.",
    review.BORDER: "These lie between two categories, so your answers here teach LadeCA most. Share out when you stop.",
    review.MISTAKE: "These have the term, but are unlike the other pictures with it. “No” takes it away.",
    review.OMISSION: "These lack the term, but are very like the pictures with it. “Yes” gives it to them.",
}
EMPTY = {
    "new": "Finished categories propose terms here for pictures that you add later.",
    "borders": "Every picture has been judged.",
    "slips": f"Nothing looks amiss. A term is checked if {review.LEAST_PICTURES} indexed pictures have it, "
    f"{review.LEAST_PICTURES} lack it, and it can be recognised from the pictures.",
}


def _queues(which: str, facet: str) -> list[review.Queue]:
    if which == "borders":
        return review.border_cases(index(), facet)
    return review.slips(index()) if which == "slips" else review.new_pictures(index())


def _name(queue: review.Queue) -> str:
    return f"{queue.kind} {queue.word or queue.terms[0].uri}"


@later("Weighing the pictures…")
def panel(which: str, facet: str, chosen: str) -> Component:
    queues, sharing = _queues(which, facet), _sharing(facet) if which == "borders" else None
    unchecked = review.unchecked(index()) if which == "slips" else ""
    if not queues:
        return message("Nothing to review", f"{EMPTY.get(which, EMPTY['new'])} {unchecked}", sharing)
    queue = next((queue for queue in queues if _name(queue) == chosen), queues[0])
    others = [
        button(
            f"{short(other.terms[0].label)} · "
            + (counted(len(other.images), other.kind) if which == "slips" else f"{len(other.images):,}"),
            look="pressed" if other is queue else "quiet",
            href=link(review=which, facet=facet, queue=_name(other)),
        )
        for other in queues[:SHOWN_QUEUES]
    ]
    controls = [
        dcc.Store(id="index-queue", data=_name(queue)),
        button("Save my answers", look="primary", key="l", title="L", id="index-answer"),
        button("Accept all, as the word’s guesses", id="index-accept") if queue.kind == review.NEW else None,
        sharing,
    ]
    question = f"Should these have {quoted(map(str, queue.terms))}?"
    rows = html.Div(others, className="row index-queues"), html.Div(controls, className="row")
    top = head(question, f"{EXPLANATIONS[queue.kind]} {unchecked}", *rows)
    return html.Div([top, pictures(queue.images, terms=[term.uri for term in queue.terms])], className="index-panel")


def _large() -> bool:
    """Then the questions come from a sample, and sharing out takes a while."""
    return len(index().art) > borders.MOST_WEIGHED


def _sharing(facet: str) -> Component:
    changing = int(borders.changes(borders.borders(index(), facet)).sum())
    label = "Share out anew" + f": changes {counted(changing, 'guess', 'guesses')}" * (not _large())
    idle = not (changing or _large())
    share = button(label, id="index-share", disabled=idle, title="What you have confirmed stays as it is.")
    return html.Div([dcc.Store(id="index-shared-facet", data=facet), share])


@callback(Input("index-answer", "n_clicks"), State("index-marks", "data"), prevent_initial_call=True)
def answer(clicks: int | None, sent: dict[str, Any] | None) -> None:
    if clicks:
        save_marks(sent)
        address.refresh()


@callback(
    Input("index-accept", "n_clicks"),
    State("index-queue", "data"),
    State("index-marks", "data"),
    prevent_initial_call=True,
)
def accept(clicks: int | None, queue: str, sent: dict[str, Any] | None) -> None:
    """What she has marked is saved first, so that a picture with a "no" is not among the guesses."""
    if clicks:
        save_marks(sent, needed=False)
        for found in review.new_pictures(index()):
            if _name(found) == queue:
                review.accept_guesses(index(), found)
        address.refresh()


@callback(
    Input("index-share", "n_clicks"),
    State("index-shared-facet", "data"),
    State("index-marks", "data", allow_optional=True),
    prevent_initial_call=True,
)
def share(clicks: int | None, facet: str, sent: dict[str, Any] | None) -> None:
    if clicks:
        save_marks(sent, needed=False)
        if _large():
            working.start("Sharing out", partial(borders.share_out, index(), facet), done=f"“{facet}” is shared out.")
        else:
            notices.show(f"Changed {counted(borders.share_out(index(), facet), 'guess', 'guesses')}.")
            address.refresh()
