"""`ladeca word`: forming, correcting and keeping words."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ladeca_app.cli.collection import show_images
from ladeca_app.cli.common import Json, open_vocabulary, progress_bar, say, show, show_json, show_table

if TYPE_CHECKING:
    from ladeca import Vocabulary

app = typer.Typer(help="Form, correct and keep words.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The word's name.", show_default=False)]
Pictures = Annotated[
    list[str] | None, typer.Argument(help="Pictures that belong: ids, paths or ends of paths.", show_default=False)
]
Yes = Annotated[list[str] | None, typer.Option("--positive", "--yes", "-p", metavar="PICTURE", help="It belongs.")]
No = Annotated[list[str] | None, typer.Option("--negative", "--no", "-n", metavar="PICTURE", help="It does not.")]
Unsure = Annotated[list[str] | None, typer.Option(metavar="PICTURE", help="You cannot decide.")]
Phrase = Annotated[str | None, typer.Option(help="What the pictures show, as in 'ships in a storm'.")]
Groups = Annotated[
    list[str] | None,
    typer.Option("--group", help="Use only these groups of functions: global, structure, learned, metadata."),
]
Extras = Annotated[list[str] | None, typer.Option("--extra", help="A costly function or a classifier to use besides.")]


def word_json(words: "Vocabulary", name: str) -> dict[str, Any]:
    from ladeca import Compound

    word = words[name]
    common = {"name": word.name, "description": word.description, "representative": word.representative}
    if isinstance(word, Compound):
        return common | {"kind": "compound", "members": words.count(name), "expression": word.expression}
    return common | {
        "kind": "simple",
        "members": words.count(name),
        "positives": word.positives,
        "negatives": word.negatives,
        "unsure": word.unsure,
        "phrase": word.phrase,
        "groups": sorted(word.groups),
        "field": word.lesson.rule and word.lesson.rule.field,
    }


def _extras(words: "Vocabulary", names: list[str] | None) -> list[str] | None:
    """The functions for those names of extras or classifiers, with all that they read computed."""
    import ladeca

    if names is None:
        return None
    extras = ladeca.Classifiers(words.art).extras(names)
    with progress_bar() as progress:
        words.art.described([f.descriptor for f in ladeca.functions().values() if f.name in extras], progress)
    return extras


def report_saved(words: "Vocabulary", name: str, json: bool) -> None:
    from ladeca import Word
    from ladeca.semantics.relations import confusable
    from ladeca.wording import counted

    word = words[name]
    say(f"Saved “{word.name}”: it has {counted(words.count(name), 'member')} among {len(words.art):,} pictures.")
    if isinstance(word, Word) and "learned" in word.groups and not word.uses_network:
        say("It goes by colour, texture, composition and line: the SigLIP model has not studied these pictures yet.")
    for confusion in confusable(words, word)[:3]:
        say(confusion.sentence)
    if json:
        show_json(word_json(words, name))


@app.command()
def form(
    context: typer.Context,
    name: Name,
    pictures: Pictures = None,
    yes: Yes = None,
    no: No = None,
    phrase: Phrase = None,
    search: Annotated[str, typer.Option(help="Learn from what this catalogue search finds, unconfirmed.")] = "",
    start: Annotated[str, typer.Option("--from", metavar="WORD", help="Start from a word or an expression.")] = "",
    description: str = "",
    groups: Groups = None,
    extras: Extras = None,
    json: Json = False,
) -> None:
    """Form a word from examples, a catalogue search, another word or a phrase."""
    import ladeca
    from ladeca.errors import ModelUnavailableError
    from ladeca.words.deriving import as_simple

    words = open_vocabulary(context)
    found = ladeca.search(words.art, search) if search else None
    if search and not found:
        raise ladeca.LadecaError(f"No record holds “{search}”, so there is no example to start from.")
    if phrase and words.art.awaiting_network == len(words.art) and not (pictures or yes or found or start):
        with progress_bar() as progress, suppress(ModelUnavailableError):  # forming says what to do instead
            words.art.describe(progress)
    examples = [*(pictures or ()), *(yes or ())]
    origin = as_simple(words.art, words.resolve(start)) if start else None
    extras = _extras(words, extras)
    options: dict[str, Any] = {"phrase": phrase, "groups": groups, "extras": extras, "description": description}
    words.add(ladeca.form(words.art, name, examples, no or (), found=found, start=origin, **options))
    report_saved(words, name, json)


@app.command()
def correct(
    context: typer.Context,
    name: Name,
    pictures: Pictures = None,
    yes: Yes = None,
    no: No = None,
    unsure: Unsure = None,
    forget: Annotated[list[str] | None, typer.Option(metavar="PICTURE", help="Take a judgement back.")] = None,
    phrase: Phrase = None,
    groups: Groups = None,
    extras: Extras = None,
    json: Json = False,
) -> None:
    """Give a word more judgements, and let it learn again."""
    words = open_vocabulary(context)
    positives = [*(pictures or ()), *(yes or ())]
    options: dict[str, Any] = {"phrase": phrase, "groups": groups, "extras": _extras(words, extras)}
    words.update_word(
        name,
        lambda word: word.correct(words.art, positives, no or (), unsure=unsure or (), forget=forget or (), **options),
    )
    report_saved(words, name, json)


@app.command("list")
def list_words(context: typer.Context, json: Json = False) -> None:
    """List the vocabulary."""
    words = open_vocabulary(context)
    show_words(words, list(words), json)


def show_words(words: "Vocabulary", names: list[str], json: bool) -> None:
    listed = [word_json(words, name) for name in names]
    if json:
        show_json(listed)
    elif listed:
        rows = ((w["name"], f"{w['members']:7,}", w["description"] or w.get("expression", "")) for w in listed)
        show_table(("word", "members", "description"), rows)
    elif not words:
        say("There are no words yet. Form one: ladeca word form NAME PICTURE…")


@app.command("show")
def show_word(context: typer.Context, name: Name, json: Json = False) -> None:
    """Show a word's counts, with confirmed and predicted members apart, and its notes."""
    from ladeca import Word
    from ladeca.words.citing import counts

    words = open_vocabulary(context)
    word, members = words[name], counts(words, name)
    notes = word.notes_in(words.art) if isinstance(word, Word) else {}
    if json:
        return show_json(word_json(words, name) | {"counts": members._asdict(), "notes": notes})
    return show(f"“{word.name}”: {members}. {word.description}", *(f"{id_}  {note}" for id_, note in notes.items()))


