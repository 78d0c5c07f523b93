"""`ladeca index`: assigning terms, reviewing them, and writing them out."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ladeca_app.cli.common import Json, open_collection, progress_bar, say, show, show_json, show_table

if TYPE_CHECKING:
    from ladeca_indexes import Index, Term

app = typer.Typer(help="Index the collection with ICONCLASS, the AAT or terms of your own.", no_args_is_help=True)

Facet = Annotated[str, typer.Option(help="A set of categories that exclude each other, such as genre.")]
Within = Annotated[str, typer.Option("--thesaurus", help="ICONCLASS, AAT, temporary, or one that you have loaded.")]
TermArgument = Annotated[str, typer.Argument(help="A notation, a number, a URI or a label.")]
Pictures = Annotated[list[str] | None, typer.Option(help="A picture. Repeat the option for more.")]


def open_index(context: typer.Context) -> "Index":
    from ladeca_indexes import Index

    return Index(open_collection(context))


def term_json(term: "Term") -> dict[str, Any]:
    return {"uri": term.uri, "code": term.code, "label": term.label, "thesaurus": term.thesaurus}


def _last_step(index: "Index", as_json: bool, **result: Any) -> None:
    summary = next((step.summary for step in index.journal.history() if step.current), "")
    show_json({"step": summary, **result}) if as_json else say(f"{summary}.")


@app.command()
def status(
    context: typer.Context,
    target: Annotated[int | None, typer.Option(help="Set how many may have the same terms.")] = None,
    as_json: Json = False,
) -> None:
    """Coverage, and granularity against your target."""
    from ladeca_indexes import workflow

    index = open_index(context)
    if target is not None:
        workflow.set_target(index, target)
    now, categories = workflow.standing(index), index.categories()
    if as_json:
        listed = [{"word": c.word, "terms": c.terms, "facet": c.facet} for c in categories]
        return show_json(now._asdict() | {"granularity": now.granularity._asdict(), "categories": listed})
    return show(
        f"Coverage: {now.indexed:,} of {now.pictures:,} pictures have a term, {now.confirmed:,} a confirmed one.",
        f"Granularity: up to {now.largest_cell:,} pictures share their terms, {now.granularity.mean:,.1f} on average.",
        f"Target: at most {now.target:,}, which {now.within_target:,} indexed pictures meet.",
        *(
            f"“{c.word}”: {'; '.join(str(index.thesauri.term(uri)) for uri in c.terms) or 'unfinished'}"
            for c in categories
        ),
    )


@app.command("next")
def next_(
    context: typer.Context,
    begin: Annotated[str, typer.Option(help="Begin a category of this name from the set.")] = "",
    skip: Annotated[int, typer.Option(min=0, help="Pass over so many sets.")] = 0,
    facet: Facet = "",
    as_json: Json = False,
) -> None:
    """Propose the initial set of the next category."""
    from ladeca import LadecaError
    from ladeca_indexes import workflow

    index = open_index(context)
    if (found := next(islice(workflow.initial_sets(index, facet), skip, None), None)) is None:
        raise LadecaError("There is no further set. To go on, lower the target: ladeca index status --target N")
    if begin:
        workflow.begin(index, begin, found.images, facet=facet)
        say(f"Correct “{begin}” with `ladeca word correct`, then give it terms with `ladeca index assign`.")
    if as_json:
        return show_json(found._asdict() | {"images": found.images.ids})
    say(f"“{found.name}”: typical of {found.size_text} in a cell of {found.cell_size:,}.")
    return show(*(str(image.path) for image in found.images))


@app.command()
def suggest(context: typer.Context, word: str, thesaurus: Within = "", as_json: Json = False) -> None:
    """Terms that may suit a word's pictures."""
    from ladeca_indexes.suggesting import suggest_terms

    found = suggest_terms(open_index(context), word, thesaurus)
    if as_json:
        return show_json([term_json(term) | {"reason": reason} for term, reason in found])
    return show_table(["why", "term"], [(reason, term) for term, reason in found])


