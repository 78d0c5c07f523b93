"""The `ladeca` command. Each command imports the library only when it runs, so that `--help` is instant."""

import io
import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ladeca_app.cli import (
    adding,
    classify,
    collection,
    deriving,
    exporting,
    index,
    overviews,
    publishing,
    quality,
    relations,
    serving,
    thesauri,
    upkeep,
    words,
)
from ladeca_app.cli.common import say

app = typer.Typer(
    help="Teach the computer words for pictures, and explore collections of visual art with them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(serving.app)
app.add_typer(adding.app)
app.add_typer(collection.app)
app.add_typer(upkeep.app)
app.add_typer(exporting.app)
app.add_typer(publishing.app)
words.app.add_typer(deriving.app)
words.app.add_typer(quality.app)
app.add_typer(words.app, name="word")
app.add_typer(relations.app)
app.add_typer(overviews.app)
app.add_typer(classify.app, name="classify")
index.app.add_typer(thesauri.app)
app.add_typer(index.app, name="index")


@app.callback()
def _choose_collection(
    context: typer.Context,
    collection: Annotated[
        Path | None,
        typer.Option(envvar="LADECA_COLLECTION", help="The collection's folder. By default, one in your data folder."),
    ] = None,
) -> None:
    context.obj = collection


def _collection_first(arguments: Sequence[str]) -> list[str]:
    """People put --collection after the command as often as before it."""
    for place, argument in enumerate(arguments):
        if argument.partition("=")[0] == "--collection":
            end = place + (1 if "=" in argument else 2)
            return [*arguments[place:end], *arguments[:place], *arguments[end:]]
    return list(arguments)


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal may lack the letters of a name. A file must not, but Windows would write it in a code page.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    try:
        app(_collection_first(sys.argv[1:] if arguments is None else arguments), prog_name="ladeca")
    except Exception as error:
        from ladeca.errors import LadecaError

        if not isinstance(error, LadecaError):
            raise
        say(str(error))
        sys.exit(1)
