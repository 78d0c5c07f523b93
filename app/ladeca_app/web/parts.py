"""Small components that the views share."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from ladeca import Image
from ladeca_app.web.studio import studio


def data(**values: Any) -> dict[str, Any]:
    """`data-` attributes, for the scripts: `key` answers to a key, `href` is a link, `part` belongs to a widget."""
    return {f"data-{name}": value for name, value in values.items() if value is not None}


def aria(**values: Any) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in values.items()}


def icon(name: str) -> Component:
    """One of the drawings in icons.css."""
    return html.Span(className=f"icon icon-{name}", **aria(hidden="true"))


def button(label: Any, symbol: str | None = None, *, look: str = "", key: str | None = None, **props: Any) -> Component:
    """A button, or with `href` a link that looks like one. `look` is "primary", "quiet" or "danger"."""
    children = [icon(symbol)] if symbol else []
    kind = html.A if "href" in props else html.Button
    return kind([*children, label], className=f"button {look}", **data(key=key), **props)


def icon_button(label: str, symbol: str, *, key: str | None = None, hint: str | None = None, **props: Any) -> Component:
    title = f"{label} ({hint})" if hint else label
    return button(None, symbol, look="quiet square", key=key, title=title, **aria(label=label), **props)


def menu(label: Any, links: Mapping[str, str], *, look: str = "", title: str | None = None) -> Component:
    """A button that opens a list of links, given by their texts."""
    opener = html.Summary(label, className=f"button {look}", title=title, **aria(label=title) if title else {})
    return html.Details([opener, html.Div([html.A(text, href=link) for text, link in links.items()])], className="menu")


def tabs(links: Mapping[str, str], current: str) -> Component:
    """Links to the views of a page, given by their texts."""
    buttons = [
        button(
            text,
            look="pressed" if text == current else "quiet",
            href=link,
            **aria(current=str(text == current).lower()),
        )
        for text, link in links.items()
    ]
    return html.Nav(buttons, className="tabs")


def widget(name: str, props: dict[str, Any], children: Any = None, **attributes: Any) -> Component:
    """An element that the script of that name runs in. A callback updates it through `data-props`."""
    # Without the key React may use the element again for something else, with what the script has put into it.
    return html.Div(children, className=name, key=name, **data(widget=name, props=json.dumps(props)), **attributes)


def part(name: str, look: str = "", **props: Any) -> Component:
    """An empty element that a widget fills."""
    return html.Div(className=look, **data(part=name), **props)


def thumbnail(picture_id: str, **props: Any) -> Component:
    """It has no room for a caption, so its credit shows when she points at it."""
    art = studio().art
    here = len(art.snapshot().present([picture_id]))  # a word's example may be from another collection
    credit = art.image(picture_id).credit if here else ""
    return html.Img(src=f"/pictures/{picture_id}/thumbnail", alt="", title=credit or None, **props)


def viewer(image: Image, **props: Any) -> Component:
    """A zoomable picture. See viewer.mjs for `crop`, `cropStore`, `shapes` and `overlay`."""
    shown = {"id": image.id, "title": image.title, "aspect": image.width / image.height, **props}
    return widget("viewer", shown, **data(credit=image.credit or None))


def text_field(field_id: str | dict[str, Any], value: str = "", **props: Any) -> Component:
    # Without `debounce` the value comes a moment after the key, and a quick Enter would send the old text.
    field: Component = dmc.TextInput(
        id=field_id, value=value, debounce=True, autoComplete="off", spellCheck=False, **props
    )
    return field


def word_choice(field_id: str, names: Iterable[str], value: str | None = None, **props: Any) -> Component:
    props = {"placeholder": "Choose a word", "nothingFoundMessage": "No such word", **props}
    choice: Component = dmc.Select(
        id=field_id, data=sorted(names, key=str.casefold), value=value, searchable=True, **props
    )
    return choice


def message(heading: str, *body: Any) -> Component:
    """Fills a page that has no pictures to show."""
    return html.Div([html.H2(heading), *(html.P(b) if isinstance(b, str) else b for b in body)], className="message")


def named_id(kind: str, name: str) -> dict[str, str]:
    """A component id for a name that may hold any character. `name_in` reads it."""
    return {"kind": kind, "name": name.encode().hex()}


def name_in(component_id: dict[str, str]) -> str:
    return bytes.fromhex(component_id["name"]).decode()
