"""The list of keys."""

from dash import html
from dash.development.base_component import Component

from ladeca_app.web.address import Parameters
from ladeca_app.web.dialogs.frame import dialog, frame

KEYS = {
    "Among pictures": {
        "← ↑ → ↓": "Go to the pictures, and move",
        "Enter": "Look closely",
        "+ −": "Larger, smaller",
        "/": "Search",
        "Esc": "Close",
    },
    "Collection": {
        "Space": "Pick",
        "W": "Form a word from the picked",
        "M": "More like this",
        "D": "Describe a picture",
        "F": "Filters",
    },
    "Explore": {
        "← ↑ → ↓": "From word to word; with Shift, move the word",
        "/": "Find a word",
        "0": "Show the whole vocabulary",
        "Esc": "Clear the selection",
    },
    "Index": {
        "Y N U": "Yes, no, unsure",
        "L": "Save the answers",
        "A": "Assign the chosen terms",
        "Z": "Undo; with Shift, redo",
    },
    "Workshop": {
        "Y N": "Belongs, does not belong",
        "U": "Unsure",
        "C": "Confirm the members in view",
        "T": "Write a note",
        "A": "Widen, narrow or reweigh",
        "Space": "Mark as in the wrong pane",
        "Delete": "Take a judgement back",
        "L": "Learn from the marks",
        "W": "Weakest members first",
        "?": "Why?",
        "G": "How good is the word?",
        "S": "Marks that may be slips",
        "Z": "Undo; with Shift, redo",
        "H": "History",
        "E": "Edit the word",
    },
}


@dialog("keys")
def keys_dialog(_parameters: Parameters) -> Component:
    sections = [
        html.Section([html.H3(place), *(_row(keys, effect) for keys, effect in effects.items())])
        for place, effects in KEYS.items()
    ]
    note = html.P(
        "Keys act on the picture under the pointer, or on the one that the arrows reached.", className="faint"
    )
    return frame("Keys", [note, html.Div(sections, className="keys")], width=860)


def _row(keys: str, effect: str) -> Component:
    return html.P([html.Span(effect), *map(html.Kbd, keys.split())])
