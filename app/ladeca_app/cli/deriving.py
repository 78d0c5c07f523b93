"""`ladeca word`: new words from old ones, from sets and from the catalogue; and editions for citing."""

from typing import TYPE_CHECKING, Annotated

import typer

from ladeca_app.cli.collection import show_images
from ladeca_app.cli.common import Json, open_vocabulary, pairs, progress_bar, say, show, show_json, show_table
from ladeca_app.cli.words import Name, report_saved, show_words

if TYPE_CHECKING:
    from ladeca import Vocabulary
    from ladeca.semantics.clustering import Proposal

app = typer.Typer()

Expression = Annotated[str, typer.Argument(help="A word, or an expression such as 'sea & ~storm'.", show_default=False)]
Count = Annotated[int | None, typer.Option(help="The number of clusters. By default LadeCA chooses.")]
Keep = Annotated[list[int] | None, typer.Option(metavar="NUMBER", help="Keep only these clusters as words.")]
Preview = Annotated[bool, typer.Option("--preview", help="List the clusters, and keep none.")]


@app.command()
def define(
    context: typer.Context, name: Name, expression: Expression, description: str = "", json: Json = False
) -> None:
    """Name a compound, or redefine one. It follows its parts when they change."""
    words = open_vocabulary(context)
    compound = words.compound(expression, name, description)
    with words.art.database.transaction():
        if name in words and name not in words.simple_names():
            old = words[name]
            words[name] = compound.with_details(
                description=description or old.description, representative=old.chosen_representative
            )
        else:
            words.add(compound)
    report_saved(words, name, json)


@app.command()
def convert(context: typer.Context, name: Name, json: Json = False) -> None:
    """Turn a compound into a simple word, so that it can be corrected."""
    from ladeca.words.deriving import as_simple

    words = open_vocabulary(context)
    words.revise(name, lambda word: as_simple(words.art, word))
    report_saved(words, name, json)


@app.command()
def deviate(
    context: typer.Context,
    name: Name,
    widen: Annotated[float | None, typer.Option(help="From -1 (narrow) through 0 (as learned) to 1 (wide).")] = None,
    weight: Annotated[
        list[str] | None, typer.Option(metavar="FUNCTION=FACTOR", help="From 0 to 4, for a function or a group.")
    ] = None,
    json: Json = False,
) -> None:
    """Widen or narrow a word, or change the weights of its functions."""
    try:
        weights = {function: float(factor) for function, factor in pairs(weight, "FUNCTION=FACTOR")}
    except ValueError:
        raise typer.BadParameter("A factor must be a number, as in palette=1.5.") from None
    words = open_vocabulary(context)
    words.update_word(name, lambda word: word.deviate(widen=widen, weights=weights))
    report_saved(words, name, json)


@app.command()
def crossfade(
    context: typer.Context,
    first: Expression,
    second: Expression,
    amount: Annotated[float, typer.Option(help="From 0, the first word, to 1, the second.")] = 0.5,
    name: Annotated[str, typer.Option(help="Keep the blend as a word of this name.")] = "",
    json: Json = False,
) -> None:
    """List the pictures on the way from one word to another."""
    from ladeca.words import deriving

    words = open_vocabulary(context)
    blend = deriving.crossfade(words.resolve(first), words.resolve(second), amount)
    if name:
        report_saved(words, words.add(deriving.as_simple(words.art, blend, name)).name, json)
    else:
        show_images(blend.members(words.art), json)


def offer(words: "Vocabulary", proposals: list["Proposal"], keep: list[int] | None, preview: bool, json: bool) -> None:
    """List proposed words, or keep those that the user has chosen."""
    from ladeca.semantics.clustering import accept

    if preview and json:
        show_json(
            [{"name": p.name, "size": p.size, "estimated": p.estimated, "images": p.images.ids} for p in proposals]
        )
    elif preview:
        rows = (
            (n, p.name, "about " * p.estimated + str(p.size), "; ".join(i.title for i in p.images[:3]))
            for n, p in enumerate(proposals, 1)
        )
        show_table(("number", "name", "size", "typical pictures"), rows)
    elif keep and not set(keep) <= set(range(1, len(proposals) + 1)):
        raise typer.BadParameter(f"The clusters have the numbers 1 to {len(proposals)}.")
    else:
        with progress_bar() as progress:
            names = accept(words, [p for n, p in enumerate(proposals, 1) if not keep or n in keep], progress)
        show_words(words, names, json)


@app.command()
def split(
    context: typer.Context,
    expression: Expression,
    count: Count = None,
    keep: Keep = None,
    preview: Preview = False,
    json: Json = False,
) -> None:
    """Split a word into sub-words."""
    from ladeca.semantics import clustering

    words = open_vocabulary(context)
    with progress_bar() as progress:
        proposals = clustering.split(words, expression, count, progress)
    offer(words, proposals, keep, preview, json)


@app.command()
def propose(
    context: typer.Context, count: Count = None, keep: Keep = None, preview: Preview = False, json: Json = False
) -> None:
    """Get a first vocabulary by clustering the whole collection."""
    from ladeca.semantics import clustering

    words = open_vocabulary(context)
    with progress_bar() as progress:
        proposals = clustering.propose(words, count=count, progress=progress)
    offer(words, proposals, keep, preview, json)


@app.command()
def from_set(context: typer.Context, name: Name, pictures: list[str], json: Json = False) -> None:
    """Form a word for exactly these pictures."""
    from ladeca.words import deriving

    words = open_vocabulary(context)
    report_saved(words, words.add(deriving.from_set(words.art, name, pictures)).name, json)


@app.command()
def from_field(
    context: typer.Context,
    field: str,
    least: Annotated[int, typer.Option(min=1, help="Leave out values that fewer pictures have.")] = 1,
    json: Json = False,
) -> None:
    """Form a word for each value of a catalogue field."""
    from ladeca.words import deriving

    words = open_vocabulary(context)
    with progress_bar() as progress:
        names = deriving.from_field(words, field, least=least, progress=progress)
    show_words(words, names, json)


@app.command()
def note(context: typer.Context, name: Name, picture: str, text: str) -> None:
    """Keep a remark on a picture with a word. An empty text removes it."""
    words = open_vocabulary(context)
    words.update_word(name, lambda word: word.with_note(words.art.image(picture), text, words.art))
    say("Saved the note." if text.strip() else "Removed the note.")


@app.command()
def freeze(context: typer.Context, name: Name, note: str = "", json: Json = False) -> None:
    """Keep a dated edition of a word and its members, for citing."""
    from ladeca.words import citing

    editions(context, name, citing.freeze(open_vocabulary(context), name, note).number, json)


@app.command()
def editions(
    context: typer.Context,
    name: Name,
    number: Annotated[int | None, typer.Argument(help="Only this one.", show_default=False)] = None,
    json: Json = False,
) -> None:
    """List a word's editions. With --json, their members too."""
    from ladeca.words import citing

    words = open_vocabulary(context)
    found = citing.editions(words, name) if number is None else [citing.edition(words, name, number)]
    if json:
        listed = [
            {"number": e.number, "time": e.time, "note": e.note, "citation": e.citation}
            | {"counts": e.counts._asdict(), "members": e.members}
            for e in found
        ]
        show_json(listed if number is None else listed[0])
    elif found:
        show(*(f"{edition.citation} {edition.note}".strip() for edition in found))
    else:
        say(f"“{name}” has no edition yet. `ladeca word freeze` makes one.")
