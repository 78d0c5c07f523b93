"""`ladeca classify`: testing, fitting and questioning classifiers."""

import json as json_
import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ladeca_app.cli.common import (
    Json,
    open_collection,
    pairs,
    progress_bar,
    say,
    show,
    show_json,
    show_json_list,
    show_table,
)
from ladeca_app.cli.words import report_saved

if TYPE_CHECKING:
    from ladeca import Classes, Classifiers
    from ladeca.classifiers.evaluation import Evaluation
    from ladeca.classifiers.method import Method
    from ladeca.classifiers.reasons import Chart

app = typer.Typer(help="Sort pictures into styles, emotions or schools, and say why.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The classifier's name.", show_default=False)]
By = Annotated[str, typer.Option(metavar="FIELD", help="The catalogue field whose values are the classes.")]
Only = Annotated[list[str] | None, typer.Option("--class", metavar="VALUE", help="Use only these of its values.")]
Words = Annotated[list[str] | None, typer.Option("--word", help="Take words as the classes, in place of a field.")]
Votes = Annotated[
    list[str] | None,
    typer.Option(metavar="[CLASS=]COLUMN+…", help="Take columns of vote counts as a class, as in glad=Awe+Content."),
]
MethodName = Annotated[str, typer.Option("--method", help="auto, clauses, anyxi, c-lad, emotion or patches.")]
Settings = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A setting of the method.")]


def _classifiers(context: typer.Context) -> "Classifiers":
    from ladeca import Classifiers

    return Classifiers(open_collection(context))


def _classes(by: str, only: list[str] | None, words: list[str] | None, votes: list[str] | None) -> "Classes":
    from ladeca import Classes

    named = dict(pairs([vote if "=" in vote else f"{vote}={vote}" for vote in votes or ()], "CLASS=COLUMN"))
    columns = {name: [column.strip() for column in summed.split("+")] for name, summed in named.items()}
    return Classes(by, only or (), words or (), columns or None)


def _method(name: str, settings: list[str] | None) -> "Method":
    from ladeca.classifiers.methods import method_named

    return method_named(name, **{setting: _value(text) for setting, text in pairs(settings, "NAME=VALUE")})


def _value(text: str) -> Any:
    """A number, true, false or null where it reads as one."""
    try:
        return json_.loads(text)
    except ValueError:
        return text


def evaluation_json(tested: "Evaluation") -> dict[str, Any]:
    return {
        "accuracy": tested.accuracy,
        "pictures": len(tested.ids),
        "fold_accuracies": tested.fold_accuracies,
        "variation": tested.variation,
        "commonest": dict(zip(("class", "share"), tested.commonest, strict=True)),
        "artists_held_out": tested.artists_held_out,
        "calibration_error": tested.calibration_error,
        "measures": {caption: measure._asdict() for caption, measure in tested.measures.items()},
        "classes": [score._asdict() for score in tested.scores],
        "confusion": tested.confusion.tolist(),
        "part_confusion": tested.part_confusion,
        "duplicates": tested.duplicates,
        "notes": tested.notes,
        "warnings": tested.warnings,
    }


def _show_evaluation(tested: "Evaluation") -> None:
    commonest, share = tested.commonest
    show(f"Accuracy on {len(tested.ids):,} pictures held out: {tested.accuracy:.1%} ({tested.by_fold()})")
    if tested.artists_held_out is not None:
        show(f"On artists held out: {tested.artists_held_out:.1%}")
    for caption, measure in tested.measures.items():
        show(f"{caption}: {measure.mean:.1%} ({tested.by_fold(caption)})")
    show(f"Always answering “{commonest}” would give {share:.1%}.", *tested.warnings, "")
    numbers = [str(number) for number in range(1, len(tested.classes) + 1)]
    rows = (
        (number, score.name, f"{score.pictures:,}", f"{score.f_measure:.2f}", "", *counts)
        for number, score, counts in zip(numbers, tested.scores, tested.confusion, strict=True)
    )
    show_table(("", "class", "pictures", "F-measure", "taken for", *numbers), rows)
    for note in tested.notes:
        say(note)


def _chart_json(chart: "Chart") -> dict[str, Any]:
    columns = {
        part: {name: [float(v) if math.isfinite(v) else None for v in values] for name, values in series.items()}
        for part, series in (("series", chart.series), ("spread", chart.spread))
    }
    return asdict(chart) | columns


def _show_chart(chart: "Chart") -> None:
    show("", chart.title, chart.caption)
    style = ".1%" if chart.percent else ".3g"
    columns = ([format(v, style) if math.isfinite(v) else "" for v in values] for values in chart.series.values())
    show_table(("", *chart.series), zip(chart.rows, *columns, strict=True))


@app.command()
def evaluate(
    context: typer.Context,
    by: By = "",
    only: Only = None,
    words: Words = None,
    votes: Votes = None,
    method: MethodName = "auto",
    settings: Settings = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Deals the pictures into other folds.")] = 0,
    json: Json = False,
) -> None:
    """Measure by cross-validation how well a method tells the classes apart."""
    classes, chosen = _classes(by, only, words, votes), _method(method, settings)
    with progress_bar() as progress:
        tested = _classifiers(context).evaluate(classes, chosen, seed=seed, progress=progress)
    return show_json(evaluation_json(tested) | {"method": method}) if json else _show_evaluation(tested)


