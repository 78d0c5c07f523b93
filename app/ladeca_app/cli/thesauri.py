"""`ladeca index`: searching, browsing and loading thesauri."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ladeca_app.cli.common import Json, collection_path, open_collection, progress_bar, say, show, show_json, show_table
from ladeca_app.cli.index import Within, open_index, term_json

if TYPE_CHECKING:
    from ladeca_indexes import Term, Thesauri
    from ladeca_indexes.thesauri.stored import StoredThesaurus

app = typer.Typer()

Language = Annotated[str, typer.Option(help="Of the labels. ICONCLASS has en, de, fr, it, pt and ja.")]


def _thesauri(context: typer.Context) -> "Thesauri":
    """ICONCLASS and the AAT need no collection."""
    from ladeca_indexes import Thesauri

    return open_index(context).thesauri if collection_path(context).exists() else Thesauri()


def _credit(thesauri: "Thesauri", terms: Sequence["Term"]) -> None:
    for thesaurus in thesauri.all():
        if thesaurus.notice and any(term.thesaurus == thesaurus.name for term in terms):
            say(thesaurus.notice)


def _loaded(thesaurus: "StoredThesaurus", as_json: bool) -> None:
    result = {"name": thesaurus.name, "terms": len(thesaurus)}
    show_json(result) if as_json else say(f"{thesaurus.name} is ready (terms: {len(thesaurus):,}). {thesaurus.notice}")


@app.command()
def search(
    context: typer.Context,
    text: str,
    thesaurus: Within = "",
    language: Language = "en",
    limit: Annotated[int, typer.Option(min=1, max=400)] = 20,
    as_json: Json = False,
) -> None:
    """Find terms by text in any language."""
    thesauri = _thesauri(context)
    found = thesauri.search(text, thesaurus, language, limit)
    _credit(thesauri, found)
    if as_json:
        return show_json([term_json(term) for term in found])
    return show_table(["thesaurus", "term", "label"], [(term.thesaurus, term.code, term.label) for term in found])


@app.command()
def browse(
    context: typer.Context,
    term: Annotated[str, typer.Argument(help="Without one, the top terms.")] = "",
    language: Language = "en",
    as_json: Json = False,
) -> None:
    """A term with its broader and narrower terms."""
    thesauri = _thesauri(context)
    uris = [found.uri for found in thesauri.find(term)] if term else []
    tops = [] if term else [uri for each in thesauri.all() for uri in each.children(None)]
    parts = {
        "terms": uris,
        "broader": [above for uri in uris for above in thesauri.parents(uri)],
        "narrower": [below for uri in uris for below in thesauri.children(uri)] or tops,
    }
    terms = {part: [thesauri.term(uri, language) for uri in listed] for part, listed in parts.items()}
    _credit(thesauri, [one for listed in terms.values() for one in listed])
    if as_json:
        return show_json({part: list(map(term_json, listed)) for part, listed in terms.items()})
    return show(
        *(f"{one}\n{one.uri}\n{one.note}".strip() for one in terms["terms"]),
        *(f"  {part}: {one}" for part in ("broader", "narrower") for one in terms[part]),
    )


@app.command("add-term")
def add_term(
    context: typer.Context,
    label: str,
    under: Annotated[str, typer.Option(help="The broader term, from any thesaurus.")] = "",
    note: str = "",
    as_json: Json = False,
) -> None:
    """Add a temporary term of your own."""
    term = open_index(context).add_term(label, under, note)
    show_json(term_json(term)) if as_json else show(term.uri)


@app.command()
def aat(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Getty's export or Turtle files, in place of a download.")
    ] = None,
    url: Annotated[str, typer.Option(help="Where to download the export, if Getty has moved it.")] = "",
    as_json: Json = False,
) -> None:
    """Download Getty's AAT and index it, once for all your collections."""
    from ladeca_indexes.thesauri.aat import EXPORT_URL, install_aat

    with progress_bar() as progress:
        installed = install_aat(files or (), url=url or EXPORT_URL, progress=progress)
    _loaded(installed, as_json)


@app.command()
def load(
    context: typer.Context,
    files: list[Path],
    name: Annotated[str, typer.Option(help="By default, the file's.")] = "",
    as_json: Json = False,
) -> None:
    """Load a SKOS thesaurus of your own into the collection."""
    from ladeca_indexes.thesauri.thesauri import load_skos

    with progress_bar() as progress:
        loaded = load_skos(open_collection(context).path, files, name, progress)
    _loaded(loaded, as_json)
