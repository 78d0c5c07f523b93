"""Commands that say what the collection holds."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ladeca_app.cli.common import (
    Json,
    collection_path,
    open_vocabulary,
    pairs,
    say,
    show,
    show_json,
    show_json_list,
    show_table,
)

if TYPE_CHECKING:
    from ladeca import Image, Images

app = typer.Typer()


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