@app.command()
def suggest(
    context: typer.Context, name: Name, count: Annotated[int, typer.Option(min=0)] = 20, json: Json = False
) -> None:
    """List the pictures whose judgement would teach the word most."""
    words = open_vocabulary(context)
    found = words.simple(name).suggest(words.art, count)
    if count and not found and not json:
        return say("There is nothing to suggest: every picture has been judged.")
    return show_images(found, json)


@app.command()
def explain(context: typer.Context, name: Name, picture: str, json: Json = False) -> None:
    """Say why a picture belongs to a word, or does not."""
    words = open_vocabulary(context)
    why = words.simple(name).explain(words.art, picture)
    if json:
        parts = {"image": why.image.id, "contributions": [part._asdict() for part in why.contributions]}
        return show_json(vars(why) | parts | {"belongs": why.belongs, "summary": why.summary})
    show(why.summary)
    if why.prototype:
        here = words.art.snapshot().present([why.prototype])
        show(f"Its closest example is {words.art.image(why.prototype).title if len(here) else why.prototype}.")
    rows = (
        (part.label, f"{part.amount:+.3f}", "unknown" if part.likeness is None else f"{part.likeness:+.2f}")
        for part in why.contributions[:12]
    )
    return show_table(("function", "adds", "likeness to that example"), rows)


@app.command()
def history(context: typer.Context, name: Name, json: Json = False) -> None:
    """List the steps by which a word came to be."""
    steps = open_vocabulary(context).history(name)
    if json:
        show_json([step._asdict() for step in steps])
    else:
        rows = (
            (f"{step.number}{' (now)' * step.current}", step.time[:16].replace("T", " "), step.summary)
            for step in steps
        )
        show_table(("step", "time", "what changed"), rows)


@app.command()
def undo(context: typer.Context, name: Name, json: Json = False) -> None:
    """Take back a word's last step."""
    words = open_vocabulary(context)
    report_saved(words, words.undo(name).name, json)


@app.command()
def redo(context: typer.Context, name: Name, json: Json = False) -> None:
    """Take a step again that was undone."""
    words = open_vocabulary(context)
    report_saved(words, words.redo(name).name, json)


@app.command()
def edit(
    context: typer.Context,
    name: Name,
    description: str | None = None,
    representative: Annotated[str | None, typer.Option(metavar="PICTURE", help="It stands for the word.")] = None,
    json: Json = False,
) -> None:
    """Change a word's description or its representative picture."""
    words = open_vocabulary(context)
    words.set_details(name, description=description, representative=representative)
    report_saved(words, name, json)


@app.command()
def rename(context: typer.Context, name: Name, new_name: str) -> None:
    """Give a word another name. Compounds that use it follow."""
    open_vocabulary(context).rename(name, new_name)
    say(f"“{name}” is now “{new_name}”.")


@app.command()
def delete(context: typer.Context, name: Name) -> None:
    """Remove a word from the vocabulary. It can be restored."""
    del open_vocabulary(context)[name]
    say(f"Deleted “{name}”. `ladeca word restore` brings it back.")


@app.command()
def restore(context: typer.Context, name: Name, json: Json = False) -> None:
    """Bring back a deleted word, with its history."""
    words = open_vocabulary(context)
    report_saved(words, words.restore(name), json)
