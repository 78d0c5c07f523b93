"""Word quality beside the peer's: from examples, with a phrase, with errors, for rare concepts and in another museum.

protocol.py has the method.
"""

import numpy as np

import harness
import protocol
from protocol import AP, BATCH, EMPTY, F1, curves, heading, ours, peer, show

ERROR_RATE = 0.1


def beside_peer(title, basis, unseen, concepts, seeds, error_rate=0.0):
    heading(f"{title}, {len(concepts)} concepts")
    learners = {"peer": peer(basis, unseen), "LadeCA": ours(basis, unseen)}
    return [show(label, curves(learn, concepts, seeds, error_rate)) for label, learn in learners.items()]


def lead(measure, value, least):
    harness.figure(measure, f"{value:+.3f}", f"at least +{least}", value >= least)


def labels_needed(measure, precisions, wanted, most):
    """Between rounds, the curve is taken to be straight."""
    needed = np.interp(wanted, np.maximum.accumulate(precisions), BATCH * np.arange(len(precisions)), right=np.inf)
    harness.figure(measure, f"{needed:.0f}", f"at most {most}", needed <= most)


def common(options):
    basis, unseen, concepts = protocol.halves(options)
    theirs, our = beside_peer("paintings", basis, unseen, concepts, options.seeds)
    helped = show("LadeCA with a phrase", curves(ours(basis, unseen, with_phrase=True), concepts, options.seeds))
    labels_needed("judged pictures for the peer's average precision after 100", our[AP], theirs[AP, -1], 45)
    labels_needed("the same with a phrase", helped[AP], theirs[AP, -1], 25)
    lead("lead in average precision after 100", (our - theirs)[AP, -1], 0.07)
    lead("least lead in F1 over all rounds", (our - theirs)[F1].min(), 0.07)


def errors(options):
    theirs, our = beside_peer("with errors", *protocol.halves(options), options.seeds, ERROR_RATE)
    lead("lead in average precision after 100, one judgement in ten wrong", (our - theirs)[AP, -1], 0.04)


def rare(options):
    basis, unseen, _ = protocol.halves(options)
    _, our = beside_peer("rare painters", basis, unseen, protocol.rare_painters(basis, unseen), options.seeds)
    f1, empty = our[F1, -1], our[EMPTY, -1]
    harness.figure("F1 of rare words after 100", f"{f1:.3f}", "at least 0.35", f1 >= 0.35)
    harness.figure("rare words that take in no unseen picture after 100", f"{empty:.0%}", "under 20%", empty < 0.2)


def smk(options):
    basis, unseen, concepts = protocol.smk_halves(options)
    theirs, our = beside_peer("SMK", basis, unseen, concepts, options.seeds)
    bound = protocol.ceiling(ours(basis, unseen), concepts)
    harness.figure(f"average precision with all {len(basis.rows)} pictures of the basis judged", f"{bound:.3f}")
    lead("lead in average precision after 100 on SMK", (our - theirs)[AP, -1], 0.05)


def main():
    parts = {part.__name__: part for part in (common, errors, rare, smk)}
    arguments = protocol.parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = arguments.parse_args()
    for name in options.only:
        parts[name](options)
    harness.finish()


if __name__ == "__main__":
    main()
