"""Commands on the collection as a whole."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ladeca_app.cli.common import (
    Json,
    collection_path,
    open_collection,
    open_vocabulary,
    pairs,
    progress_bar,
    say,
    show,
    show_json,
    show_json_list,
    show_table,
)

if TYPE_CHECKING:
    from ladeca import Image, Images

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
def images(
    context: typer.Context,
    expression: Annotated[str, typer.Argument(help="A word, or an expression such as 'sea & ~storm'.")] = "",
    text: Annotated[str, typer.Option(help="Words that the record must hold.")] = "",
    where: Annotated[list[str] | None, typer.Option(metavar="FIELD=VALUE", help="Filter by a field.")] = None,
    years: Annotated[tuple[int, int] | None, typer.Option(metavar="FROM TO", help="Filter by date.")] = None,
    phrase: Annotated[str, typer.Option(help="Order by what the pictures show.")] = "",
    like: Annotated[list[str] | None, typer.Option(metavar="PICTURE", help="Order by likeness.")] = None,
    limit: Annotated[int | None, typer.Option(min=0, help="List no more than this.")] = None,
    json: Json = False,
) -> None:
    """List pictures: all of them, or a word's members, best first."""
    import ladeca

    words = open_vocabulary(context)
    fields: dict[str, list[str]] = {}
    for field, value in pairs(where, "FIELD=VALUE"):
        fields.setdefault(field, []).append(value)
    within = words.evaluate(expression) if expression.strip() else None
    found = ladeca.search(words.art, text, phrase=phrase, like=like or (), where=fields, years=years, within=within)
    show_images(found[:limit], json)


def image_json(image: "Image") -> dict[str, Any]:
    return {
        "id": image.id,
        "path": str(image.path),
        "metadata": image.metadata,
        "years": image.years,
        "rights": image.rights,
        "attribution": image.attribution,
        "page": image.page,
        "paths": [str(path) for path in image.paths],
        "rows": image.rows,
        "width": image.width,
        "height": image.height,
        "crop": image.crop,
    }


def show_images(found: "Images | list[Image]", json: bool) -> None:
    if json:
        show_json_list(map(image_json, found))
    elif len(found):
        # The credit shares the last cell, which alone is never cut short.
        rows = (
            (i.id, i.title[:40], i.artist[:28], i.date[:14], f"{i.path} {i.credit and f'({i.credit})'}") for i in found
        )
        show_table(("id", "title", "artist", "date", "path"), rows)
    else:
        say("No picture fits.")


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


@app.command()
def info(context: typer.Context, json: Json = False) -> None:
    """Say where the collection is and what it holds."""
    import ladeca
    from ladeca.collection.database import FORMAT

    words = open_vocabulary(context)
    art = words.art
    size = sum(file.stat().st_size for file in art.path.rglob("*") if file.is_file())
    facts = {
        "path": str(art.path),
        "format": FORMAT,
        "images": len(art),
        "words": len(words),
        "fields": art.fields(),
        "years": art.year_span(),
        "awaiting_network": art.awaiting_network,
        "model_is_here": ladeca.model_is_here(),
        "bytes": size,
    }
    if json:
        return show_json(facts)
    show(f"Collection  {art.path}", f"Pictures    {len(art):,}", f"Words       {len(words):,}")
    show(f"Fields      {', '.join(art.fields()) or 'none'}")
    show(f"Years       {' to '.join(map(str, art.year_span() or ['unknown']))}")
    show(f"On disk     {size / 1e6:,.1f} MB")
    if art.awaiting_network:
        show(f"The SigLIP model has yet to study {art.awaiting_network:,} of the pictures. Run: ladeca describe")
    return None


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


@app.command()
def functions(context: typer.Context, json: Json = False) -> None:
    """List the comparison functions, with the weight that each has earned in your words."""
    import ladeca
    from ladeca.collection.database import FILE
    from ladeca.comparison.registry import GROUPS

    weights = open_vocabulary(context).function_weights() if (collection_path(context) / FILE).exists() else {}
    listed = [
        {"name": f.name, "group": f.group, "description": f.description, "weight": weights.get(f.name, 0.0)}
        | {"descriptor": f.descriptor.name, "extra": f.extra}
        for f in sorted(ladeca.functions().values(), key=lambda f: (GROUPS.index(f.group), -weights.get(f.name, 0)))
    ]
    if json:
        show_json(listed)
    else:
        rows = ((f["name"], f["group"], f"{f['weight']:6.1%}", f["description"]) for f in listed)
        show_table(("function", "group", "weight", "what it compares"), rows)
