"""Put the Dash app together."""

import importlib
import mimetypes
import os

from dash import Dash, Input, _dash_renderer
from flask import Flask

from ladeca_app.web import board, comparisons, guard, notices, outbox, routes, shell
from ladeca_app.web.dialogs import vocabulary_file
from ladeca_app.web.explorer.routes import routes as explorer_routes
from ladeca_app.web.studio import Studio

REACT = "19.2.4"  # dash-mantine-components 3 needs it; Dash ships it, but starts with 18
MEDIA_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
VIEWS = (
    "pages.collection",
    "pages.words",
    "pages.workshop",
    "pages.explore",
    "pages.classify",
    "pages.relations",
    "pages.topology",
    "pages.compare",
    "pages.index",
    "pages.not_found_404",
    "dialogs.index_export",
    "dialogs.adding",
    "dialogs.atlas",
    "dialogs.adjust",
    "dialogs.audit",
    "dialogs.classifier",
    "dialogs.columns",
    "dialogs.combine",
    "dialogs.convert",
    "dialogs.crossfade",
    "dialogs.edit_word",
    "dialogs.editions",
    "dialogs.export",
    "dialogs.extras",
    "dialogs.from_field",
    "dialogs.history",
    "dialogs.keys",
    "dialogs.new_word",
    "dialogs.notes",
    "dialogs.picture",
    "dialogs.publish",
    "dialogs.slips",
    "dialogs.split",
    "dialogs.upkeep",
    "dialogs.verdict",
    "dialogs.why",
    "dialogs.working",
)
INDEX = """<!DOCTYPE html>
<html lang="en-GB">
<head>{%metas%}<title>{%title%}</title><link rel="icon" href="/assets/icon.svg">{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""
# Dash itself says nothing when a callback gets no answer.
NOTE_SILENCE = "(callback, result) => document.body.classList.toggle('unanswered', Boolean(result.error))"


def create_app(studio: Studio, access: guard.Access) -> Dash:
    """The app for one collection. Dash keeps pages and callbacks for the whole process, so call this only once."""
    # They would switch on debugging, which calls home, or move the assets to another host.
    for name in [name for name in os.environ if name.upper().startswith(("DASH_", "FLASK_"))]:
        del os.environ[name]
    _dash_renderer._set_react_version(REACT)  # type: ignore[no-untyped-call]
    for suffix, kind in MEDIA_TYPES.items():  # browsers insist on them, and Windows's registry may have them wrong
        mimetypes.add_type(kind, suffix)
    server = Flask(__name__, static_folder=None)
    guard.protect(server, access)
    app = Dash(
        __name__,
        server=server,  # type: ignore[arg-type]
        title="LadeCA",
        update_title=None,
        index_string=INDEX,
        assets_path_ignore=["scripts"],  # main.mjs imports them
        use_pages=True,
        pages_folder="",
        include_pages_meta=False,
        routing_callback_inputs={"_refresh": Input("refresh", "data")},
        suppress_callback_exceptions=True,
        on_error=notices.show_error,
        hooks={"callback_resolved": NOTE_SILENCE},
        add_log_handler=False,
        shared_storage=None,
        enable_mcp=False,
    )
    studio.attach(server)
    server.register_blueprint(routes.routes)
    server.register_blueprint(board.routes)
    server.register_blueprint(explorer_routes)
    server.register_blueprint(outbox.routes)
    server.register_blueprint(vocabulary_file.routes)
    server.register_blueprint(comparisons.routes)
    for view in VIEWS:
        importlib.import_module(f"{__package__}.{view}")
    app.layout = shell.layout(studio.art.name)
    return app
