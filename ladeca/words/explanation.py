"""Why a picture belongs to a word, or does not."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ladeca.collection.images import Image
from ladeca.collection.snapshot import Snapshot
from ladeca.comparison.registry import ComparisonFunction, functions, readers
from ladeca.descriptors.table import UNKNOWN, Table
from ladeca.geometry import WHOLE, Box, Match
from ladeca.words.classifier import Classifier
from ladeca.words.lesson import Lesson
from ladeca.words.stumps import likeness


class Contribution(NamedTuple):
    function: str
    label: str
    group: str
    description: str
    likeness: float | None
    """Between the picture and the prototype, from -1 to +1. None is "unknown"."""
    amount: float
    """What the function adds to the margin."""


@dataclass(frozen=True)
class Explanation:
    word: str
    image: Image
    score: float
    judged: bool | None
    """The user's own verdict, which overrides the learned one."""
    catalogued: bool | None
    """The catalogue's verdict, where the word comes from a field and the user has given none."""
    margin: float
    """The learned verdict: `baseline` plus all the contributions. At zero or above, the picture belongs."""
    baseline: float
    """The margin of an average picture."""
    prototype: str | None
    """The id of the example whose classifier rates the picture highest."""
    contributions: list[Contribution]
    """The largest first, whether for or against."""
    matches: dict[str, list[Match]]
    """By function: the regions and lines that it pairs up, in fractions of each whole scan."""

    @property
    def belongs(self) -> bool:
        return self.score >= 0

    @property
    def summary(self) -> str:
        learned = self.margin >= 0
        if self.judged is None and self.catalogued is None:
            degree = ", but only just" if learned else ", but it comes close"
            verdict = f"This picture {'belongs' if learned else 'does not belong'} to “{self.word}”"
            opening = f"{verdict}{degree if abs(self.margin) < 0.1 else ''}."
        else:
            who = "The catalogue says" if self.judged is None else "You said"
            opening = f"{who} that this picture {'belongs' if self.belongs else 'does not belong'} to “{self.word}”"
            opening += "." if self.belongs == learned else ", and that stands. By itself the word would say otherwise."
        reasons = [opening]
        for sign, heading in ((1, "For it"), (-1, "Against it"))[:: 1 if learned else -1]:
            if labels := [c.label for c in self.contributions if sign * c.amount > 0.01][:3]:
                reasons.append(f"{heading}: {', '.join(labels)}.")
        return " ".join(reasons)


def explain(
    name: str, lesson: Lesson, classifier: Classifier, snapshot: Snapshot, position: int, score: float
) -> Explanation:
    judged, known = ({1: True, -1: False}.get(int(v(snapshot)[position])) for v in (lesson.judgements, lesson.verdicts))
    verdicts = float(score), judged, None if judged is not None else known
    image, picture = snapshot.images[position], snapshot.table.take(np.array([position]))
    in_use = lesson.functions
    anchor = (classifier.on_crafted_anchor(picture)[0] and classifier.crafted_anchor) or classifier.anchor
    amounts: dict[str, float] = defaultdict(float)
    for key in anchor.weights:
        names = readers(key, in_use)
        for reader in names:
            amounts[reader] += float((anchor.part(picture, key) * anchor.gains(picture))[0]) / len(names)
    margin, baseline = float(classifier.margins(picture)[0]), anchor.bias
    if not classifier.prototypes:
        return Explanation(name, image, *verdicts, margin, baseline, None, _contributions(amounts, {}), {})

    by_function = {group.function: classifier.votes(picture, [group])[:, 0] for group in classifier.stumps}
    votes = sum(by_function.values(), np.zeros(len(classifier.prototypes)))
    ids = [prototype.id for prototype in classifier.prototypes]
    best = int(votes.argmax())
    # The stumps' share is a curved function of their sum. Each gets its part of the slope from the usual vote to there.
    share, excess = margin - float(anchor.margins(picture)[0]), votes[best] - classifier.usual_vote
    if share and excess:
        total = sum(float(group.weights[group.prototypes == best].sum()) for group in classifier.stumps)
        for group in classifier.stumps:
            usual = classifier.usual_vote * float(group.weights[group.prototypes == best].sum()) / total
            amounts[group.function] += float((by_function[group.function][best] - usual) * share / excess)

    prototype = classifier.prototype_table.take(np.array([best]))
    scalings = classifier.scalings
    alike = {
        f.name: float(likeness(f, prototype, picture, scalings.get(f.name))[0, 0])
        for f in in_use
        if f.name in scalings or not f.standardised
    }
    (place,) = snapshot.locate([ids[best]]).tolist()
    crops = (None if place == UNKNOWN else snapshot.images[place].crop) or WHOLE, image.crop or WHOLE
    matches = {f.name: found for f in in_use if (found := _matches(f, prototype, picture, crops))}
    return Explanation(name, image, *verdicts, margin, baseline, ids[best], _contributions(amounts, alike), matches)


def _contributions(amounts: dict[str, float], alike: dict[str, float]) -> list[Contribution]:
    found = []
    for name in sorted(amounts, key=lambda name: -abs(amounts[name])):
        function, value = functions().get(name), alike.get(name, np.nan)
        about = (
            (function.label, function.group, function.description)
            if function
            else (name, "global", "No longer installed.")
        )
        found.append(Contribution(name, *about, None if np.isnan(value) else value, amounts[name]))
    return [contribution for contribution in found if contribution.amount or contribution.likeness is not None]


def _matches(function: ComparisonFunction, prototype: Table, picture: Table, crops: tuple[Box, Box]) -> list[Match]:
    one, other = prototype[function.descriptor.key], picture[function.descriptor.key]
    if not (function.matches and one.known.all() and other.known.all()):
        return []
    return [
        Match(match.prototype.within(crops[0]), match.picture.within(crops[1]), match.quality)
        for match in function.matches(one.values()[0], other.values()[0])
    ]
