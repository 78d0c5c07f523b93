"""An evaluation on the page: the accuracy, and the confusion matrix with each class's F-measure."""

from collections.abc import Callable, Sequence

from dash import html
from dash.development.base_component import Component

from ladeca.classifiers.evaluation import Evaluation
from ladeca.wording import counted
from ladeca_app.web.parts import aria, data

CellLink = Callable[[str, str], str]


def headline(tested: Evaluation) -> Component:
    commonest, share = tested.commonest
    right = f"right on {counted(len(tested.ids), 'picture')}, each judged without learning from it"
    figures = [
        (tested.accuracy, right, tested.by_fold()),
        (tested.artists_held_out, "right on artists it has never seen", "The fairer guide for other artists' work."),
        *((m.mean, c[:1].lower() + c[1:], tested.by_fold(c)) for c, m in tested.measures.items()),
        (share, f"for scale: always answering “{commonest}”", "The commonest class."),
    ]
    return html.Div(
        [
            html.Div([html.Strong(f"{value:.1%}"), html.Span(caption)], title=more)
            for value, caption, more in figures
            if value is not None
        ],
        className="classify-figures",
    )


def matrix(tested: Evaluation, link: CellLink, chosen: tuple[str | None, str | None]) -> Component:
    """Rows are the labels and columns the verdicts. A cell opens its pictures."""

    def cell(truth: str, verdict: str, count: int) -> Component:
        told = f"{counted(count, 'picture')} labelled “{truth}” and taken for “{verdict}”"
        current = "true" if (truth, verdict) == chosen else "false"
        return html.A(
            f"{count:,}", href=link(truth, verdict), title=told, **aria(label=told, current=current), **data(replace="")
        )

    measures = [
        html.Td(f"{s.f_measure:.2f}", title=f"Precision {s.precision:.0%}, recall {s.recall:.0%}")
        for s in tested.scores
    ]
    return _table(tested.classes, tested.confusion.tolist(), cell, measures)


def part_matrix(tested: Evaluation) -> Component | None:
    if tested.part_confusion is None:
        return None
    table = _table(tested.classes, tested.part_confusion, lambda _truth, _verdict, count: html.Span(f"{count:,}"), [])
    return html.Details([html.Summary("The same for single patches"), table])


def _table(
    names: Sequence[str],
    counts: Sequence[Sequence[int]],
    cell: Callable[[str, str, int], Component],
    measures: Sequence[Component],
) -> Component:
    head = [html.Th(html.Span(name), title=name, scope="col", className="turned") for name in names]
    rows = []
    for index, (truth, row) in enumerate(zip(names, counts, strict=True)):
        cells = [
            html.Td(
                cell(truth, verdict, count) if count else None,
                className="hit" if verdict == truth else "miss",
                style={"--share": f"{count / sum(row):.3f}"},
            )
            for verdict, count in zip(names, row, strict=True)
        ]
        rows.append(html.Tr([html.Th(truth, title=truth, scope="row"), *measures[index : index + 1], *cells]))
    measure = (
        html.Th("F", title="F-measure: 1 if all of a class is found and nothing else", scope="col")
        if measures
        else None
    )
    corner = html.Td(["taken for →", html.Br(), "labelled ↓"], className="faint corner")
    return html.Div(html.Table([html.Thead(html.Tr([corner, measure, *head])), html.Tbody(rows)]), className="matrix")
