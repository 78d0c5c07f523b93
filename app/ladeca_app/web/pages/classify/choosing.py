"""The form for a new classifier, beside those that she has."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, html
from dash.development.base_component import Component

from ladeca import Classes, LadecaError
from ladeca.classifiers.classifier import Classifier
from ladeca.classifiers.methods import DEFAULT, METHODS, method_named
from ladeca.classifiers.shelf import usual_name
from ladeca.progress import Progress
from ladeca.wording import quoted
from ladeca.words.names import checked_name, normal_name
from ladeca_app.web.address import page_link
from ladeca_app.web.dialogs import working
from ladeca_app.web.parts import aria, button
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import headings

CONTROLS = ("source", "field", "only", "words", "votes", "against", "side", "other", "method", "inputs", "name")
SOURCES = {"field": "A catalogue field", "words": "My words", "votes": "Columns of votes"}
INPUTS = {"both": "Named features and the neural network", "crafted": "Named features", "learned": "The network"}


def layout() -> Component:
    form = [
        html.H1("Sort pictures into classes"),
        html.P(
            "LadeCA learns styles, schools or moods from the pictures that have them already, tests itself, "
            "and then judges the others. It goes by the pictures alone.",
            className="faint",
        ),
        html.H3("Where do the classes come from?"),
        *_sources(),
        html.H3("How should it judge?"),
        _methods(),
        html.Div(
            _select("classify-inputs", "What it may look at", INPUTS, value="both", allowDeselect=False),
            id="classify-settings",
            hidden=True,
        ),
        html.Div(
            [
                dmc.TextInput(id="classify-name", placeholder="A name (optional)", **aria(label="Name")),
                button("Learn and test", look="primary", id="classify-fit"),
            ],
            className="row",
        ),
    ]
    kept = [_card(classifier) for classifier in studio().classifiers.values()]
    beside = html.Aside([html.H3("Your classifiers"), *kept], className="classify-kept") if kept else None
    return html.Div([html.Div(form, className="classify-form"), beside], className="scrolls classify-start")


def _options(choices: dict[str, str]) -> list[Any]:
    return [{"value": value, "label": label} for value, label in choices.items()]


def _select(id_: str, label: str, choices: dict[str, str], *, several: bool = False, **props: Any) -> Component:
    kind = dmc.MultiSelect if several else dmc.Select
    select: Component = kind(id=id_, label=label, data=_options(choices), searchable=several, limit=200, **props)
    return select


def _sources() -> list[Component]:
    art = studio().art
    fields, words = headings(art.fields()), {name: name for name in sorted(studio().words, key=str.casefold)}
    usual = next((field for field, label in fields.items() if label.casefold() == "style"), None)
    empty = "Choose a field" if fields else "No catalogue field has recurring values"
    panels = {
        "field": [
            _select("classify-field", "Field", fields, value=usual, placeholder=empty),
            _select("classify-only", "Only these classes", {}, several=True, placeholder="All with enough pictures"),
        ],
        "words": [
            _select("classify-words", "Words", words, several=True, description="Each word's members are one class."),
        ],
        "votes": [
            _select("classify-votes", "Columns", fields, several=True, placeholder="Each column is a class"),
            _select("classify-against", "Against these", fields, several=True, placeholder="Or sum them in two sides"),
            dmc.TextInput(id="classify-side", label="The first side is", value="positive", disabled=True),
            dmc.TextInput(id="classify-other", label="The second side is", value="negative", disabled=True),
        ],
    }
    tabs = dmc.TabsList([dmc.TabsTab(label, value=source) for source, label in SOURCES.items()])
    shown = [dmc.TabsPanel(html.Div(panel, className="classify-pair"), value=key) for key, panel in panels.items()]
    return [dmc.Tabs([tabs, *shown], id="classify-source", value="field" if fields or not words else "words")]


def _methods() -> Component:
    radios = [dmc.Radio(value=name, label=offer.title, description=offer.explains) for name, offer in METHODS.items()]
    group: Component = dmc.RadioGroup(html.Div(radios, className="classify-pair"), id="classify-method", value=DEFAULT)
    return group


def _card(classifier: Classifier) -> Component:
    return html.A(
        [
            html.H2(classifier.name),
            html.Span(f"{classifier.evaluation.accuracy:.1%}", className="figure"),
            html.P(quoted(classifier.classes, 4), className="faint"),
        ],
        href=page_link("/classify", name=classifier.name),
    )


@callback(Output("classify-only", "data"), Output("classify-only", "value"), Input("classify-field", "value"))
def offer_values(field: str | None) -> Any:
    counts = studio().art.field_values(field, limit=1000) if field else []
    return _options({value: f"{value} ({count:,})" for value, count in counts}), []


@callback(Output("classify-settings", "hidden"), Input("classify-method", "value"))
def offer_settings(method: str) -> bool:
    return method != "emotion"


@callback(Output("classify-side", "disabled"), Output("classify-other", "disabled"), Input("classify-against", "value"))
def offer_sides(against: list[str] | None) -> tuple[bool, bool]:
    return not against, not against


def _classes(form: dict[str, Any]) -> Classes:
    if not form[form["source"]]:
        raise LadecaError("First choose where the classes come from.")
    if form["source"] == "field":
        return Classes(form["field"], form["only"] or ())
    if form["source"] == "words":
        return Classes(words=form["words"])
    if not form["against"]:
        return Classes(votes={column: [column] for column in form["votes"]})
    side, other = (normal_name(form[name] or "") for name in ("side", "other"))
    if len({side, other} - {""}) < 2:
        raise LadecaError("Give the two sides different names.")
    return Classes(votes={side: form["votes"], other: form["against"]})


@callback(
    inputs={"clicks": Input("classify-fit", "n_clicks")},
    state={"form": {name: State(f"classify-{name}", "value") for name in CONTROLS}},
    prevent_initial_call=True,
)
def fit(clicks: int | None, form: dict[str, Any]) -> None:
    if not clicks:
        return
    classes, method, classifiers = _classes(form), form["method"], studio().classifiers
    chosen = method_named(method, **({"inputs": form["inputs"]} if method == "emotion" else {}))
    called = checked_name((form["name"] or "").strip() or usual_name(classes, method))
    if called in classifiers:
        raise LadecaError(f"You have a classifier “{called}” already. Open it to let it learn again, or give a name.")

    def learn(progress: Progress) -> None:
        """The verdicts are worked out too, so that the page that follows opens at once."""
        classifiers.fit(classes, chosen, name=called, progress=progress).verdicts(classifiers.art, None)

    working.start(
        f"Learning “{called}”",
        learn,
        done=f"“{called}” is ready, under Classify.",
        then=page_link("/classify", name=called),
    )
