"""All that can be done with one word, as a menu."""

from dash.development.base_component import Component

from ladeca.words.expressions import Name, written
from ladeca_app.web.address import dialog_link, page_link
from ladeca_app.web.parts import icon, menu
from ladeca_app.web.query import Query


def word_menu(name: str, *, simple: bool) -> Component:
    own = {
        "Widen, narrow or reweigh…": dialog_link("adjust", word=name),
        "Start a new word from it…": dialog_link("new-word", start=name),
        "Check how good it is…": dialog_link("audit", word=name),
        "Notes on pictures…": dialog_link("notes", word=name),
    }
    compound = {
        "Change the expression…": dialog_link("combine", word=name),
        "Convert to a simple word…": dialog_link("convert", word=name),
    }
    links = {
        **(own if simple else compound),
        "Combine with others…": dialog_link("combine", expression=written(Name(name))),
        "Split into sub-words…": dialog_link("split", word=name),
        "Crossfade to another…": dialog_link("crossfade", first=name),
        "Editions for citing…": dialog_link("editions", word=name),
        "Export its pictures…": dialog_link("export", word=name),
        "Show its relations": page_link("/relations", word=name),
        "Show in the collection": Query(word=name).link(),
    }
    return menu(icon("more"), links, look="quiet square", title=f"More for “{name}”")
