"""Commands that look after the collection: checking it, relinking originals and backing up."""

from pathlib import Path
from typing import Annotated

import typer

from ladeca_app.cli.common import (
    Json,
    open_collection,
    progress_bar,
    say,
    show,
    show_json,
)

app = typer.Typer()


@app.command()
def check(context: typer.Context, json: Json = False) -> None:
    """Look for damage, and rebuild whatever can be derived from the rest or from the originals."""
    import ladeca
    from ladeca.errors import DamageError
    from ladeca.upkeep.findings import Findings

    try:
        with progress_bar() as progress:
            findings = ladeca.check(open_collection(context), progress)
    except DamageError as error:  # it cannot even be opened
        findings = Findings()
        findings.give_up(error)
    if json:
        show_json({"ok": not findings.damage, **vars(findings)})
    else:
        show(*findings.summary())
    if findings.damage:
        raise typer.Exit(1)


@app.command()
def relink(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Where they are now, or a folder above that.", show_default=False)],
    json: Json = False,
) -> None:
    """Find originals that have been moved or renamed. No picture is added."""
    with progress_bar() as progress:
        relinked = open_collection(context).relink(folder, progress)
    if json:
        show_json(relinked._asdict())
    else:
        show(*relinked.summary())


@app.command()
def backup(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="A folder that does not exist yet.", show_default=False)],
) -> None:
    """Copy the collection with all its words, even while it is in use. Originals are not copied."""
    import ladeca

    ladeca.back_up(open_collection(context), folder)
    say(f"Backed up to {folder}. It opens like any other collection, with --collection.")
