"""Looking after the collection: backing it up, checking it, and finding originals that have moved."""

from datetime import datetime
from functools import partial

from dash import Input, State, callback, html
from dash.development.base_component import Component

import ladeca
from ladeca.progress import Progress
from ladeca_app.web import address, status
from ladeca_app.web.activity import Report
from ladeca_app.web.dialogs.adding import picker
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.folders import look_into
from ladeca_app.web.parts import button
from ladeca_app.web.studio import studio


@dialog("upkeep")
def upkeep_dialog(_parameters: address.Parameters) -> Component:
    task = partial(button, style={"width": 190})
    tasks = {
        "A copy of all your work, best kept on another disk.": task("Back up…", href="#backup"),
        "If you have moved or renamed your picture files.": task("Find moved originals…", href="#relink"),
        "LadeCA rebuilds what it can, and tells you the rest.": task("Check for damage", id="upkeep-check"),
    }
    body = [
        html.P(["Your work is saved at every step, in ", html.Span(str(studio().art.path), className="path")]),
        *(html.Div([start, html.P(why, className="faint")], className="row") for why, start in tasks.items()),
    ]
    return frame("Keep your work safe", body, width=600)


def _folder_dialog(name: str, parameters: address.Parameters, title: str, says: str, label: str) -> Component:
    folder = look_into(parameters.get("in"))
    body = [*picker(folder, name, {}), html.P(folder.trouble or says, className="trouble" if folder.trouble else "")]
    start = button(f"{label} “{folder.path.name or folder.path}”", look="primary", id=f"{name}-start")
    return frame(title, body, actions=[button("Cancel", look="quiet", href="#"), start], width=680)


@dialog("relink")
def relink_dialog(parameters: address.Parameters) -> Component:
    says = "Go to the folder where they are now, or to one above it. LadeCA knows them by their content, and adds none."
    return _folder_dialog("relink", parameters, "Find moved originals", says, "Look in")


@dialog("backup")
def backup_dialog(parameters: address.Parameters) -> Component:
    says = "The backup is a new folder, named with today's date. It holds all your work, but not your picture files."
    return _folder_dialog("backup", parameters, "Back up the collection", says, "Back up to")


@callback(Input("relink-start", "n_clicks"), State("add-path", "value"), prevent_initial_call=True)
def relink(clicks: int | None, typed: str) -> None:
    art = studio().art
    if clicks:
        status.start(
            "Looking for pictures", lambda progress: Report(art.relink(look_into(typed).path, progress).summary())
        )


@callback(Input("backup-start", "n_clicks"), State("add-path", "value"), prevent_initial_call=True)
def back_up(clicks: int | None, typed: str) -> None:
    art = studio().art
    target = look_into(typed).path / f"{art.name} {datetime.now():%Y-%m-%d %H.%M}.ladeca"

    def copy(_progress: Progress) -> Report:
        ladeca.back_up(art, target)
        return Report(["The backup is made.", f"It is the folder {target}."])

    if clicks:
        status.start("Backing up", copy)


@callback(Input("upkeep-check", "n_clicks"), prevent_initial_call=True)
def check(clicks: int | None) -> None:
    art = studio().art

    def report(progress: Progress) -> Report:
        findings = ladeca.check(art, progress)
        return Report(findings.summary(), failed=bool(findings.damage))

    if clicks:
        status.start("Checking", report)
