"""From what a colour classifier found to what its reader is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ladeca.arrays import Floats
from ladeca.classifiers.colour.counterfactuals import Counterfactual
from ladeca.classifiers.colour.logic import TIE, Clause, Condition, Interpretability
from ladeca.classifiers.colour.phrases import PHRASES
from ladeca.classifiers.reasons import Chart, Highlight, Reasons
from ladeca.descriptors.colour_names import pixels_named
from ladeca.descriptors.colour_traits import NAMES_BEHIND, TRAITS
from ladeca.descriptors.picture import Picture
from ladeca.wording import listed, quoted

CLASSES_DISCUSSED = 3
MOST_BARS = 4
NOTICEABLE = 0.25
"""In standard deviations: a smaller departure from a class's mean is not worth a sentence."""


@dataclass(frozen=True)
class Case:
    """The case for putting one picture in one class."""

    name: str
    clause: Clause
    evidence: Clause
    means: Floats
    others: Floats
    """The average of the other classes' means."""
    counterfactual: Counterfactual
    working: str
    close: bool

    def stands_out(self, condition: Condition, traits: Floats) -> bool:
        """Whether a trait lies beyond the other classes' mean, on the side that the condition wants."""
        beyond = traits[condition.trait] - self.others[condition.trait]
        return bool((beyond if condition.high else -beyond) > TIE)

    def signs(self, traits: Floats) -> list[Condition]:
        """The evidence that a viewer could accept. ANYXI's also fires on a little of a trait, or on none at all."""
        return [c for c in self.evidence if c in self.clause and self.stands_out(c, traits)]


@dataclass(frozen=True)
class Finding:
    """All that a method found about one picture."""

    traits: Floats
    spread: Floats
    cases: Sequence[Case]
    """The winner's first, then those of its nearest rivals."""
    memberships: Mapping[str, float]
    tied: Sequence[str]
    tie_breaking: str
    """Empty for a method that leaves ties unsettled."""
    second_opinions: bool = False

    @property
    def unclassified(self) -> bool:
        return bool(self.tied) and not self.tie_breaking


def reasons(finding: Finding, picture: Picture | None) -> Reasons:
    return Reasons(
        lay=_lay(finding),
        expert=_expert(finding),
        counterfactuals=[_otherwise(finding, case) for case in finding.cases[1:] if case.counterfactual.unmet],
        warning=_warning(finding),
        highlights=_highlights(finding, picture) if picture else [],
        charts=_charts(finding),
    )


def rule(name: str, remarks: Mapping[Condition, str]) -> str:
    """One class's clause as a sentence, with a remark on each condition."""
    parts = [f"{PHRASES[c.trait].feature(high=c.high)} ({remark})" for c, remark in remarks.items()]
    return f"“{name}” is known by its {listed(parts)}." if parts else f"No trait sets “{name}” apart."


def size_of_rules(counts: Interpretability) -> str:
    rules, length, concepts = counts
    return f"In all: {rules} rules, with {length} conditions and conclusions, and {concepts} concepts."


def class_means(means: Mapping[str, Floats]) -> Chart:
    title = "The twelve colour traits"
    caption = "Each class's average, from 0 to 1. A trait tells the classes apart where their averages differ."
    traits = [phrase.title for phrase in PHRASES]
    if len(means) <= MOST_BARS:
        return Chart(title, caption, traits, {name: row.tolist() for name, row in means.items()})
    columns = {trait: [float(row[index]) for row in means.values()] for index, trait in enumerate(traits)}
    return Chart(title, caption, list(means), columns, kind="heatmap")


def _lay(finding: Finding) -> list[str]:
    if finding.unclassified:
        return [f"This picture could not be classified: its colours fit {quoted(finding.tied)} equally well."]
    winner, traits = finding.cases[0], finding.traits
    signs = winner.signs(traits)
    if not signs:
        sentences = [f"Its colours show no clear sign of “{winner.name}”, but they fit the other classes no better."]
    else:
        sentences = [f"By its colours, this picture fits “{winner.name}” best."]
    true_signs = [sign for sign in signs if winner.stands_out(sign, winner.means)]
    for place, (trait, high, _) in enumerate(true_signs):
        phrase = PHRASES[trait]
        sentences.append(
            f"{'Another' if place else 'One sign'} is its {phrase.feature(high=high)}: "
            f"{phrase.stressed(traits[trait], high=high)}, where “{winner.name}” averages "
            f"{phrase.number(winner.means[trait])} and the rest {phrase.number(winner.others[trait])}."
        )
    if false_signs := [PHRASES[sign.trait].feature(high=sign.high) for sign in signs if sign not in true_signs]:
        sentences.append(
            f"The rule counts its {' and its '.join(false_signs)} in favour, though “{winner.name}” does not stand "
            "out that way in these pictures."
        )
    departures = {c.trait: c.shortfall(traits) / finding.spread[c.trait] for c in winner.clause if c not in signs}
    if departures and departures[trait := max(departures, key=lambda t: float(departures[t]))] > NOTICEABLE:
        phrase = PHRASES[trait]
        sentences.append(
            f"It has {phrase.comparative(high=traits[trait] > winner.means[trait])} than is usual for "
            f"“{winner.name}”: {phrase.measure(traits[trait])}, against {phrase.number(winner.means[trait])}."
        )
    if finding.second_opinions:
        sentences += [_second_opinion(case, traits) for case in finding.cases[1:] if case.close]
    return sentences


