"""A picture's named colours, in its detail frame. Choosing a name shows where it lies in the picture."""

from collections.abc import Callable, Sequence

from dash import html
from dash.development.base_component import Component

from ladeca.descriptors.colour_names import Swatch
from ladeca_app.web.parts import aria, data

TRACE = 0.01
"""A colour with a smaller share is shown by its sample alone."""


def palette(swatches: Sequence[Swatch], chosen: str | None, link: Callable[[str | None], str]) -> Component:
    """`link` gives the address at which a name is chosen, or none is."""

    def choice(swatch: Swatch, *text: Component) -> Component:
        pressed = swatch.name == chosen
        told = f"{swatch.label}, {'under 1%' if swatch.share < TRACE else format(swatch.share, '.0%')}"
        return html.A(
            [html.Span(className="swatch", style={"background": swatch.hex}), *text],
            href=link(None if pressed else swatch.name),
            title=f"{told.capitalize()}. {'Show the whole picture' if pressed else 'Show where it is'}",
            **aria(label=told, current=str(pressed).lower()),
            **data(replace=""),
        )

    strip = [html.Span(style={"background": swatch.hex, "flexGrow": swatch.share}) for swatch in swatches]
    named = [
        choice(swatch, html.Span(swatch.label), html.Span(f"{swatch.share:.0%}", className="count push"))
        for swatch in swatches
        if swatch.share >= TRACE
    ]
    traces = [choice(swatch) for swatch in swatches if swatch.share < TRACE]
    parts = [
        html.Div(strip, className="palette-strip"),
        html.Div(named, className="palette-names"),
        html.Div([html.Span("Traces", className="faint"), *traces], className="palette-traces", hidden=not traces),
    ]
    return html.Section(parts, className="palette", **aria(label="Named colours"))
