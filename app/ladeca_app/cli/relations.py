"""Commands on how words, and pictures, relate to each other."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ladeca_app.cli.common import Json, open_vocabulary, say, show_json, show_table
from ladeca_app.cli.deriving import Expression

if TYPE_CHECKING:
    from ladeca import Images, Vocabulary
    from ladeca.semantics.relations import Relation

app = typer.Typer()
fields_app = typer.Typer(help="List and edit semantic fields.", no_args_is_help=True)
app.add_typer(fields_app, name="field")

Within = Annotated[str, typer.Option(metavar="EXPRESSION", help="Count only these pictures.")]
Filled = Annotated[list[str] | None, typer.Option(metavar="FIELD", help="Count only pictures that have this field.")]


def reference_set(words: "Vocabulary", within: str, filled: list[str] | None) -> "Images | None":
    import ladeca

    if not (within or filled):
        return None
    where = {field: [value for value, _ in words.art.field_values(field, limit=None)] for field in filled or ()}
    return ladeca.search(words.art, where=where, within=words.evaluate(within) if within else None)


def _relation_json(relation: "Relation") -> dict[str, Any]:
    return {
        "first": relation.first,
        "second": relation.second,
        "set": relation.set_based,
        "word": relation.word_based or [None, None],
        "relation": relation.kind,
        "strict": relation.strict,
        "sentence": relation.sentence,
        "sizes": relation.sizes,
        "shared": relation.shared,
        "hypernym": relation.hypernym,
        "stated": relation.stated and relation.stated._asdict(),
    }


def _both_ways(values: tuple[float, float] | None) -> str:
    return f"{values[0]:.2f} {values[1]:.2f}" if values else "none"


def _show_relations(found: list["Relation"], json: bool) -> None:
    if json:
        show_json([_relation_json(relation) for relation in found])
    elif found:
        stated = [f" {relation.stated.sentence}" if relation.stated else "" for relation in found]
        rows = (
            (_both_ways(r.set_based), _both_ways(r.word_based), r.sentence + s)
            for r, s in zip(found, stated, strict=True)
        )
        show_table(("by members", "by prototypes", "relation"), rows)
    else:
        say("No such relation was found.")


@app.command()
def relate(
    context: typer.Context,
    first: Expression,
    second: Expression,
    within: Within = "",
    filled: Filled = None,
    json: Json = False,
) -> None:
    """Say how two words relate: R^S by their members and R^W by their prototypes, in both directions."""
    from ladeca.semantics import relations

    words = open_vocabulary(context)
    relation = relations.relate(words, first, second, reference_set(words, within, filled))
    if json:
        show_json(_relation_json(relation))
    else:
        _show_relations([relation], json)


@app.command("relations")
def list_relations(
    context: typer.Context,
    word: Annotated[str, typer.Argument(help="Only the relations of this word.")] = "",
    disagreeing: Annotated[bool, typer.Option("--disagreeing", help="Only where R^S and R^W differ.")] = False,
    within: Within = "",
    filled: Filled = None,
    json: Json = False,
) -> None:
    """List the relations among all words, the closest first."""
    from ladeca.semantics import relations

    words = open_vocabulary(context)
    name = words[word].name if word else None
    found = (relations.disagreements if disagreeing else relations.relations)(
        words, reference_set(words, within, filled)
    )
    _show_relations([relation for relation in found if name in (None, relation.first, relation.second)], json)


@app.command()
def state(
    context: typer.Context,
    first: str,
    kind: Annotated[str, typer.Argument(help="synonym, hyponym, hypernym, co-hyponym, antonym, related or none.")],
    second: str,
    note: str = "",
) -> None:
    """State a relation of your own, as in: ships hyponym sea."""
    from ladeca.semantics import statements

    words = open_vocabulary(context)
    if kind == "none":
        statements.retract(words, first, second)
    else:
        statements.state(words, first, kind, second, note)
    say("Saved.")


@app.command()
def relate_pictures(
    context: typer.Context,
    first: str,
    second: str,
    word: Annotated[str, typer.Option(help="The word in whose sense to compare them.")] = "",
    json: Json = False,
) -> None:
    """Say how two pictures relate: by shared words, by prototypes, and by a word's weights."""
    from ladeca.semantics import pictures

    found = pictures.relate_pictures(open_vocabulary(context), first, second, word)
    if json:
        return show_json(found._asdict())
    rows = (
        (label.replace("_", " "), ", ".join(value) or "none" if isinstance(value, list) else f"{value:.2f}")
        for label, value in found._asdict().items()
        if value is not None
    )
    return show_table(("words and measures", ""), rows)


@fields_app.command("list")
def list_fields(context: typer.Context, json: Json = False) -> None:
    """List the semantic fields: yours, and those that LadeCA finds."""
    from ladeca.semantics.fields import semantic_fields

    found = semantic_fields(open_vocabulary(context))
    if json:
        show_json([field._asdict() for field in found])
    else:
        show_table(
            ("field", "made by", "words"),
            ((f.name, "you" if f.by_user else "LadeCA", ", ".join(f.words)) for f in found),
        )


@fields_app.command()
def keep(
    context: typer.Context,
    name: str,
    words: list[str],
    replacing: Annotated[str | None, typer.Option(metavar="FIELD", help="The field whose place it takes.")] = None,
) -> None:
    """Make a field of these words, or change one."""
    from ladeca.semantics.fields import keep_field

    keep_field(open_vocabulary(context), name, words, replacing=replacing)
    say(f"Saved the field “{name}”.")


@fields_app.command()
def dissolve(context: typer.Context, name: str) -> None:
    """Remove a field. Its words stay."""
    from ladeca.semantics.fields import dissolve_field

    dissolve_field(open_vocabulary(context), name)
    say(f"Dissolved the field “{name}”.")


@fields_app.command()
def reset(context: typer.Context) -> None:
    """Forget your edits, and let LadeCA find all fields again."""
    from ladeca.semantics.fields import reset_fields

    reset_fields(open_vocabulary(context))
    say("All fields are found automatically again.")


@fields_app.command("relations")
def relations_of_fields(context: typer.Context, json: Json = False) -> None:
    """List the relations between fields."""
    from ladeca.semantics.fields import field_relations

    _show_relations(field_relations(open_vocabulary(context)), json)
