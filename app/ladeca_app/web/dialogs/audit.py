"""How good is a word? Random pictures, one at a time and with no hint of its verdict, and then the estimate."""

from typing import Any

from dash import ALL, Input, State, callback, ctx, dcc, html, set_props
from dash.development.base_component import Component

from ladeca import Images
from ladeca.wording import counted, percent
from ladeca.words import advice, auditing
from ladeca.words.auditing import Audit
from ladeca.words.estimating import Interval
from ladeca_app.web import address
from ladeca_app.web.dialogs.frame import dialog, frame
from ladeca_app.web.parts import aria, button, viewer
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import byline

FEWEST_ANSWERS = 20
STEPS = {
    "begin": auditing.begin,
    "back": auditing.take_back,
    "end": auditing.cut_short,
    "more": auditing.lengthen,
    "learn": auditing.learn,
}


@dialog("audit")
def audit_dialog(parameters: address.Parameters) -> Component:
    return _view(parameters.get("word", ""))


def _view(name: str) -> Component:
    words = studio().words
    audit = auditing.latest(words, words.simple(name).name)
    if audit is None:
        return _introduction(name)
    questions = audit.questions(words.art)
    return _question(name, audit, questions) if questions else _result(name, audit)


def _step(step: str, label: str, symbol: str | None = None, *, hint: str = "", **props: Any) -> Component:
    text = html.Span([label, html.Kbd(hint)], className="keyed") if hint else label
    return button(text, symbol, id={"audit-step": step}, **props)


def _store(name: str, picture: str = "") -> Component:
    return dcc.Store(id="audit-shown", data={"word": name, "id": picture})


def _introduction(name: str) -> Component:
    body = [
        _store(name),
        html.P(
            f"LadeCA shows you up to {auditing.QUESTIONS} pictures at random, and you say whether each belongs. "
            "It then tells you how many of the word's pictures are right, how many it misses, and whether you can stop."
        ),
        html.P("It takes a few minutes, and the word can learn from your answers afterwards.", className="faint"),
    ]
    actions = [button("Not now", look="quiet", href="#"), _step("begin", "Begin", hint="B", look="primary", key="b")]
    return frame(f"How good is “{name}”?", body, actions=actions)


def _question(name: str, audit: Audit, questions: Images) -> Component:
    image, answered = questions[0], len(audit.answers)
    about = [html.Span(image.title, className="caption-title"), html.Span(byline(image), className="caption-byline")]
    actions = [
        html.P(about, className="caption"),
        _step("back", "Back", hint="←", look="quiet", key="ArrowLeft", disabled=not answered),
        _step("unsure", "Unsure", "unsure", hint="U", key="u"),
        _step("no", "Does not belong", "no", hint="N", key="n"),
        _step("yes", "Belongs", "yes", hint="Y", key="y"),
    ]
    changed = not audit.is_current(studio().words, name)
    tools = [
        html.Span("The word has changed since you began.", className="faint", hidden=not changed),
        _step("begin", "Begin again", hidden=not changed, title="The word first learns from your answers so far"),
        _step("end", "Enough: show the result", look="quiet", hidden=answered < FEWEST_ANSWERS),
        html.Span(f"{answered + 1} of {answered + len(questions)}", className="count audit-count", role="status"),
    ]
    body = html.Div([_store(name, image.id), viewer(image)], className="audit-picture")
    return frame(f"Does it belong to “{name}”?", body, tools=tools, actions=actions, width=None)


def _result(name: str, audit: Audit) -> Component:
    words, estimate = studio().words, audit.estimate
    current, unlearned = audit.is_current(words, name), audit.unlearned(words.art, words.simple(name))
    earlier = f"An earlier result, of {audit.time[:10]}. The word's pictures have changed since."
    basis = f"From {counted(len(audit.answers), 'answer')}, and the pictures that were judged before."
    body = [
        _store(name),
        html.P(earlier, className="audit-advice", hidden=current),
        html.P(advice.sentence(estimate), className="audit-sentence"),
        _range("Right, of its pictures (precision)", estimate.precision),
        _range("Found, of those that belong (recall)", estimate.recall),
        html.P(f"{basis} Ranges like these hold the truth about 9 times in 10.", className="faint"),
        html.P(advice.advice(estimate).text, className="audit-advice", hidden=not current),
    ]
    actions = [_step("back", "Back", look="quiet", key="ArrowLeft")] * bool(current and unlearned)
    if current and audit.spare:
        actions.append(_step("more", f"Ask me {audit.spare} more", title="The ranges get narrower"))
    if unlearned:
        actions.append(
            _step("learn", f"Learn from {counted(len(unlearned), 'answer')}", hint="L", look="primary", key="l")
        )
    else:
        actions.append(_step("begin", "Check it again", look="primary"))
    return frame(f"How good is “{name}”?", body, actions=actions, width=600)


def _range(label: str, interval: Interval | None) -> Component | None:
    if interval is None:
        return None
    text = " to ".join(dict.fromkeys([percent(interval.low), percent(interval.high)]))
    span = html.Span(style={"left": f"{interval.low:.1%}", "right": f"{1 - interval.high:.1%}"})
    scale = html.Div(span, className="audit-scale", **aria(hidden="true"))
    return html.Div([html.Span(label), scale, html.Span(text, className="figure")], className="audit-range")


@callback(Input({"audit-step": ALL}, "n_clicks"), State("audit-shown", "data"), prevent_initial_call=True)
def take_step(_clicks: list[int | None], shown: dict[str, str]) -> None:
    if not (ctx.triggered_id and ctx.triggered[0]["value"]):  # the buttons have only been drawn
        return
    words, name, step = studio().words, shown["word"], ctx.triggered_id["audit-step"]
    if step in STEPS:
        STEPS[step](words, name)
    else:
        yes, no, unsure = ([shown["id"]] * (step == verdict) for verdict in auditing.ANSWERS)
        auditing.answer(words, name, yes, no, unsure=unsure)
    if step in ("begin", "learn"):
        address.refresh()
    if step == "learn":
        address.go("#", replace=True)
    else:
        set_props("dialog", {"children": _view(name)})
