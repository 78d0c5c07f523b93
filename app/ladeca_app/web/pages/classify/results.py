"""One classifier: how well it does, and beneath that its verdicts."""

from functools import partial
from typing import Any

import dash_mantine_components as dmc
from dash import Input, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import Images
from ladeca.classifiers.classifier import Classifier, free_word_name
from ladeca.classifiers.methods import METHODS
from ladeca.wording import counted
from ladeca_app.web import address
from ladeca_app.web.address import Parameters, dialog_link, page_link, workshop_link
from ladeca_app.web.dialogs import working
from ladeca_app.web.pages.classify import scores
from ladeca_app.web.parts import button, data, icon_button, message, part, widget
from ladeca_app.web.studio import studio


def layout(classifier: Classifier, parameters: Parameters) -> Component:
    art, tested = studio().art, classifier.evaluation
    link = partial(page_link, "/classify", name=classifier.name)
    # A classifier that must be fitted again still has its test to show.
    everyone, new = (classifier.members(art, None, new=new) if classifier.current else {} for new in (False, True))
    shown = parameters.get("verdict", tested.classes[0])
    classifier.check_class(shown)
    if truth := parameters.get("labelled"):
        snapshot = art.snapshot()
        images = snapshot.images.at(snapshot.present(tested.cell(truth, shown)))
        head = [
            html.H2(f"Labelled “{truth}”, taken for “{shown}” in the test · {len(images):,}"),
            button("All verdicts", look="quiet push", href=link(verdict=shown), **data(replace="")),
        ]
    else:
        members = new if "new" in parameters else everyone
        images = members.get(shown, art.images[:0])
        head = _verdict_controls(members, shown, "new" in parameters, any(new.values()))
    side = [
        *(html.P(warning, className="trouble") for warning in tested.warnings),
        scores.matrix(tested, lambda truth, verdict: link(labelled=truth, verdict=verdict), (truth, shown)),
        html.P("A number opens its pictures. F is a class's F-measure, from 0 to a perfect 1.", className="faint"),
        scores.part_matrix(tested),
        *_about(classifier, len(art) - sum(map(len, everyone.values()))),
    ]
    listing = studio().listings.offer(images)
    export = dialog_link("export", listing=listing["token"], title=f"{classifier.name}: {shown}")
    head.append(icon_button("Export these pictures", "download", href=export))
    nothing = html.Div(message("No picture here"), className="over", hidden=bool(images))
    grid = [html.Div(head, className="classify-head"), html.Div([part("pictures", "fill"), nothing], className="grid")]
    children = [
        dcc.Store(id="classify-shown", data={"name": classifier.name, "verdict": shown}),
        _bar(classifier),
        scores.headline(tested),
        html.Div([html.Aside(side), html.Section(grid)], className="beside classify-body"),
        html.Div([part("caption", "caption"), part("size")], className="foot"),
    ]
    props = {"classifier": classifier.name, "listing": listing}
    return widget("verdicts", props, children, id="classify-results")


def _bar(classifier: Classifier) -> Component:
    controls = [
        icon_button("All classifiers", "previous", href="/classify"),
        html.H1(classifier.name),
        html.Span(METHODS[classifier.method_name].title, className="count"),
        html.Span(className="push"),
        html.Div(
            button("What tells them apart?", "why", look="quiet", id="classify-analyse"),
            hidden=not (classifier.current and classifier.method.has_analyses),
        ),
        button("Learn again", "redo", look="quiet", id="classify-refit", title="From the labels as they are now"),
        icon_button("Delete this classifier", "delete", href=dialog_link("delete-classifier", name=classifier.name)),
    ]
    return html.Div(controls, className="bar")


def _verdict_controls(members: dict[str, Images], shown: str, only_new: bool, any_new: bool) -> list[Component]:
    options: list[Any] = [{"value": name, "label": f"{name} · {len(images):,}"} for name, images in members.items()]
    return [
        html.H2("Verdicts", title="The surest first"),
        dmc.Select(id="classify-class", data=options, value=shown, allowDeselect=False, size="xs", w=240),
        dmc.Switch(id="classify-new", label="Unlabelled only", checked=only_new, disabled=not any_new, size="xs"),
        button("Make it a word", "word", look="primary push", id="classify-word"),
    ]


def _about(classifier: Classifier, unjudged: int) -> list[Component]:
    tested = classifier.evaluation
    gap = f"How sure it says it is, and how often it is right, differ by {tested.calibration_error:.1%} on average."
    forced = ["Every picture gets one of these classes, even if it fits none."] * (len(studio().art) > len(tested.ids))
    if classifier.current:
        learned = [html.P(sentence) for sentence in classifier.method.summary()]
    else:
        learned = [html.P("This LadeCA measures pictures otherwise. Let it learn again.", className="trouble")]
    waiting = html.Div(
        [html.Span(f"{counted(unjudged, 'picture')} not judged yet"), button("Judge them", id="classify-judge")],
        className="row",
        hidden=not (unjudged and classifier.current),
    )
    return [waiting, *learned, *(html.P(note, className="faint") for note in (*tested.notes, *forced, gap))]


@callback(
    Input("classify-class", "value"),
    Input("classify-new", "checked"),
    State("classify-shown", "data"),
    prevent_initial_call=True,
)
def show_class(verdict: str, only_new: bool, shown: dict[str, str]) -> None:
    address.go(page_link("/classify", name=shown["name"], verdict=verdict, new="1" if only_new else None), replace=True)


@callback(Input("classify-word", "n_clicks"), State("classify-shown", "data"), prevent_initial_call=True)
def make_word(clicks: int | None, shown: dict[str, str]) -> None:
    if clicks:
        words, classifier = studio().words, studio().classifiers[shown["name"]]
        name = free_word_name(words.art, shown["verdict"])
        working.start(
            f"Forming the word “{name}”",
            lambda progress: words.add(classifier.word(words.art, shown["verdict"], name, progress)),
            done=f"“{name}” is among your words.",
            then=workshop_link(name),
        )


@callback(
    Input("classify-refit", "n_clicks"),
    Input("classify-judge", "n_clicks"),
    Input("classify-analyse", "n_clicks"),
    State("classify-shown", "data"),
    prevent_initial_call=True,
)
def work(_refit: int, _judge: int, _analyse: int, shown: dict[str, str]) -> None:
    if not ctx.triggered[0]["value"]:
        return
    classifiers, name = studio().classifiers, shown["name"]
    here, analyses = page_link("/classify", name=name), dialog_link("analyses", name=name)
    if ctx.triggered_id == "classify-refit":
        working.start(f"Learning “{name}”", partial(classifiers.refit, name), done=f"“{name}” is ready.", then=here)
    elif ctx.triggered_id == "classify-judge":
        judge = partial(classifiers[name].probabilities, classifiers.art)
        working.start("Judging the pictures", judge, done=f"“{name}” has judged the pictures.", then=here)
    elif classifiers.analyses(name):
        address.go(analyses)
    else:
        analyse = partial(classifiers.analyse, name)
        working.start("Studying the classes", analyse, done=f"“{name}” is analysed.", then=analyses)
