"""Split a word into sub-words, or a whole collection into a first vocabulary."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Input, Output, State, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component

from ladeca.progress import Progress, silent
from ladeca.semantics import clustering
from ladeca.semantics.clustering import Proposal
from ladeca.wording import counted
from ladeca.words.names import checked_name
from ladeca_app.web import address
from ladeca_app.web.dialogs import working
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.later import later, placeholder_progress
from ladeca_app.web.parts import aria, button, data, icon_button, text_field, thumbnail
from ladeca_app.web.previews import preview, shown
from ladeca_app.web.studio import studio

TYPICAL = 7


@dialog("split")
def split_dialog(parameters: address.Parameters) -> Component:
    """`word` is a name or an expression, and `count` the number of clusters."""
    word = parameters.get("word", "")
    title = f"Split “{word}”" if word else "Words proposed for this collection"
    if not len(studio().art):
        add = button("Add pictures", "plus", look="primary", href="#add", **data(replace=""))
        return frame(title, html.P("Words are proposed from pictures, and there are none yet."), actions=[add])
    return frame(title, _clusters(word, parameters.get("count", type=int)), width=None)


def _proposals(word: str, count: int | None, progress: Progress = silent) -> list[Proposal]:
    words = studio().words
    return words.art.snapshot().remember(
        ("proposals", words.state, word, count),
        lambda: (
            clustering.split(words, word, count, progress)
            if word
            else clustering.propose(words, count=count, progress=progress)
        ),
    )


@later("Looking for groups of pictures that belong together…")
def _clusters(word: str, count: int | None) -> Component:
    proposals = _proposals(word, count, placeholder_progress())
    number = dmc.NumberInput(
        id="split-count",
        value=len(proposals),
        min=2,
        max=clustering.MOST_CLUSTERS,
        allowDecimal=False,
        hideControls=True,
        debounce=True,
        w=56,
        size="xs",
        **aria(label="Number of groups"),
    )

    def step(label: str, symbol: str, by: int) -> Component:
        wanted = min(max(len(proposals) + by, 2), clustering.MOST_CLUSTERS)
        return icon_button(label, symbol, href=_link(word, wanted), **data(replace=""))

    foot = [
        step("Fewer groups", "previous", -1),
        number,
        step("More groups", "next", 1),
        html.P(
            "groups. Their names are guesses: change any, and untick those that you do not want.", className="faint"
        ),
        button("Tick none", look="quiet push", id="split-toggle"),
        button("Cancel", look="quiet", href="#"),
        button(_keep_label(len(proposals), len(proposals)), look="primary", id="split-keep"),
    ]
    children = [
        dcc.Store(id="split-shown", data={"word": word, "count": count, "found": len(proposals)}),
        html.Div([_row(index, proposal) for index, proposal in enumerate(proposals)], className="clusters"),
        preview("split-preview", _all_of(proposals[0], proposals[0].name), size=110),
        html.Div(foot, className="split-foot"),
    ]
    return html.Div(children, className="split")


def _link(word: str, count: int) -> str:
    return address.dialog_link("split", word=word, count=str(count))


def _all_of(proposal: Proposal, name: str) -> str:
    return shown(f"{name} · {'a sample of ' * proposal.estimated}{len(proposal.images):,}", proposal.images)


def _keep_label(ticked: int, of: int) -> str:
    return f"Keep all {of} as words" if ticked == of else f"Keep {counted(ticked, 'word')}"


def _row(index: int, proposal: Proposal) -> Component:
    label = f"group {index + 1}"
    head = [
        dmc.Checkbox(id={"kind": "split-tick", "index": index}, checked=True, **aria(label=f"Keep {label}")),
        text_field({"kind": "split-name", "index": index}, proposal.name, size="xs", **aria(label=f"Name of {label}")),
        html.Span(proposal.size_text, className="count"),
    ]
    typical = html.Button(
        [thumbnail(ref) for ref in proposal.images[:TYPICAL].ids],
        id={"kind": "split-see", "index": index},
        className="typical",
        title="See all its pictures",
    )
    return html.Div([html.Div(head, className="cluster-head"), typical], className="cluster")


@callback(Input("split-count", "value"), State("split-shown", "data"), prevent_initial_call=True)
def recount(count: Any, asked: dict[str, Any]) -> None:
    if isinstance(count, int) and count != asked["found"]:
        address.go(_link(asked["word"], min(max(count, 2), clustering.MOST_CLUSTERS)), replace=True)


@callback(
    Output("split-preview", "data-props"),
    Input({"kind": "split-see", "index": ALL}, "n_clicks"),
    State({"kind": "split-name", "index": ALL}, "value"),
    State("split-shown", "data"),
    prevent_initial_call=True,
)
def see(clicks: list[int | None], names: list[str], asked: dict[str, Any]) -> Any:
    if not any(clicks):
        return no_update
    index = ctx.triggered_id["index"]
    return _all_of(_proposals(asked["word"], asked["count"])[index], names[index])


@callback(
    Output({"kind": "split-tick", "index": ALL}, "checked"),
    Output("split-toggle", "children"),
    Output("split-keep", "children"),
    Output("split-keep", "disabled"),
    Input({"kind": "split-tick", "index": ALL}, "checked"),
    Input("split-toggle", "n_clicks"),
    prevent_initial_call=True,
)
def tick(ticks: list[bool], toggled: int | None) -> tuple[list[Any], str, str, bool]:
    changes: list[Any] = [no_update] * len(ticks)
    if toggled and ctx.triggered_id == "split-toggle":
        ticks = changes = [not all(ticks)] * len(ticks)
    return changes, "Tick none" if all(ticks) else "Tick all", _keep_label(sum(ticks), len(ticks)), not any(ticks)


@callback(
    Input("split-keep", "n_clicks"),
    State({"kind": "split-tick", "index": ALL}, "checked"),
    State({"kind": "split-name", "index": ALL}, "value"),
    State("split-shown", "data"),
    prevent_initial_call=True,
)
def keep(clicks: int | None, ticks: list[bool], names: list[str], asked: dict[str, Any]) -> None:
    if not clicks:
        return
    words, proposals = studio().words, _proposals(asked["word"], asked["count"])
    chosen = [
        replace(proposal, name=checked_name(name.strip() or proposal.name))
        for proposal, ticked, name in zip(proposals, ticks, names, strict=True)
        if ticked
    ]
    done = f"Formed {counted(len(chosen), 'word')}."
    working.start("Forming the words", lambda progress: clustering.accept(words, chosen, progress), done=done)
