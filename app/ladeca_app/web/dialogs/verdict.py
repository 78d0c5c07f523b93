"""Why a classifier puts a picture in a class."""

from functools import partial
from itertools import islice

from dash import html
from dash.development.base_component import Component

from ladeca.classifiers.classifier import Verdict
from ladeca.wording import percent
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.dialogs.classifier import plot
from ladeca_app.web.dialogs.frame import dialog, frame, step_buttons
from ladeca_app.web.overlays import overlay_of
from ladeca_app.web.parts import button, data, thumbnail, viewer
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import byline

SHOWN_CLASSES = 4
PLAIN = "plain"


@dialog("verdict")
def verdict_dialog(parameters: Parameters) -> Component:
    name, expert = parameters.get("classifier", ""), parameters.get("expert")
    verdict = studio().classifiers[name].explain(studio().art, parameters.get("id", ""))
    image, highlights = verdict.image, {highlight.label: highlight for highlight in verdict.reasons.highlights}
    # Boxes hide nothing, so they are drawn unasked.
    show = parameters.get("show", next((label for label, h in highlights.items() if h.mask is None), PLAIN))
    link = partial(dialog_link, "verdict", id=image.id, classifier=name, show=parameters.get("show"), expert=expert)
    tabs = [
        _tab("The picture", show not in highlights, link(show=PLAIN)),
        *(_tab(label[:1].upper() + label[1:], label == show, link(show=label)) for label in highlights),
    ]
    pointing = html.Div([html.Span("Show", className="faint"), *tabs], className="row matchers", hidden=not highlights)
    overlay = overlay_of(image, highlights[show]) if show in highlights else None
    pictures = html.Div([viewer(image, overlay=overlay), pointing], className="why-pictures")
    readers = [
        _tab("In plain words", not expert, link(expert=None)),
        _tab("In numbers", bool(expert), link(expert="1")),
    ]
    side = [*_verdict(verdict), html.Div(readers, className="row"), *(_expert if expert else _lay)(verdict)]
    body = html.Div([pictures, html.Aside(side, className="why")], className="detail verdict")
    return frame(" · ".join(filter(None, [image.title, byline(image)])), body, tools=step_buttons(), width=None)


def _tab(label: str, chosen: bool, link: str) -> Component:
    return button(label, look="pressed" if chosen else "quiet", href=link, **data(replace=""))


def _verdict(verdict: Verdict) -> list[Component]:
    bars = [
        html.Li(
            [
                html.Span(name),
                html.Span(html.Span(style={"width": f"{share:.1%}"}), className="share"),
                html.Span(percent(share), className="figure"),
            ]
        )
        for name, share in islice(verdict.probabilities.items(), SHOWN_CLASSES)
    ]
    label = html.P(verdict.about_label, className="faint", hidden=not verdict.about_label)
    return [
        html.H3(verdict.name),
        html.Ul(bars, className="bars"),
        html.P(verdict.reasons.warning, className="trouble"),
        label,
    ]


def _lay(verdict: Verdict) -> list[Component]:
    told = [html.P(sentence) for sentence in (*verdict.reasons.lay, *verdict.reasons.counterfactuals)]
    alike = [
        html.A(
            thumbnail(image.id),
            href=dialog_link("picture", id=[verdict.image.id, image.id]),
            title=f"{image.title}: see both side by side",
        )
        for image in verdict.alike
    ]
    heading = html.P(f"The most similar pictures labelled “{verdict.name}”", className="label", hidden=not alike)
    return [*told, heading, html.Div(alike, className="alike")]


def _expert(verdict: Verdict) -> list[Component]:
    return [*map(html.P, verdict.reasons.expert), *map(plot, verdict.reasons.charts)]
