"""The steps by which a word came to be."""

from datetime import datetime

from dash import html
from dash.development.base_component import Component

from ladeca_app.web.address import Parameters
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import aria
from ladeca_app.web.studio import studio


@dialog("history")
def history_dialog(parameters: Parameters) -> Component:
    name = parameters.get("word", "")
    steps = [
        html.Li(
            [html.Span(step.summary), html.Time(f"{datetime.fromisoformat(step.time).astimezone():%d %b %Y, %H:%M}")],
            **aria(current="step" if step.current else "false"),
        )
        for step in reversed(studio().words.history(name))
    ]
    note = html.P("Every step is saved. In the workshop, Undo and Redo move along this list.", className="faint")
    return frame(f"History · {name}", [note, html.Ol(steps, className="history")], width=560)
