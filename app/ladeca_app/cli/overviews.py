"""Commands that read a collection through its whole vocabulary."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ladeca_app.cli.common import Json, open_vocabulary, progress_bar, say, show, show_json, show_table
from ladeca_app.cli.deriving import Count, Expression, Keep, Preview, offer
from ladeca_app.cli.relations import Filled, Within, reference_set
from ladeca_app.cli.words import show_words

app = typer.Typer()
vocabulary_app = typer.Typer(help="Exchange words with other collections and colleagues.", no_args_is_help=True)
app.add_typer(vocabulary_app, name="vocabulary")

CELLS_WITH_EXPRESSION = 1000


@app.command()
def topology(
    context: typer.Context,
    picture: Annotated[str, typer.Option(help="Show only this picture's smallest cover.")] = "",
    limit: Annotated[int | None, typer.Option(min=1, help="Cells to list. By default 20, or all with --json.")] = None,
    within: Within = "",
    filled: Filled = None,
    json: Json = False,
) -> None:
    """List the cells, the sets of pictures that the words cannot tell apart, coarsest first."""
    from ladeca.semantics import topology as topologies
    from ladeca.wording import counted

    words = open_vocabulary(context)
    space = topologies.topology(words, reference_set(words, within, filled))
    cells = [space.cover_at(int(words.art.select(picture).positions[0]))] if picture else space.cells
    granularity = space.granularity
    if json:
        listed: list[dict[str, Any]] = [{"words": cell.words, "size": cell.size} for cell in cells[:limit]]
        for entry, cell in zip(listed[:CELLS_WITH_EXPRESSION], cells, strict=False):
            entry["expression"] = cell.expression
        return show_json({"cells": listed, "granularity": granularity._asdict()})
    show(f"{counted(granularity.cells, 'cell')}. The average picture's cell holds {granularity.mean:,.1f} pictures.")
    return show_table(
        ("cell", "size", "expression"), ((c.index + 1, c.size, c.expression) for c in cells[: limit or 20])
    )


@app.command()
def refine(
    context: typer.Context,
    cell: Annotated[int, typer.Option(min=1, help="The cell to split, as `topology` numbers them.")] = 1,
    until: Annotated[int | None, typer.Option(min=1, help="Go on until no cell has more pictures than this.")] = None,
    steps: Annotated[int, typer.Option(min=1, help="With --until: split no more cells than this.")] = 20,
    count: Count = None,
    keep: Keep = None,
    preview: Preview = False,
    json: Json = False,
) -> None:
    """Form words that split the coarsest cell."""
    from ladeca.semantics import clustering
    from ladeca.semantics.topology import topology as topology_of
    from ladeca.wording import counted

    words = open_vocabulary(context)
    cells = topology_of(words).cells
    if cell > len(cells):
        raise typer.BadParameter(f"There is no cell {cell}: the topology has {counted(len(cells), 'cell')}.")
    if until and not preview:
        with progress_bar() as progress:
            names = clustering.refine(words, largest=until, steps=steps, progress=progress)
        return show_words(words, names, json)
    with progress_bar() as progress:
        proposals = clustering.propose(words, cells[cell - 1].images, count, progress=progress)
    return offer(words, proposals, keep, preview, json)


@app.command()
def network(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The GraphML file to write.")],
    cells: Annotated[bool, typer.Option("--cells", help="The network of cells, not of words and fields.")] = False,
) -> None:
    """Export the semantic network as GraphML."""
    from ladeca.collection.targets import check_target
    from ladeca.files import replacing
    from ladeca.semantics import networks
    from ladeca.wording import counted

    words = open_vocabulary(context)
    check_target(words.art.database, file)
    graph = (networks.cell_network if cells else networks.word_network)(words)
    with replacing(file) as opened:
        opened.write(networks.graphml(graph))
    say(f"Wrote {counted(len(graph), 'node')} and {counted(graph.number_of_edges(), 'link')} to {file}.")


@app.command("map")
def word_map(
    context: typer.Context,
    afresh: Annotated[bool, typer.Option("--afresh", help="Drop the kept arrangement.")] = False,
    json: Json = False,
) -> None:
    """Show where each word stands on the Kohonen map."""
    from ladeca.semantics.arrangement import arrangement, rearrange

    words = open_vocabulary(context)
    if afresh:
        rearrange(words)
    found = arrangement(words)
    listed = [(name, *place, found.sizes[name]) for name, place in sorted(found.places.items(), key=lambda p: p[1])]
    headings = "word", "row", "column", "members"
    if json:
        show_json([dict(zip(headings, row, strict=True)) for row in listed])
    else:
        show_table(headings, listed)


@app.command()
def share(
    context: typer.Context,
    expression: Expression,
    by: Annotated[str, typer.Option(help="time, artist, or a field of the catalogue.")] = "time",
    json: Json = False,
) -> None:
    """Show a word's share over time, or by artist."""
    from ladeca.semantics.distribution import share_by, share_over_time

    words = open_vocabulary(context)
    found = (
        share_over_time(words, expression)
        if by == "time"
        else share_by(words, expression, None if by == "artist" else by)
    )
    if json:
        show_json([part._asdict() | {"share": part.share} for part in found])
    else:
        show_table((by, "members", "of", "share"), ((*p, f"{p.share:4.0%} {'█' * round(30 * p.share)}") for p in found))


