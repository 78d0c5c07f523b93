"""Her words on two collections, or on two parts of one."""

from dash import html
from dash.development.base_component import Component

from ladeca_app.web import address
from ladeca_app.web.comparisons import Choice, comparisons
from ladeca_app.web.dialogs.side import SIDES
from ladeca_app.web.later import later, placeholder_progress
from ladeca_app.web.listings import PAGE_SIZE
from ladeca_app.web.pages import page
from ladeca_app.web.parts import button, message, widget
from ladeca_app.web.studio import studio


@page("/compare", "Compare")
def layout(parameters: address.Parameters) -> Component:
    if not studio().words:
        propose = button("Let LadeCA propose words", look="primary", href="#split")
        return message("Comparing needs words", "Your words are the measure of what each side has more of.", propose)
    texts = {side: parameters.get(side, "") for side in SIDES}
    first, second = (Choice.read(text) for text in texts.values())
    labels = first.label(studio().art.name), second.label(studio().art.name) if first != second else "Choose…"
    sides = [
        button(
            html.Span(label),
            look=f"side side-{index}",
            title="Choose this side's pictures",
            href=address.dialog_link("side", side=side, **texts),
        )
        for index, (side, label) in enumerate(zip(SIDES, labels, strict=True))
    ]
    publish = button("Publish", "publish", look="quiet push", href=address.dialog_link("publish", compare="y", **texts))
    between = html.Span("with", className="faint")
    bar = html.Div(
        [html.H1("Compare"), sides[0], between, sides[1], publish if first != second else None], className="bar"
    )
    return html.Div(
        [bar, _beginning() if first == second else _result(*texts.values())], id="compare", className="page"
    )


def _beginning() -> Component:
    choices = [
        button("A part with the rest", href=address.dialog_link("side", side="a", b=str(Choice(rest=True)))),
        button("This collection with another", href=address.dialog_link("other-collection", side="b")),
    ]
    return message(
        "What does one have more of?",
        "Compare two collections, or two parts of one, such as two painters or two centuries. "
        "Each of your words is counted on both sides.",
        html.Div(choices, className="row"),
    )


@later("Applying your words to both sides…")
def _result(first: str, second: str) -> Component:
    token, (sides, result) = comparisons().compare(Choice.read(first), Choice.read(second), placeholder_progress())
    comparison = {
        "sides": [{"name": side.name, "count": len(side.images), "here": not side.untouched} for side in sides],
        "warnings": result.warnings,
        "rows": [{"word": d.word, "counts": d.counts, "doubtful": d.unlike_basis} for d in result.differences],
    }
    return widget("comparison", {"token": token, "pageSize": PAGE_SIZE, **comparison})
