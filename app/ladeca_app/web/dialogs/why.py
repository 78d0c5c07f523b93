"""Why a picture belongs to a word, or does not."""

import io
from typing import Any

import PIL.Image
from dash import html
from dash.development.base_component import Component

from ladeca import Explanation
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.dialogs.frame import dialog, frame, step_buttons
from ladeca_app.web.parts import button, data, icon, viewer, widget
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import byline, heading

SHOWN_MATCHES = 8
SHOWN_CONTRIBUTIONS = 9


@dialog("why")
def why_dialog(parameters: Parameters) -> Component:
    art, name = studio().art, parameters.get("word", "")
    why = studio().words.simple(name).explain(art, parameters.get("id", ""))
    matchers = [function for function, matches in why.matches.items() if matches]
    matcher = next((function for function in matchers if function == parameters.get("by")), next(iter(matchers), ""))
    matches = sorted(why.matches.get(matcher, []), key=lambda match: -match.quality)[:SHOWN_MATCHES]

    figures = [_figure("This picture", why.image, [match.picture._asdict() for match in matches])]
    if why.prototype == why.image.id:
        figures = [_figure("One of the word's own examples", why.image, [])]
        matchers = []
    elif why.prototype:
        figures.append(_figure("Your nearest example", why.prototype, [match.prototype._asdict() for match in matches]))
    tabs = [
        button(
            heading(function),
            look="pressed" if function == matcher else "quiet",
            href=dialog_link("why", id=parameters["id"], word=name, by=function),
            **data(replace=""),
        )
        for function in matchers
    ]
    matching = html.Div(
        [html.Span("Matched parts", className="faint"), *tabs], className="row matchers", hidden=not tabs
    )
    pictures = html.Div([html.Div(figures, className="pair"), matching], className="why-pictures")
    verdict = html.H3([icon("yes" if why.belongs else "no"), "It belongs" if why.belongs else "It does not belong"])
    side = html.Aside([verdict, html.P(why.summary), *_bars(why)], className="why")
    body = html.Div([pictures, side], className="detail")
    return frame(f"Why? · {name}", body, tools=step_buttons(), width=None)


def _figure(role: str, ref: Any, shapes: list[dict[str, Any]]) -> Component:
    art = studio().art
    if isinstance(ref, str) and not len(art.snapshot().present([ref])):  # removed, or an imported word's example
        width, height = PIL.Image.open(io.BytesIO(art.thumbnail(ref))).size
        picture = widget("viewer", {"id": ref, "title": role, "aspect": width / height, "shapes": shapes})
        caption = [html.Span(role, className="label"), html.Span("Not in this collection")]
        return html.Figure([picture, html.Figcaption(caption)], className="half")
    image = art.image(ref)
    caption = [html.Span(role, className="label"), html.Span(image.title), html.Span(byline(image), className="faint")]
    return html.Figure([viewer(image, shapes=shapes), html.Figcaption(caption)], className="half")


def _bars(why: Explanation) -> list[Component]:
    """The largest contributions, then the others and the baseline, so that the bars add up to the verdict."""
    shown, rest = why.contributions[:SHOWN_CONTRIBUTIONS], why.contributions[SHOWN_CONTRIBUTIONS:]
    rows = [(heading(each.label), each.description, each.amount) for each in shown]
    if rest:
        rows.append((f"{len(rest)} smaller reasons", "Taken together.", sum(each.amount for each in rest)))
    rows.append(("Starting point", "Where every picture stands before it is compared.", why.baseline))
    longest = max(abs(amount) for _, _, amount in rows) or 1
    bars = [
        html.Li(
            [
                html.Span(label),
                html.Span(
                    html.Span(
                        className="for" if amount >= 0 else "against",
                        style={"width": f"{abs(amount) / longest / 2:.1%}"},
                    ),
                    className="scale",
                ),
                html.Span(f"{amount:+.2f}".replace("-", "−"), className="figure"),
                html.Small(description),
            ]
        )
        for label, description, amount in rows
    ]
    axis = html.Div([html.Span("against"), html.Span("for")], className="axis")
    return [axis, html.Ul(bars, className="bars")]
