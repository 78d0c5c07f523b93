"""The workshop, where a word is corrected: figure 7 of the LadeCA paper."""

import json
from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, ctx, dcc, html, no_update, set_props
from dash.development.base_component import Component

import ladeca
from ladeca import Compound, LadecaError, Word
from ladeca.wording import counted
from ladeca.words.deviation import Deviation
from ladeca.words.merging import merged_choice
from ladeca_app.web import address, notices
from ladeca_app.web.address import dialog_link
from ladeca_app.web.board import board, judgements
from ladeca_app.web.indexing.beginning import way_back
from ladeca_app.web.pages import compound, hint, page, quality
from ladeca_app.web.parts import aria, button, data, icon, icon_button, message, part, text_field, widget
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio
from ladeca_app.web.word_menu import word_menu
from ladeca_app.web.wording import GROUPS


@page("/workshop", "Workshop")
def layout(parameters: address.Parameters) -> Component:
    name = parameters.get("word", "")
    if name not in studio().words:  # Back, a bookmark or another tab may still have its old name
        return _missing(name)
    version, word = studio().words.version(name), studio().words[name]
    if isinstance(word, Compound):
        return compound.layout(word)
    suggestions = html.Div(
        [
            html.Div([html.H2(**data(part="suggestions-heading")), html.P("Your answers here teach it most.")]),
            part("suggestions", "fill"),
        ],
        className="suggestions",
    )
    weakest = dmc.Switch(id="workshop-weakest", label="Weakest first", checked=False, size="xs", **data(key="w"))
    confirm = button(None, look="quiet confirm", key="c", **data(part="confirm"))
    panes = html.Div(
        [_pane("members", part("standings", "standings"), confirm, weakest), _pane("others", _finder())],
        className="panes",
    )
    children = [
        dcc.Store(id="workshop-word", data=name),
        dcc.Store(id="word-version", data=version),
        dcc.Store(id="workshop-groups-before", data=sorted(word.groups)),
        dcc.Store(id="workshop-marks"),
        _bar(word),
        suggestions,
        panes,
        html.Div([part("caption", "caption"), quality.layout(name), _legend(), part("size")], className="foot"),
    ]
    return widget("workshop", board(word), children, id="workshop")


def _missing(name: str) -> Component:
    way_on = button("To your words", look="primary", href="/words")
    if not name:
        return message("Choose a word to work on", way_on)
    return message(f"There is no word “{name}”", "It may have a new name. A deleted word can be restored.", way_on)


def _bar(word: Word) -> Component:
    at_first, at_last = _ends_of_history(word.name)
    groups = [
        dmc.Checkbox(value=group, label=label, description=note, mb="sm") for group, (label, note) in GROUPS.items()
    ]
    more = button("Classifiers and more…", href=dialog_link("extras", word=word.name))
    compare = dmc.Popover(
        [
            dmc.PopoverTarget(button("Compare by", "sliders", look="quiet")),
            dmc.PopoverDropdown([dmc.CheckboxGroup(groups, id="workshop-groups", value=sorted(word.groups)), more]),
        ],
        width=330,
        zIndex=100,  # beneath the dialog that it opens
        shadow="md",
        trapFocus=True,
    )
    summary = html.Span(_summary(word), id="workshop-summary", className="count summary", role="status")
    controls = [
        html.H1(word.name, title=word.name),
        icon_button("Rename or describe", "edit", key="e", hint="E", href=dialog_link("edit-word", word=word.name)),
        html.Div([summary, hint.layout()], className="about"),
        way_back(word.name),
        compare,
        button(
            "Adjust",
            "widen",
            look="quiet",
            key="a",
            title="Widen, narrow or reweigh (A)",
            href=dialog_link("adjust", word=word.name),
        ),
        word_menu(word.name, simple=True),
        icon_button("History", "history", key="h", hint="H", href=dialog_link("history", word=word.name)),
        icon_button("Undo", "undo", key="z", hint="Z", id="workshop-undo", disabled=at_first),
        icon_button("Redo", "redo", key="Shift+z", hint="Shift Z", id="workshop-redo", disabled=at_last),
        button("Clear marks", look="quiet", **data(part="clear")),
        button(
            html.Span([html.Span(**data(part="marks")), html.Kbd("L")]),
            look="primary learn",
            key="l",
            **data(part="learn"),
        ),
    ]
    return html.Div(controls, className="bar")


def _pane(name: str, *controls: Component) -> Component:
    head = html.Div([html.H2(**data(part=f"{name}-heading")), *controls], className="pane-head")
    return html.Section([head, part(name, "fill")], className="pane")