@app.command()
def assign(
    context: typer.Context,
    word: str,
    terms: list[str],
    facet: Annotated[str | None, typer.Option(help="The facet that it is a category of.")] = None,
    as_guesses: Annotated[
        bool, typer.Option("--as-guesses", help="Do not count the word's examples as your verdicts.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Give terms to all the pictures of a word."""
    from ladeca_indexes import workflow

    index = open_index(context)
    _last_step(index, as_json, pictures=workflow.finish(index, word, terms, facet, as_guesses=as_guesses))


@app.command()
def judge(
    context: typer.Context,
    term: TermArgument,
    yes: Pictures = None,
    no: Pictures = None,
    unsure: Pictures = None,
    as_json: Json = False,
) -> None:
    """Confirm or reject a term for single pictures."""
    index = open_index(context)
    index.judge(term, yes or (), no or (), unsure or ())
    _last_step(index, as_json)


@app.command("list")
def list_(
    context: typer.Context, pictures: Annotated[list[str] | None, typer.Argument()] = None, as_json: Json = False
) -> None:
    """The terms of some pictures or of all, and where each came from."""
    found = open_index(context).assignments(pictures or None)
    if as_json:
        return show_json(
            [
                {"id": a.image.id, "term": term_json(a.term), "source": a.source, "word": a.word, "time": a.time}
                for a in found
            ]
        )
    rows = [(a.image.path.name, a.source, a.word, a.term) for a in found]
    return show_table(["picture", "source", "guessed by", "term"], rows)


@app.command()
def review(
    context: typer.Context,
    accept: Annotated[bool, typer.Option("--accept", help="Take all proposals for new pictures, as guesses.")] = False,
    as_json: Json = False,
) -> None:
    """Proposals for new pictures, likely mistakes and omissions, and border cases. Answer with `judge`."""
    from ladeca_indexes import review

    index = open_index(context)
    for queue in review.new_pictures(index) if accept else ():
        review.accept_guesses(index, queue)
        _last_step(index, as_json=False)
    queues = review.new_pictures(index) + review.slips(index)
    queues += [
        q for facet, terms in index.facets().items() if len(terms) > 1 for q in review.border_cases(index, facet)
    ]
    if unchecked := review.unchecked(index):
        say(unchecked)
    if as_json:
        return show_json(
            [{"kind": q.kind, "terms": list(map(term_json, q.terms)), "images": q.images.ids} for q in queues]
        )
    rows = [(q.kind, "; ".join(map(str, q.terms)), image.path) for q in queues for image in q.images]
    return show_table(["kind", "should it have", "picture"], rows) if rows else say("There is nothing to review.")


@app.command("share-out")
def share_out(context: typer.Context, facet: str, as_json: Json = False) -> None:
    """Guess anew which of a facet's terms each picture has. Confirmed terms stay."""
    from ladeca_indexes import borders

    with progress_bar() as progress:
        changed = borders.share_out(open_index(context), facet, progress)
    show_json({"changed": changed}) if as_json else say(f"Guesses changed: {changed:,}.")


@app.command()
def read(context: typer.Context, field: str, thesaurus: Within = "", as_json: Json = False) -> None:
    """Count a field of the catalogue as terms. Name the thesaurus if it holds labels."""
    from ladeca.wording import counted, quoted
    from ladeca_indexes.catalogue import read_field

    found = read_field(open_index(context), field, thesaurus)
    unknown = f" Not understood: {quoted(found.unknown)}." if found.unknown else ""
    show_json(found._asdict()) if as_json else say(f"Found {counted(found.terms, 'term')}.{unknown}")


@app.command()
def words(
    context: typer.Context,
    field: str,
    least: Annotated[int, typer.Option(min=1, help="Leave out terms that fewer pictures have.")] = 1,
    as_json: Json = False,
) -> None:
    """Form a word for each term in a field, and for their ancestors."""
    from ladeca_indexes.catalogue import form_words, read_field

    index = open_index(context)
    if field not in index.state().fields:
        read_field(index, field)
    with progress_bar() as progress:
        names = form_words(index, field, least=least, progress=progress)
    show_json(names) if as_json else show(*names)


@app.command()
def contradictions(context: typer.Context, as_json: Json = False) -> None:
    """Pictures that belong to a narrower term, but not to a broader one."""
    from ladeca_indexes import catalogue

    found = catalogue.contradictions(open_index(context))
    if as_json:
        return show_json([one._asdict() | {"images": one.images.ids} for one in found])
    rows = [(len(one.images), one.narrower, one.broader) for one in found]
    return show_table(["pictures", "in", "but not in"], rows) if rows else say("No picture contradicts the hierarchy.")


@app.command()
def export(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help=".csv or .xlsx for the index; .ttl, .rdf, .nt or .jsonld for SKOS.")],
    confirmed: Annotated[bool, typer.Option("--confirmed", help="Leave out the guesses of words.")] = False,
    key: Annotated[str | None, typer.Option(help="The catalogue's column of accession numbers.")] = None,
    base: Annotated[str, typer.Option(help="For SKOS: the address under which the words are published.")] = "",
    language: Annotated[str, typer.Option(help="For SKOS: the language of the words' names.")] = "en",
    as_json: Json = False,
) -> None:
    """Write the index as a table, or the vocabulary as SKOS."""
    from ladeca_indexes.writing import RDF_FORMATS, write_index, write_skos

    index = open_index(context)
    if file.suffix[1:].lower() in RDF_FORMATS:
        what, count = "concepts", write_skos(index, file, base=base, language=language)
    else:
        what, count = "rows", write_index(index, file, confirmed=confirmed, key=key)
    show_json({"file": file, what: count}) if as_json else say(f"Wrote {file} ({what}: {count:,}).")


@app.command()
def history(context: typer.Context, as_json: Json = False) -> None:
    """The steps of the index, oldest first."""
    steps = open_index(context).journal.history()
    if as_json:
        return show_json([step._asdict() for step in steps])
    return show_table(["step", "time", "what"], [(f"{s.number}{' *' * s.current}", s.time, s.summary) for s in steps])


@app.command()
def undo(context: typer.Context) -> None:
    """Take back the latest step."""
    say(f"Undone: {open_index(context).journal.undo()}.")


@app.command()
def redo(context: typer.Context) -> None:
    """Do an undone step again."""
    say(f"Redone: {open_index(context).journal.redo()}.")
