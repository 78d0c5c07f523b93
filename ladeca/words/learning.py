"""From examples to a classifier: which descriptors count how much, the anchors, the prototypes and their stumps."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.registry import ComparisonFunction, functions, readers
from ladeca.descriptors import learned
from ladeca.errors import LadecaError
from ladeca.parallel import one_thread
from ladeca.words.anchor import TERMS, Anchor
from ladeca.words.anchoring import Fit, fit_anchor
from ladeca.words.blending import blended
from ladeca.words.boosting import Boosted, boost
from ladeca.words.classifier import LEAST_CAP, Classifier
from ladeca.words.examples import Example

MOST_PROTOTYPES = 64
ENOUGH_DESCRIBED = 64
CRAFTED_SHARE = 0.03
EXTRA_IMPORTANCE = 0.3  # the user has asked for it by name
BLOCK_IMPORTANCE = {
    learned.subject.key: 3.0,
    learned.form_mean.key: 1.5,
    learned.manner_mean.key: 1.5,
    learned.motifs.key: 0.5,  # it mostly repeats the subject
}


@one_thread
def learn(
    positives: Sequence[Example],
    negatives: Sequence[Example],
    basis: tuple[Example, ...],
    chosen: Sequence[ComparisonFunction],
    phrase: Floats | None,
) -> Classifier:
    fit, crafted_anchor, chosen = _anchors(positives, negatives, basis, chosen, phrase)
    count = int((fit.labels > 0).sum())
    prototypes = _prototypes(fit.kernel[:count, :count])
    boosted = boost(fit, prototypes, chosen) if prototypes else Boosted([], 0.0, 1.0, LEAST_CAP)
    return Classifier(
        fit.anchor,
        crafted_anchor,
        tuple(fit.rows[index] for index in prototypes),
        tuple(boosted.stumps),
        boosted.usual_vote,
        boosted.vote_spread,
        _function_weights(fit, boosted, chosen),
        boosted.cap,
    )


@one_thread
def held_out_margins(
    positives: Sequence[Example],
    negatives: Sequence[Example],
    basis: tuple[Example, ...],
    chosen: Sequence[ComparisonFunction],
    phrase: Floats | None,
) -> dict[str, float]:
    """By id: the margin that each picture gets from an anchor that has learned from all the others."""
    fit, _, _ = _anchors(positives, negatives, basis, chosen, phrase)
    return {example.id: float(margin) for example, margin in zip(fit.rows, fit.held_out, strict=True)}


def _anchors(
    positives: Sequence[Example],
    negatives: Sequence[Example],
    basis: tuple[Example, ...],
    chosen: Sequence[ComparisonFunction],
    phrase: Floats | None,
) -> tuple[Fit, Anchor | None, Sequence[ComparisonFunction]]:
    """The word's anchor, its stand-in for pictures that the network has not seen, and the functions in use."""
    crafted = [function for function in chosen if not _reads_network(function)]
    # A word that reads nothing but the network still needs something to go by where the network has not been.
    stand_ins = crafted or [f for f in functions().values() if f.descriptor.source == "pixels" and not f.extra]
    subject = learned.subject.key
    seen = [tuple(e for e in examples if subject in e.rows) for examples in (positives, negatives, basis)]
    wants_network = phrase is not None or len(crafted) < len(chosen)
    if wants_network and (seen[0] or phrase is not None) and len(seen[2]) >= min(ENOUGH_DESCRIBED, len(basis) / 2):
        fit = fit_anchor(seen[0], seen[1], seen[2], _importances(chosen), phrase)
        members = positives or _members(fit, seen[2])
        crafted_fit = fit_anchor(members, negatives, basis, _importances(stand_ins), beside=fit)
        crafted_anchor = crafted_fit.anchor
        if crafted and fit.rows == crafted_fit.rows:
            fit = blended(fit, crafted_fit)
    elif positives:
        chosen = stand_ins
        fit = fit_anchor(positives, negatives, basis, _importances(chosen))._replace(crafted_share=1.0)
        crafted_anchor = None
    else:
        raise LadecaError("A phrase alone needs pictures that the SigLIP model has described. Add an example instead.")
    return fit, crafted_anchor, chosen


def _reads_network(function: ComparisonFunction) -> bool:
    return any(descriptor.source == "network" for descriptor in (function.descriptor, *function.descriptor.needs))


def _importances(chosen: Sequence[ComparisonFunction]) -> dict[str, float]:
    """By descriptor key. The network's blocks and the crafted ones each divide a fixed share."""
    linear = {f.descriptor.key: f.descriptor.source for f in chosen if f.descriptor.linear and not f.extra}
    network = {key: BLOCK_IMPORTANCE.get(key, 1.0) for key, source in linear.items() if source == "network"}
    crafted = {key: 1.0 for key, source in linear.items() if source != "network"}
    share = CRAFTED_SHARE if network and crafted else float(bool(crafted))
    importances = {key: (1 - share) * value / sum(network.values()) for key, value in network.items()}
    importances |= {key: share / len(crafted) for key in crafted}
    importances |= {f.descriptor.key: EXTRA_IMPORTANCE for f in chosen if f.descriptor.linear and f.extra}
    return importances | ({TERMS: 1.0} if any(function.group == "metadata" for function in chosen) else {})


def _members(fit: Fit, basis: Sequence[Example]) -> list[Example]:
    """The basis set's best pictures by a word that has only a phrase, to teach its crafted anchor."""
    margins = fit.anchor.margins(fit.space.table)
    return [basis[index] for index in np.argsort(-margins, kind="stable")[: max((margins >= 0).sum(), 1)]]


def _prototypes(kernel: Floats) -> list[int]:
    """Examples that between them are close to all the others, the most typical first (greedy facility location)."""
    lengths = np.sqrt(np.abs(np.diag(kernel))) + 1e-6
    closeness = kernel / np.outer(lengths, lengths)
    covered = np.full(len(kernel), -1, np.float32)
    chosen: list[int] = []
    for _ in range(min(len(kernel), MOST_PROTOTYPES)):
        coverage = np.maximum(closeness, covered).sum(axis=1)
        coverage[chosen] = -np.inf
        chosen.append(int(coverage.argmax()))
        covered = np.maximum(covered, closeness[chosen[-1]])
    return chosen


def _function_weights(fit: Fit, boosted: Boosted, chosen: Sequence[ComparisonFunction]) -> dict[str, float]:
    """How far each function moves margins: through its descriptor in the anchor, and through its stumps."""
    weights: Counter[str] = Counter()
    reading = defaultdict(list)
    for function in chosen:
        reading[function.descriptor.key].append(function.name)
    for key, influence in fit.influence.items():
        names = reading[key] or readers(key, ())
        weights.update(dict.fromkeys(names, influence / len(names)))
    votes = {group.function: float(group.weights.sum()) for group in boosted.stumps}
    weights.update({name: boosted.cap * vote / sum(votes.values()) for name, vote in votes.items() if vote})
    total = sum(weights.values()) or 1
    return {name: weight / total for name, weight in weights.items()}
