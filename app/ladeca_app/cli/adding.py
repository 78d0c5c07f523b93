"""Commands that add pictures to the collection, describe, crop and remove them."""

from pathlib import Path
from typing import Annotated

import typer

from ladeca_app.cli.common import (
    Json,
    collection_path,
    open_collection,
    pairs,
    progress_bar,
    say,
    show_json,
)

app = typer.Typer()
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Describe the pictures on the Dask cluster with that scheduler.")
]


@app.command()
def add(
    context: typer.Context,
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            help="Folders and files; the address of a IIIF manifest or collection; a search such as cleveland:storm, "
            "met:storm or chicago:storm; or a catalogue whose rows hold pictures' addresses.",
            show_default=False,
        ),
    ] = None,
    catalogue: Annotated[Path | None, typer.Option(help="A table with a row for each picture.")] = None,
    key: Annotated[str | None, typer.Option(metavar="COLUMN", help="Its column that names the pictures.")] = None,
    role: Annotated[
        list[str] | None, typer.Option(metavar="ROLE=COLUMN", help="Correct a guess, as in artist=Maler.")
    ] = None,
    kinship: Annotated[Path | None, typer.Option(help="A table of artist, artist and degree of kinship.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Take only the first so many. For IIIF and museums, 1,000 by default.")
    ] = None,
    network: Annotated[bool, typer.Option(help="Run the SigLIP model too, downloading it if need be.")] = True,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Add pictures and their catalogue. If it is interrupted, run it again to go on."""
    from ladeca.collection.collection import opened_for_adding
    from ladeca.collection.kinship import kinship_summary

    roles = dict(pairs(role, "ROLE=COLUMN"))
    if kinship and not sources and not catalogue:
        art = open_collection(context)
        art.set_kinship(kinship)
        return say(kinship_summary(art.database))
    with opened_for_adding(collection_path(context)) as art, progress_bar() as progress:
        if kinship:
            art.set_kinship(kinship)
        try:
            report = art.add(
                sources or (),
                catalogue=catalogue,
                key=key,
                roles=roles,
                limit=limit,
                network=network,
                scheduler=scheduler,
                progress=progress,
            )
        except KeyboardInterrupt:
            say("Stopped. What was done is kept: run the same command again to go on.")
            raise
        if kinship:
            report.notes.append(kinship_summary(art.database))
    for path, reason in report.skipped:
        say(f"Skipped {path}: {reason}")
    say("\n".join(report.summary()))
    if json:
        show_json(report.as_json())
    if report.skipped and not (report.added or report.changed or report.unchanged or report.duplicates):
        raise typer.Exit(1)
    return None


@app.command()
def remove(context: typer.Context, pictures: list[str]) -> None:
    """Take pictures out of the collection. Their files stay, and words keep what they have learned."""
    open_collection(context).remove(pictures)
    say("Removed. Adding their files again brings them back, with your judgements.")


@app.command()
def describe(context: typer.Context, scheduler: Scheduler = None) -> None:
    """Compute the descriptors that pictures still lack, downloading the SigLIP model if need be."""
    with progress_bar() as progress:
        open_collection(context).describe(progress, scheduler=scheduler)
    say("Every picture is described.")


@app.command()
def crop(
    context: typer.Context,
    picture: str,
    box: Annotated[
        tuple[float, float, float, float] | None,
        typer.Option(metavar="LEFT TOP RIGHT BOTTOM", help="As fractions of the scan; 0 0 1 1 keeps all of it."),
    ] = None,
) -> None:
    """Say which part of a scan is the picture. Without --box, LadeCA looks for it again."""
    from ladeca import Box

    art = open_collection(context)
    art.set_crop(picture, Box(*box) if box else None)
    found = art.image(picture).crop
    say(
        f"It is described by the box {' '.join(f'{edge:.3f}' for edge in found)}."
        if found
        else "It is described whole."
    )