@app.command()
def compare(
    context: typer.Context,
    other: Annotated[Path | None, typer.Argument(help="Another collection. By default, this one.")] = None,
    first: Annotated[str, typer.Option(metavar="EXPRESSION", help="Only these pictures of this collection.")] = "",
    second: Annotated[str, typer.Option(metavar="EXPRESSION", help="Only these pictures of the other.")] = "",
    json: Json = False,
) -> None:
    """Compare two collections, or two parts of one, word by word."""
    import ladeca
    from ladeca.semantics.contrast import Side, contrast

    if not (other or first or second):
        raise typer.BadParameter("Name another collection, or two parts of this one with --first and --second.")
    words = open_vocabulary(context)
    arts = words.art, context.with_resource(ladeca.open(other)) if other else words.art
    a, b = (
        Side(art, words.resolve(part).members(art) if part else None, part)
        for art, part in zip(arts, (first, second), strict=True)
    )
    with progress_bar() as progress:
        differences, warnings = contrast(words, a, b, progress)
    if json:
        listed = [
            {"word": d.word, "counts": d.counts, "shares": d.shares, "unlike_basis": d.unlike_basis}
            for d in differences
        ]
        return show_json({"sides": [a.name, b.name], "words": listed, "warnings": warnings})
    rows = ((d.word, *(f"{s:6.1%} ({n:,})" for s, n in zip(d.shares, d.counts, strict=True))) for d in differences)
    show_table(("word", a.name, b.name), rows)
    return say("\n".join(warnings)) if warnings else None


@vocabulary_app.command("export")
def export_words(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="The file to write, such as prints.ladeca-words.")],
    names: Annotated[list[str] | None, typer.Argument(help="By default, all words.")] = None,
) -> None:
    """Write words to one portable file."""
    from ladeca.semantics.portable import export_vocabulary
    from ladeca.wording import counted

    say(f"Wrote {counted(len(export_vocabulary(open_vocabulary(context), file, names or None)), 'word')} to {file}.")


@vocabulary_app.command("import")
def import_words(context: typer.Context, file: Path, json: Json = False) -> None:
    """Add the words of such a file to this collection."""
    from ladeca.semantics.portable import import_vocabulary

    words = open_vocabulary(context)
    imported = import_vocabulary(words, file)
    for old, new in imported.renamed.items():
        say(f"The name “{old}” was taken, so the new word is “{new}”.")
    if json:
        show_json(imported._asdict())
    else:
        show_words(words, imported.added + imported.unchanged, json)
