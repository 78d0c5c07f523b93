"""The collection's filters, and the chips that show which are in force."""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import html
from dash.development.base_component import Component

from ladeca import Images, LadecaError
from ladeca_app.web.parts import aria, button, icon, named_id, tabs, thumbnail
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import WAYS, heading, headings

LISTED_VALUES = 1000
SHOWN_ALIKE = 6


def panel(query: Query) -> Component:
    art = studio().art
    span = art.year_span()
    years = [
        dmc.NumberInput(
            id=f"filter-{name}",
            value="" if value is None else value,
            placeholder=str(limit),
            allowDecimal=False,
            hideControls=True,
            debounce=True,
            **aria(label=label),
        )
        for name, label, value, limit in zip(
            ("since", "until"),
            ("From the year", "To the year"),
            (query.since, query.until),
            span or ("", ""),
            strict=True,
        )
    ]
    word = dmc.Autocomplete(
        id="filter-word",
        label="Word",
        description="One of your words, or several: sea & ~storm",
        inputWrapperOrder=["label", "input", "description"],
        placeholder="Any",
        value=query.word,
        data=list(studio().words),
        clearable=True,
    )
    dates = html.Div([html.Span("Date", className="label"), html.Div([years[0], "–", years[1]], className="years")])
    fields = [_field(query, name, label) for name, label in headings(art.fields()).items()]
    columns = button("The catalogue's columns", look="quiet", href="#columns")
    return html.Aside(
        [word, html.Div(dates, hidden=span is None), *fields, columns], className="filters", **aria(label="Filters")
    )


def _field(query: Query, name: str, label: str) -> Component:
    """A field's values, counted among the pictures that the other filters leave."""
    chosen = query.where.get(name, ())
    counts = dict(studio().art.field_values(name, within=_left_by(query.with_values(name, ())), limit=LISTED_VALUES))
    return value_choice(named_id("filter-field", name), label, counts, chosen)


def value_choice(choice_id: dict[str, str], label: str, counts: dict[str, int], chosen: tuple[str, ...]) -> Component:
    choice: Component = dmc.MultiSelect(
        id=choice_id,
        label=label,
        placeholder=None if chosen else "Any",
        value=list(chosen),
        data=[{"value": v, "label": f"{v} ({n:,})"} for v, n in (dict.fromkeys(chosen, 0) | counts).items()],
        searchable=True,
        limit=100,
        nothingFoundMessage="No such value",
        maxDropdownHeight=300,
    )
    return choice


def _left_by(query: Query) -> Images | None:
    try:
        return query.unordered().run(studio()) if query.narrows else None
    except LadecaError:  # the page shows it in place of the pictures
        return None


def year(value: Any) -> int | None:
    """A NumberInput holds text while it is empty or unfinished."""
    return int(value) if isinstance(value, int | float) else None


def chips(query: Query) -> list[Component]:
    """One link for each part of the search, which takes that part away."""
    parts: list[tuple[Any, Query]] = []
    if query.text:
        parts.append((f"Catalogue: {query.text}", replace(query, text="")))
    if query.phrase:
        parts.append((f"“{query.phrase}”", replace(query, phrase="")))
    if query.like:
        parts.append((["Like", *map(thumbnail, query.like[:SHOWN_ALIKE])], replace(query, like=(), by="")))
    if query.word:
        parts.append((f"Word: {query.word}", replace(query, word="")))
    if query.dated:
        ends = ("…" if end is None else str(end) for end in (query.since, query.until))
        parts.append((" – ".join(ends), replace(query, since=None, until=None)))
    for name, values in query.where.items():
        for value in values:
            rest = tuple(other for other in values if other != value)
            parts.append((f"{heading(name)}: {value}", query.with_values(name, rest)))
    links: list[Component] = [
        html.A([html.Span(label), icon("no")], href=without.link(), className="chip", title="Take this away")
        for label, without in parts
    ]
    if len(links) > 1:
        links.append(html.A("Clear all", href=Query(filters_open=query.filters_open).link(), className="chip plain"))
    if len(query.like) == 1 and studio().words:
        ways = {"": "look"} | {way: label for way, (label, _) in WAYS.items()}
        choice = tabs({label: replace(query, by=way).link() for way, label in ways.items()}, ways.get(query.by, ""))
        links.append(html.Div([html.Span("Alike by", className="faint"), choice], className="ways"))
    return links
