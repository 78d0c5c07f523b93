"""`ladeca word`: how good a word is, and which of its marks may be slips."""

from typing import Annotated

import typer

from ladeca_app.cli.collection import image_json, show_images
from ladeca_app.cli.common import Json, open_vocabulary, say, show, show_json, show_table
from ladeca_app.cli.words import Name, No, Unsure, Yes, report_saved

app = typer.Typer()


@app.command()
def audit(
    context: typer.Context,
    name: Name,
    yes: Yes = None,
    no: No = None,
    unsure: Unsure = None,
    more: Annotated[bool, typer.Option("--more", help="Ask more questions, for narrower intervals.")] = False,
    learn: Annotated[bool, typer.Option("--learn", help="Let the word learn from the answers.")] = False,
    new: Annotated[bool, typer.Option("--new", help="Learn from the answers, and begin a new audit.")] = False,
    json: Json = False,
) -> None:
    """Estimate a word's precision and recall. It lists random pictures until each has an answer."""
    from ladeca.wording import counted
    from ladeca.words import advice, auditing

    words = open_vocabulary(context)
    word = words.simple(name)
    if yes or no or unsure:
        auditing.answer(words, name, yes or (), no or (), unsure=unsure or ())
    if more:
        auditing.lengthen(words, name)
    if learn:
        auditing.learn(words, name)
    kept = auditing.latest(words, name)
    kept = auditing.begin(words, name) if new or not kept else kept
    if words.simple(name).lesson is not word.lesson:
        report_saved(words, name, json=False)
    questions, current = kept.questions(words.art), kept.is_current(words, name)
    if json:
        result = {"time": kept.time, "current": current, "answers": kept.answers, "estimate": None}
        if not questions:
            figures = {key: value and value._asdict() for key, value in kept.estimate._asdict().items()}
            told = {"sentence": advice.sentence(kept.estimate), "advice": advice.advice(kept.estimate)._asdict()}
            result["estimate"] = figures | told
        return show_json(result | {"questions": [image_json(image) for image in questions]})
    if not current:
        say(f"This audit is of “{word.name}” as it stood on {kept.time[:10]}. It has changed: --new audits it now.")
    if questions:
        say(f"{counted(len(questions), 'picture')} to go. Does each belong? Answer with --yes, --no or --unsure.")
        return show_images(questions, json=False)
    show(advice.sentence(kept.estimate), *[advice.advice(kept.estimate).text] * current)
    if answers := kept.unlearned(words.art, words.simple(name)):
        say(f"--learn lets the word learn from your {counted(len(answers), 'answer')}.")
    return None


@app.command()
def slips(context: typer.Context, name: Name, yes: Yes = None, no: No = None, json: Json = False) -> None:
    """List the marks that may be slips. --yes and --no confirm or reverse one, and it is not listed again."""
    from ladeca.words import slips

    words = open_vocabulary(context)
    if yes or no:
        words.update_word(name, lambda word: slips.rechecked(words.art, word, yes or (), no or ()))
        report_saved(words, name, json=False)
    found = slips.slips(words.art, words.simple(name))
    if json:
        show_json([image_json(slip.image) | {"belongs": slip.belongs, "chance": slip.chance} for slip in found])
    elif found:
        rows = ((s.image.id, "yes" if s.belongs else "no", s.image.title[:40], s.image.path) for s in found)
        show_table(("id", "you said", "title", "path"), rows)
    else:
        say("No mark looks like a slip.")
