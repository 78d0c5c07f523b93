"""Why a picture got its verdict, from its SHAP values."""

from collections.abc import Mapping, Sequence

import numpy as np

from ladeca.arrays import Floats
from ladeca.classifiers.emotion.features import LEARNED
from ladeca.classifiers.emotion.model import Model
from ladeca.classifiers.reasons import Chart, Highlight, Reasons
from ladeca.descriptors import people
from ladeca.descriptors.picture import Picture
from ladeca.geometry import Box

TOLD, CHARTED = 3, 12
SLIGHT = 0.01
"""In log odds. Less is not worth a sentence."""
SAY = 0.05
"""Of all groups' pushes. A group with less is not pointed out in the picture."""
CLOSE = 0.15
"""In probability."""
AVERAGE, EXTREME = 0.3, 1.5
"""In standard deviations from the mean."""


def reasons(model: Model, classes: Sequence[str], row: Floats, picture: Picture | None) -> Reasons:
    """The verdict is set against the runner-up: a push is the difference between their SHAP values."""
    layout, rows = model.terms.layout, row[np.newaxis]
    odds, chances, shap = model.log_odds(rows)[0], model.probabilities(rows)[0], model.shap_values(rows)[0]
    best, second = np.argsort(-odds, kind="stable")[:2]
    verdict, rival = f"“{classes[best]}”", f"“{classes[second]}”"
    pushes = shap[:, best] - shap[:, second]
    by_group = {name: float(pushes[places].sum()) for name, places in layout.members.items()}
    groups = sorted(by_group, key=lambda name: -by_group[name])
    standard = model.terms.standardised(rows)[0]
    order = np.argsort(-pushes[: layout.crafted], kind="stable")
    if not model.regression.family.bent:  # then being about average is no reason
        order = order[(np.abs(standard[order]) >= AVERAGE) | np.isin(order, layout.catalogued)]

    def facts(places: Sequence[int]) -> str:
        names = layout.names
        return "; ".join(f"its {names[p]}" + ("" if p in layout.catalogued else _level(standard[p])) for p in places)

    lay = [f"It is taken for {verdict} rather than {rival}."]
    if by_group[groups[0]] <= SLIGHT:
        lay.append(f"Little in the picture itself speaks for that, but {verdict} is the commoner class.")
    elif groups[0] == LEARNED:
        lay.append("What counts most is its overall look, as the network sees it.")
    else:
        lay.append(f"What counts most is its {groups[0]}.")
    if helping := [place for place in order[:TOLD] if pushes[place] > SLIGHT]:
        lay.append(f"For {verdict}: {facts(helping)}.")
    if hindering := [place for place in order[::-1][: TOLD - 1] if pushes[place] < -SLIGHT]:
        lay.append(f"For {rival}: {facts(hindering)}.")

    start = model.regression.offsets[best] - model.regression.offsets[second]
    without = {name: (odds - shap[layout.members[name]].sum(axis=0)).argmax() for name in groups}
    largest = sorted(np.argsort(-np.abs(pushes[: layout.crafted]))[:CHARTED], key=lambda place: -pushes[place])
    caption = f"SHAP values. Bars to the right speak for {verdict}, and bars to the left for {rival}."
    charts = [
        Chart("By group", caption, groups, {"push": [by_group[name] for name in groups]}, axis="log odds"),
        Chart(
            "By feature",
            caption,
            [layout.names[place] for place in largest],
            {"push": [float(pushes[place]) for place in largest]},
            axis="log odds",
        ),
    ]
    close = chances[best] - chances[second] < CLOSE
    return Reasons(
        lay,
        expert=[
            f"The log odds of {verdict} against {rival} are {odds[best] - odds[second]:+.2f}: {start:+.2f} for the "
            f"average picture, and {pushes.sum():+.2f} from this one’s SHAP values, which are exact."
        ],
        counterfactuals=[
            f"If it were average in its {'overall look' if name == LEARNED else name}, it would be “{classes[other]}”."
            for name, other in without.items()
            if other != best
        ][:TOLD],
        warning=f"A close call: {chances[best]:.0%} for {verdict}, {chances[second]:.0%} for {rival}." if close else "",
        highlights=_highlights(picture, by_group) if picture else (),
        charts=[chart for chart in charts if chart.rows],
    )


def _level(deviations: float) -> str:
    if abs(deviations) < AVERAGE:
        return " is about average"
    return f" is {'very ' * bool(abs(deviations) > EXTREME)}{'high' if deviations > 0 else 'low'}"


def _highlights(picture: Picture, pushes: Mapping[str, float]) -> list[Highlight]:
    """What the groups that have a say were looking at, so that the reader can see where a detector errs."""
    least = SAY * sum(map(abs, pushes.values()))
    counting, found = {name for name, push in pushes.items() if abs(push) > least}, []
    if "faces and skin" in counting:
        found.append(Highlight("Taken for faces", boxes=[(box, "face?") for box in picture.shared(people.faces)]))
        found.append(Highlight("Skin colour", mask=people.skin(picture)))
    if "people" in counting:
        boxes = [(box, "figure?") for _, box in picture.shared(people.figures)]
        found.append(Highlight("Taken for figures", boxes=boxes))
    if "rule of thirds" in counting:
        found.append(Highlight("The middle", boxes=[(Box(1 / 3, 1 / 3, 2 / 3, 2 / 3), "middle")]))
    return [shown for shown in found if shown.boxes or (shown.mask is not None and shown.mask.any())]
