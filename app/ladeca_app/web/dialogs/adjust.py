"""Vary a word by hand: widen or narrow it, and change the weights of its functions."""

from dataclasses import replace
from typing import Any

import numpy as np
from dash import Input, Output, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import Word
from ladeca.words.deviation import MOST_WEIGHT, Deviation
from ladeca_app.web import address, forms
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button
from ladeca_app.web.previews import Dial, bench, dials, preview, shown
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import GROUPS, heading

WIDTH = ""  # no function has this name


@dialog("adjust")
def adjust_dialog(parameters: address.Parameters) -> Component:
    word = studio().words.simple(parameters.get("word", ""))
    controls = [
        dcc.Store(id="adjust-word", data=word.name),
        dcc.Store(id="adjust-before", data=_entries(word)),
        html.P("Your own judgements hold, wherever the sliders stand.", className="faint"),
        dials("adjust-dials", _dials(word), fold="Single functions, the weightiest first"),
    ]
    changes = html.Div([preview("adjust-gained", size=110), preview("adjust-lost", size=110)], className="stacked")
    actions = [
        button(
            "Go back to the word as learned", look="quiet", id="adjust-reset", disabled=word.deviation == Deviation()
        ),
        button("Cancel", look="quiet push", href="#"),
        button("Keep the change", look="primary", id="adjust-keep"),
    ]
    body = bench(controls, preview("adjust-members", size=110), changes)
    return frame(f"Adjust “{word.name}”", body, actions=actions, width=None)


def _dials(word: Word) -> list[Dial]:
    def weight(name: str, label: str, hint: str, *, folded: bool) -> Dial:
        return Dial(name, label, word.deviation.weights.get(name, 1), 0, MOST_WEIGHT, "factor", None, hint, folded)

    shares = word.learned.function_weights
    used = sorted((f for f in word.lesson.functions if shares.get(f.name)), key=lambda f: -shares[f.name])
    return [
        Dial(WIDTH, "Width", word.deviation.widen, -1, 1, "signed", ("narrower", "wider")),
        *(weight(group, *GROUPS[group], folded=False) for group in GROUPS if group in {f.group for f in used}),
        *(weight(f.name, f"{heading(f.label)} ({shares[f.name]:.1%})", f.description, folded=True) for f in used),
    ]


def _entries(word: Word) -> forms.Entries:
    return {"adjustment": [word.deviation.widen, dict(word.deviation.weights)]}


def _adjusted(word: Word, slid: dict[str, Any]) -> Word:
    weights = dict(slid["values"])
    return word.deviate(widen=weights.pop(WIDTH), weights=weights)


@callback(
    Output("adjust-members", "data-props"),
    Output("adjust-gained", "data-props"),
    Output("adjust-lost", "data-props"),
    Input("adjust-dials", "data"),
    State("adjust-word", "data"),
)
def show(slid: dict[str, Any], name: str) -> tuple[str, str, str]:
    word = studio().words.simple(name)
    before, after = word.members(studio().art), _adjusted(word, slid).members(studio().art)
    gained, lost = (a.at(~np.isin(a.positions, b.positions)) for a, b in ((after, before), (before, after)))
    return (
        shown(f"Belongs · {len(after):,}", after),
        shown(f"Comes in · {len(gained):,}", gained[::-1]),  # those that the last move of a slider changed come first
        shown(f"Drops out · {len(lost):,}", lost),
    )


@callback(
    Input("adjust-keep", "n_clicks"),
    Input("adjust-reset", "n_clicks"),
    State("adjust-dials", "data"),
    State("adjust-word", "data"),
    State("adjust-before", "data"),
    prevent_initial_call=True,
)
def keep(kept: int | None, reset: int | None, slid: dict[str, Any], name: str, before: forms.Entries) -> None:
    def adjusted(word: Word) -> Word:
        forms.check_seen("adjust-before", before, _entries(word))
        return replace(word, deviation=Deviation()) if ctx.triggered_id == "adjust-reset" else _adjusted(word, slid)

    if kept or reset:
        studio().words.update_word(name, adjusted)
        address.go("#", replace=True)
        address.refresh()
