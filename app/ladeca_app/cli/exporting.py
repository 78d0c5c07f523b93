"""The command that hands pictures to people who have no LadeCA."""

from dataclasses import replace
from typing import Annotated

import typer

from ladeca_app.cli.common import Json, open_vocabulary, progress_bar, say, show_json

app = typer.Typer()


@app.command()
def export(
    context: typer.Context,
    expression: Annotated[str, typer.Argument(help="A word, an expression such as 'sea & ~storm', or '' for all.")],
    file: Annotated[
        str,
        typer.Argument(
            help="A table (.csv, .xlsx), a IIIF manifest (.json), a printable plate (.html), "
            "or a folder of pictures (.zip, or no extension)."
        ),
    ],
    picture: Annotated[list[str] | None, typer.Option(help="Export only the pictures that are named so.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Export only the first so many.")] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="Where a manifest will be published.")] = None,
    json: Json = False,
) -> None:
    """Export pictures with their scores, records and rights. The file's extension gives the format."""
    from ladeca.files import user_path
    from ladeca.wording import counted
    from ladeca_app import exports

    selection = exports.Selection.of_expression(open_vocabulary(context), expression)
    if picture:
        selection = replace(selection, images=selection.art.select(dict.fromkeys(map(selection.art.image, picture))))
    selection = selection.first(limit)
    with progress_bar() as progress:
        notes = exports.export(selection, file, base_url=base_url, progress=progress)
    say("\n".join([f"Exported {counted(len(selection), 'picture')} to {file}.", *notes]))
    if json:
        show_json({"path": user_path(file).resolve(), "exported": len(selection), "notes": notes})
