"""What the panels of the Index page share."""

import hashlib
from collections.abc import Mapping
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from ladeca import Images, LadecaError
from ladeca_app.web.address import page_link
from ladeca_app.web.parts import aria, part, widget
from ladeca_app.web.studio import studio
from ladeca_indexes import Index, Term


def index() -> Index:
    return studio().art.companion(Index)


def link(**parameters: Any) -> str:
    return page_link("/index", **parameters)


def entry(text: Any, figure: Any = "", *, href: str | None = None, note: str = "", current: bool = False) -> Component:
    """A line in a list, with a count or a control at its end."""
    children = [html.Span([text, html.Small(note)]), html.Span(figure, className="count")]
    if href is None:
        return html.Div(children, className="index-entry")
    return html.A(children, href=href, className="index-entry", **aria(current=str(current).lower()))


def term_text(term: Term) -> Component:
    code = term.code or ("temporary" if term.thesaurus == "temporary" else "")
    return html.Span([html.Span(code, className="index-code", hidden=not code), term.label])


def short(label: str, width: int = 36) -> str:
    return label if len(label) <= width else f"{label[: width - 1].rstrip()}…"


def credits() -> Component:
    return html.P(" ".join(each.notice for each in index().thesauri.all()), className="index-notice")


def head(heading: Any, explanation: str, *rows: Component | None) -> Component:
    return html.Div([html.H2(heading), html.P(explanation, className="faint"), *rows], className="index-head")


def pictures(images: Images, *, question: str = "", confirmed: Mapping[str, str] | None = None) -> Component:
    """With a `question` they can be marked. Marks outlast a reload, but not a change to the index."""
    listing = studio().listings.offer(images, confirmed)
    key = hashlib.sha256(ascii((question, listing["token"], index().journal.head)).encode()).hexdigest()[:24]
    foot = html.Div([part("caption", "caption"), part("size")], className="foot")
    children = [part("pictures", "fill"), foot, *([dcc.Store(id="index-marks")] if question else [])]
    props = {"collection": studio().key, "listing": listing, "asks": bool(question), "question": key}
    return html.Div(widget("judging", props, children), className="index-panel", key=key)


def marked(sent: dict[str, Any] | None) -> list[list[str]]:
    """The ids marked yes, no and unsure."""
    marks = sent["marks"] if sent else {}
    return [[id_ for id_ in marks if marks[id_] == verdict] for verdict in ("yes", "no", "unsure")]


def save_marks(uris: list[str], sent: dict[str, Any] | None, *, needed: bool = True) -> None:
    """Her marks become verdicts on those terms. Any other step would lose them, so it saves them first."""
    if any(answers := marked(sent)):
        index().judge([index().thesauri.term(uri) for uri in uris], *answers)
    elif needed:
        raise LadecaError("Mark some pictures first: click once for yes, and twice for no.")