@app.command()
def fit(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A name for it. By default, the field's.", show_default=False)] = "",
    by: By = "",
    only: Only = None,
    words: Words = None,
    votes: Votes = None,
    method: MethodName = "auto",
    settings: Settings = None,
    json: Json = False,
) -> None:
    """Evaluate a method, let it learn from all the labelled pictures, and keep it in place of any of that name."""
    classes, chosen = _classes(by, only, words, votes), _method(method, settings)
    with progress_bar() as progress:
        fitted = _classifiers(context).fit(classes, chosen, name=name, progress=progress)
    learned = fitted.method.summary()
    if json:
        show_json(evaluation_json(fitted.evaluation) | {"name": fitted.name, "method": method, "learned": learned})
    else:
        _show_evaluation(fitted.evaluation)
        show("", *learned)
    say(f"Saved the classifier “{fitted.name}”.")


@app.command()
def explain(
    context: typer.Context,
    name: Name,
    picture: Annotated[str, typer.Argument(help="Its id, its path or the end of its path.", show_default=False)],
    expert: Annotated[bool, typer.Option("--expert", help="Give the numbers too.")] = False,
    json: Json = False,
) -> None:
    """Say which class a picture is in, and why."""
    from ladeca.wording import percent

    classifiers = _classifiers(context)
    with progress_bar() as progress:
        verdict = classifiers[name].explain(classifiers.art, picture, progress)
    reasons = verdict.reasons
    if json:
        told = {part: getattr(reasons, part) for part in ("lay", "expert", "counterfactuals", "warning")}
        about = {"image": verdict.image.id, "class": verdict.name, "probabilities": verdict.probabilities}
        more = {
            "alike": [image.id for image in verdict.alike],
            "label": verdict.label,
            "otherwise_catalogued": verdict.strangers,
        }
        return show_json(about | told | more | {"charts": [_chart_json(chart) for chart in reasons.charts]})
    show(f"{verdict.image.title}: {verdict.name} ({percent(verdict.probabilities[verdict.name])})")
    show(*filter(None, [*reasons.lay, *reasons.counterfactuals, reasons.warning, verdict.about_label]))
    if expert:
        show("", *reasons.expert)
        for chart in reasons.charts:
            _show_chart(chart)
    return None


@app.command()
def verdicts(context: typer.Context, name: Name, json: Json = False) -> None:
    """List every picture's class, with its probability."""
    from ladeca.wording import percent

    classifiers = _classifiers(context)
    classifier = classifiers[name]
    with progress_bar() as progress:
        indices, confidences = classifier.verdicts(classifiers.art, progress)
    listed = (
        {"id": image.id, "path": image.path, "class": classifier.classes[index], "probability": float(confidence)}
        for image, index, confidence in zip(classifiers.art.images, indices, confidences, strict=False)
        if index >= 0
    )
    if json:
        show_json_list(listed)
    else:
        show_table(("class", "sure", "path"), ((v["class"], percent(v["probability"]), v["path"]) for v in listed))


@app.command()
def analyse(context: typer.Context, name: Name, json: Json = False) -> None:
    """Study which features tell a classifier's classes apart."""
    with progress_bar() as progress:
        charts = _classifiers(context).analyse(name, progress)
    if not charts:
        say("Its method has no analyses. The method “emotion” has the most, and takes any classes.")
    if json:
        return show_json([_chart_json(chart) for chart in charts])
    for chart in charts:
        _show_chart(chart)
    return None


@app.command()
def word(
    context: typer.Context,
    name: Name,
    of: Annotated[str, typer.Argument(metavar="CLASS", help="One of its classes.", show_default=False)],
    called: Annotated[str, typer.Option("--as", help="The word's name. By default, the class's.")] = "",
    json: Json = False,
) -> None:
    """Make a word of a class."""
    from ladeca import Vocabulary

    classifiers = _classifiers(context)
    words = Vocabulary(classifiers.art)
    with progress_bar() as progress:
        made = words.add(classifiers[name].word(words.art, of, called, progress))
    report_saved(words, made.name, json)


@app.command("list")
def list_classifiers(context: typer.Context, json: Json = False) -> None:
    """List the fitted classifiers."""
    kept = list(_classifiers(context).values())
    if json:
        show_json([{"name": c.name, "method": c.method_name, **evaluation_json(c.evaluation)} for c in kept])
    elif kept:
        rows = ((c.name, c.method_name, f"{c.evaluation.accuracy:.1%}", ", ".join(c.classes)) for c in kept)
        show_table(("classifier", "method", "accuracy", "classes"), rows)
    else:
        say("There are no classifiers yet. Fit one: ladeca classify fit --by FIELD")


@app.command()
def delete(context: typer.Context, name: Name) -> None:
    """Remove a classifier. Words that use it stay as they are."""
    del _classifiers(context)[name]
    say(f"Deleted the classifier “{name}”.")