def _finder() -> Component:
    ways = [{"value": "text", "label": "Catalogue"}, {"value": "phrase", "label": "Phrase"}]
    field = text_field(
        "workshop-find",
        placeholder="Find more examples",
        leftSection=icon("search"),
        rightSection=icon_button("End the search", "no", id="workshop-end-search"),
        size="xs",
        **data(key="/"),
        **aria(label="Find more examples"),
    )
    can_read = ladeca.model_is_here()
    way = dmc.SegmentedControl(id="workshop-way", data=ways, value="text", size="xs", disabled=not can_read)
    return html.Div([field, way], className="more-examples")


def _legend() -> Component:
    entries = {"example": "your example", "yes": "belongs", "no": "does not belong", "unsure": "unsure"}
    return html.Div([html.Span(text, className=f"frames-{kind}") for kind, text in entries.items()], className="frames")


def _summary(word: Word) -> str:
    judged = f"{counted(len(word.positives), 'example')}, {len(word.negatives):,} ruled out"
    phrase, adjusted = word.phrase and f"“{word.phrase}”", word.deviation != Deviation() and "adjusted"
    rule, seeds = word.lesson.rule, word.lesson.seeds[0]
    origin = f"From the field “{rule.field}”" if rule else seeds and "From pictures that LadeCA chose"
    return " · ".join(text for text in (judged, adjusted, origin, phrase) if text)


def _ends_of_history(name: str) -> tuple[bool, bool]:
    """Whether there is nothing to undo, and nothing to redo."""
    history = studio().words.history(name)
    return history[0].current, history[-1].current


def _learn(name: str, marks: dict[str, str]) -> Word:
    """Returns the word as it was before."""
    art, earlier = studio().art, studio().words.simple(name)
    judged = judgements(earlier)
    # A mark on a picture that has since been removed cannot be seen, and must not hold up the others.
    refs = [ref for ref in marks if ref in judged or len(art.snapshot().present([ref]))]
    yes, no, unsure, forget = ([ref for ref in refs if marks[ref] == m] for m in ("yes", "no", "unsure", "forget"))
    studio().words.update_word(name, lambda word: word.correct(art, yes, no, unsure=unsure, forget=forget))
    return earlier


@callback(
    output=[
        Output("workshop", "data-props"),
        Output("workshop-summary", "children"),
        Output("workshop-undo", "disabled"),
        Output("workshop-redo", "disabled"),
        Output("workshop-groups", "value"),
        Output("workshop-groups-before", "data"),
        Output("word-version", "data"),
    ],
    inputs={
        "sent": Input("workshop-marks", "data"),
        "groups": Input("workshop-groups", "value"),
        "weakest": Input("workshop-weakest", "checked"),
        "way": Input("workshop-way", "value"),
        "_presses": [
            Input("workshop-undo", "n_clicks"),
            Input("workshop-redo", "n_clicks"),
            Input("workshop-find", "n_submit"),
            Input("workshop-end-search", "n_clicks"),
        ],
    },
    state={
        "name": State("workshop-word", "data"),
        "sought": State("workshop-find", "value"),
        "seen": {"version": State("word-version", "data"), "groups": State("workshop-groups-before", "data")},
    },
    prevent_initial_call=True,
)
def work(
    name: str,
    sent: dict[str, Any] | None,
    groups: list[str],
    weakest: bool,
    way: str,
    sought: str,
    seen: dict[str, Any],
    _presses: object,
) -> list[Any]:
    """Every change comes back in this one answer, so that a round is a single trip to the server."""
    art, words, cause = studio().art, studio().words, ctx.triggered_id
    marks = sent["marks"] if sent else {}
    earlier = _learn(name, marks) if cause == "workshop-marks" else None
    try:
        if cause in ("workshop-undo", "workshop-redo"):
            (words.undo if cause == "workshop-undo" else words.redo)(name, seen["version"])
        elif cause == "workshop-groups":
            words.update_word(name, lambda w: w.correct(art, groups=merged_choice(seen["groups"], groups, w.groups)))
    except LadecaError as error:  # go on, so that she sees the word as it is
        notices.show_error(error)
    version, word = words.version(name), words[name]
    if isinstance(word, Compound):  # its conversion was undone
        address.refresh()
        return [no_update] * len(ctx.outputs_list)
    if sought and cause in ("workshop-marks", "workshop-end-search"):
        sought = ""
        set_props("workshop-find", {"value": ""})
    query = Query(phrase=sought) if way == "phrase" else Query(text=sought)
    found = query.run(studio()) if sought.strip() else None
    shown = board(word, earlier=earlier, weakest=weakest, found=found, marks=marks)
    if cause == "workshop-marks":  # those on removed and rescanned pictures too
        shown["learned"] = marks
    regrouped = no_update if word.groups == set(groups) else sorted(word.groups)
    return [json.dumps(shown), _summary(word), *_ends_of_history(name), regrouped, sorted(word.groups), version]
