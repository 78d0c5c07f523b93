"""What the panels of the Index page share."""

from collections.abc import Mapping, Sequence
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


def pictures(
    images: Images, *, terms: Sequence[str] = (), initial: bool = False, confirmed: Mapping[str, str] | None = None
) -> Component:
    """They can be marked if she is asked whether they have some `terms`, or whether they are an `initial` set.

    Marks outlast a reload, but not a change to the index. So those on terms are kept, and saved, all together.
    """
    listing = studio().listings.offer(images, confirmed)
    asks = initial or bool(terms)
    sheet = f"{index().journal.head}/{listing['token'] if initial else 'terms'}"
    foot = html.Div([part("caption", "caption"), part("unsaved", "unsaved"), part("size")], className="foot")
    children = [part("pictures", "fill"), foot, *([dcc.Store(id="index-marks")] if asks else [])]
    props = {"collection": studio().key, "listing": listing, "asks": asks, "sheet": sheet, "terms": terms}
    key = f"{sheet}/{listing['token']}/{terms}"
    return html.Div(widget("judging", props, children), className="index-panel", key=key)


def marked(sent: dict[str, Any] | None, terms: Sequence[str] = ()) -> list[list[str]]:
    """The ids marked yes, no and unsure, for those terms or for the initial set."""
    marks = {id_: verdict for asked, id_, verdict in (sent["marks"] if sent else ()) if asked == list(terms)}
    # A mark on a picture that has since been removed cannot be seen, and must not hold up the others.
    here = [id_ for id_ in marks if len(studio().art.snapshot().present([id_]))]
    return [[id_ for id_ in here if marks[id_] == verdict] for verdict in ("yes", "no", "unsure")]


def save_marks(sent: dict[str, Any] | None, *, needed: bool = True) -> None:
    """Her marks in every list become verdicts. Any other step would lose them, so it saves them first."""
    questions = dict.fromkeys(tuple(asked) for asked, *_ in (sent["marks"] if sent else ()))
    answered = {uris: answers for uris in questions if any(answers := marked(sent, uris))}
    if needed and not answered:
        raise LadecaError("Mark some pictures first: click once for yes, and twice for no.")
    for uris, answers in answered.items():
        index().judge([index().thesauri.term(uri) for uri in uris], *answers)
