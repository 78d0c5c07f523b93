"""What is changed from the explorer: semantic fields, the arrangement, and which words there are."""

from typing import Any

import dash_mantine_components as dmc
from dash import Input, Output, State, callback, ctx, dcc, html
from dash.development.base_component import Component

from ladeca import LadecaError
from ladeca.semantics.arrangement import rearrange
from ladeca.semantics.fields import dissolve_field, keep_field, reset_fields, semantic_field, user_fields
from ladeca.wording import counted, quoted
from ladeca.words.names import normal_name
from ladeca_app.web import address, notices
from ladeca_app.web.address import Parameters
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import button, data, text_field
from ladeca_app.web.studio import studio


def _close() -> None:
    address.go("#", replace=True)
    address.refresh()


@dialog("field")
def field_dialog(parameters: Parameters) -> Component:
    words, name = studio().words, parameters.get("name", "")
    members = semantic_field(words, name).words if name else parameters.getlist("word")
    body = [
        dcc.Store(id="field-shown", data=name),
        dcc.Store(id="field-before", data=members if name else []),
        html.P("A semantic field gathers words that belong together, such as landscapes.", className="faint"),
        text_field("field-name", name, label="Name", **data(autofocus="")),
        dmc.MultiSelect(
            id="field-words", label="Its words", data=sorted(words, key=str.casefold), value=members, searchable=True
        ),
        html.P(id="field-trouble", className="trouble", role="alert"),
    ]
    actions = [
        button("Dissolve", look="quiet danger", id="field-dissolve", hidden=not name, title="Its words are kept"),
        button("Cancel", look="quiet push", href="#"),
        button("Save", look="primary", id="field-save"),
    ]
    return frame("Edit the semantic field" if name else "New semantic field", body, actions=actions)


@callback(
    Output("field-trouble", "children"),
    Input("field-save", "n_clicks"),
    Input("field-dissolve", "n_clicks"),
    Input("field-name", "n_submit"),
    State("field-shown", "data"),
    State("field-before", "data"),
    State("field-name", "value"),
    State("field-words", "value"),
    prevent_initial_call=True,
)
def save_field(*values: Any) -> str | None:
    *presses, old_name, before, name, members = values
    if not any(presses):
        return None
    try:
        if ctx.triggered_id == "field-dissolve":
            dissolve_field(studio().words, old_name)
        elif not old_name and normal_name(name) in user_fields(studio().words):
            return f"There is a semantic field “{name}” already. Choose another name."
        else:
            keep_field(studio().words, name, members, replacing=old_name or None, shown=before)
    except LadecaError as error:
        return str(error)
    _close()
    return None


@dialog("afresh")
def afresh_dialog(_parameters: Parameters) -> Component:
    body = [
        dmc.Checkbox(id="afresh-map", label="Lay the words out anew, and forget where I moved them", checked=True),
        dmc.Checkbox(id="afresh-fields", label="Find the semantic fields anew, and forget those that I made"),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Arrange", look="primary", id="afresh-do")]
    return frame("Arrange afresh", body, actions=actions)


@callback(
    Input("afresh-do", "n_clicks"),
    State("afresh-map", "checked"),
    State("afresh-fields", "checked"),
    running=[(Output("afresh-do", "disabled"), True, False)],
    prevent_initial_call=True,
)
def arrange_afresh(clicks: int | None, places: bool, fields: bool) -> None:
    if not clicks:
        return
    if places:
        rearrange(studio().words)
    if fields:
        reset_fields(studio().words)
    _close()


@dialog("remove")
def remove_dialog(parameters: Parameters) -> Component:
    names = [studio().words[name].name for name in parameters.getlist("word")]
    body = [
        dcc.Store(id="remove-shown", data=names),
        html.P(quoted(names)),
        html.P("No picture is removed. A word can be restored at the foot of the Words page.", className="faint"),
        html.P(id="remove-trouble", className="trouble", role="alert"),
    ]
    actions = [button("Cancel", look="quiet", href="#"), button("Remove", "delete", look="danger", id="remove-do")]
    return frame(f"Remove {counted(len(names), 'word')}?", body, actions=actions)


@callback(
    Output("remove-trouble", "children"),
    Input("remove-do", "n_clicks"),
    State("remove-shown", "data"),
    prevent_initial_call=True,
)
def remove(clicks: int | None, names: list[str]) -> str | None:
    if not clicks:
        return None
    words = studio().words
    try:
        with words.art.database.transaction():  # all or none; a compound goes before its parts
            for name in sorted(names, key=lambda name: -getattr(words[name], "depth", 0)):
                del words[name]
    except LadecaError as error:
        return str(error)
    notices.show(f"Removed {quoted(names)}.")
    _close()
    return None
