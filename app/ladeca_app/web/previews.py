"""Pictures that answer to the controls beside them, and the sliders that drive them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dash import dcc, html
from dash.development.base_component import Component

from ladeca import Image
from ladeca_app.web.address import dialog_link
from ladeca_app.web.parts import aria, data, icon_button, part, widget
from ladeca_app.web.studio import studio


def shown(heading: str, images: Sequence[Image], examples: Mapping[str, str] | None = None, **export: str) -> str:
    """What a callback writes to a preview's `data-props`. With a `word` or a `title`, the pictures can be exported."""
    listing = studio().listings.offer(images, examples)
    link = dialog_link("export", listing=listing["token"], **export) if export and len(images) else None
    return json.dumps({"heading": heading, "listing": listing, "exportLink": link})


def preview(preview_id: str, showing: str | None = None, *, size: int = 130) -> Component:
    """A heading over pictures. `showing` comes from `shown`."""
    children = [
        html.H3(**aria(live="polite"), **data(part="heading")),
        icon_button("Export these pictures", "download", href="#", hidden=True, **data(part="export")),
        part("pictures", "fill"),
        part("caption", "caption"),
    ]
    return widget("preview", json.loads(showing or shown("", [])), children, id=preview_id, **data(size=size))


def bench(controls: Sequence[Any], *previews: Component) -> Component:
    """The body of a dialog that fills the window: controls on the left, and what they do on the right."""
    return html.Div([html.Aside(list(controls)), html.Div(list(previews), className="previews")], className="bench")


class Dial(NamedTuple):
    name: str
    label: str
    value: float
    low: float
    high: float
    unit: str
    """How dials.mjs writes the value: "share", "signed" or "factor"."""
    ends: tuple[str, str] | None = None
    hint: str = ""
    folded: bool = False


def dials(store: str, listed: Sequence[Dial], *, fold: str = "") -> Component:
    """Sliders whose values, by name, are in the `values` of that store. The folded ones lie under the title `fold`."""
    values = dcc.Store(id=store, data={"values": {dial.name: dial.value for dial in listed}})
    return html.Div([values, widget("dials", {"store": store, "fold": fold, "dials": [d._asdict() for d in listed]})])
