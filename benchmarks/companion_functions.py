"""Word quality with and without the comparison functions of the colour-style and emotion papers."""

from unittest.mock import patch

import harness
import protocol
from ladeca.comparison import registry
from protocol import AP, curves, halves, ours, show

MODULES = (".colour_names", ".emotion")


def main():
    options = protocol.parser(__doc__).parse_args()
    basis, unseen, concepts = halves(options)
    every = registry.functions()
    others = {name: function for name, function in every.items() if not function.compare.__module__.endswith(MODULES)}
    precisions = []
    for functions in (every, others):
        with patch.object(registry, "_registered", dict(functions)):
            results = curves(ours(basis, unseen), concepts, options.seeds)
        show(f"{len(functions)} functions", results)
        precisions.append(results[..., AP].mean(axis=1))
    gains = precisions[0] - precisions[1]
    for caption, gain in (("after 100 judged pictures", gains[:, -1]), ("over all rounds", gains.mean(axis=1))):
        told = f"{gain.mean():+.4f} ± {gain.std() / len(gain) ** 0.5:.4f}"
        harness.figure(f"gain in mean average precision, {caption}", told, "not below 0", gain.mean() >= 0)
    harness.finish()


if __name__ == "__main__":
    main()