def _second_opinion(case: Case, traits: Floats) -> str:
    signs = [PHRASES[sign.trait].feature(high=sign.high) for sign in case.signs(traits)]
    why = f", because of its {listed(signs)}" if signs else ", though no one trait points there"
    return f"Second opinion: it may be “{case.name}”{why}."


def _warning(finding: Finding) -> str:
    winner, *rivals = finding.cases
    if finding.unclassified:
        return f"Not classified. It is counted under “{winner.name}” only because that comes first in the alphabet."
    if finding.tied:
        return f"A borderline picture: the rules for {quoted(finding.tied)} fit it equally, so smaller things decided."
    if close := [case.name for case in rivals if case.close]:
        return f"A borderline picture: it fits {quoted(close)} almost as well."
    return ""


def _least_change(finding: Finding, case: Case) -> tuple[Condition, float] | None:
    def size(change: tuple[Condition, float]) -> float:
        condition, value = change
        return float(abs(value - finding.traits[condition.trait]) / finding.spread[condition.trait])

    return min(case.counterfactual.changes.items(), key=size, default=None)


def _otherwise(finding: Finding, case: Case) -> str:
    if change := _least_change(finding, case):
        (trait, high, _), value = change
        phrase = PHRASES[trait]
        wanted, now = phrase.reached(value, high=high), finding.traits[trait]
        if phrase.number(wanted) == phrase.number(now):
            return f"It would be “{case.name}” with just a little {phrase.comparative(high=high)}."
        return (
            f"It would be “{case.name}” with {phrase.comparative(high=high)}: {phrase.measure(wanted)} "
            f"instead of {phrase.number(now)}."
        )
    wants = [PHRASES[c.trait].comparative(high=c.high) for c in case.counterfactual.unmet]
    return f"No single step towards “{case.name}” would be enough. That class typically has {listed(wants)}."


def _expert(finding: Finding) -> list[str]:
    sentences = []
    for case in finding.cases:
        sentence = f"“{case.name}” has membership {finding.memberships[case.name]:.3f}: {case.working}."
        if case.close and case.evidence:
            terms = [PHRASES[c.trait].term + ("" if c.high else " (low)") for c in case.evidence]
            sentence += f" It is evidenced by {listed(terms)}."
        sentences.append(sentence)
    if finding.tied and finding.tie_breaking:
        sentences.append(finding.tie_breaking)
    for case in finding.cases[1:]:
        if changes := case.counterfactual.changes:
            enough = [f"{TRAITS[c.trait]} {'≥' if c.high else '≤'} {value:.3f}" for c, value in changes.items()]
            sentences.append(f"“{case.name}” would win with {', or with '.join(enough)}.")
    if any(case.counterfactual.changes for case in finding.cases[1:]):
        sentences.append("Traits depend on each other, so such a change describes the rule, not a picture that exists.")
    return sentences


def _highlights(finding: Finding, picture: Picture) -> list[Highlight]:
    """The pixels behind the winner's signs first, then behind the other traits that the reader hears of."""
    winner, *rivals = finding.cases
    mentioned = [*winner.signs(finding.traits), *winner.clause]
    for case in rivals:
        change = _least_change(finding, case)
        mentioned += [*(change[:1] if change else ()), *(case.signs(finding.traits) if case.close else ())]
    found = []
    for trait in dict.fromkeys(condition.trait for condition in mentioned):
        if TRAITS[trait] in NAMES_BEHIND and (mask := pixels_named(picture, NAMES_BEHIND[TRAITS[trait]])).any():
            found.append(Highlight(PHRASES[trait].noun.capitalize(), mask))
    return found


def _charts(finding: Finding) -> list[Chart]:
    memberships = Chart(
        "Memberships",
        "How well the picture meets each class's rule, from 0 to 1. They need not add up to 1.",
        list(finding.memberships),
        {"Membership": list(finding.memberships.values())},
    )
    means = {f"“{case.name}” on average": case.means.tolist() for case in finding.cases[:2]}
    caption = "The picture's traits, from 0 to 1, beside those of the two classes that fit it best."
    return [
        memberships,
        Chart("Its colour traits", caption, TRAITS, {"This picture": finding.traits.tolist(), **means}),
    ]
