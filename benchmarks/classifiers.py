"""How well `auto` and `patches` tell styles apart. The first run takes DenseNet over all the paintings."""

import harness
import ladeca
from ladeca.classifiers.fitting import Study
from ladeca.progress import silent


def described(options, name, folder):
    return harness.described(options.work, name, options.data / folder, options.data / folder / "catalogue.csv")


def six_painters(options):
    tested = ladeca.Classifiers(described(options, "six-painters", "six-painters")).evaluate("style")
    held_out = tested.artists_held_out
    harness.figure("six painters, auto", f"{tested.accuracy:.1%}", "at least 97%", tested.accuracy >= 0.97)
    harness.figure("six painters, auto, painters held out", f"{held_out:.1%}", "at least 88%", held_out >= 0.88)
    harness.figure("six painters, auto, calibration error", f"{tested.calibration_error:.1%}")


def eight_styles(options):
    art = described(options, "styles", "paintings")
    classes = ladeca.Classes("style", only=[style for style, _ in art.field_values("style", limit=8)])
    tested = {}
    for method in options.method or ("auto", "patches"):
        tested[method] = result = Study(art, classes, method, silent).evaluation()
        met = ("at least 92%", result.accuracy >= 0.92) if method == "auto" else ()
        harness.figure(f"eight styles, {method}, {len(result.ids):,} pictures", f"{result.accuracy:.1%}", *met)
        harness.figure("  variation over the folds", f"{result.variation:.1%}")
        harness.figure("  artists held out", f"{result.artists_held_out:.1%}")
        harness.figure("  calibration error", f"{result.calibration_error:.1%}")
        harness.figure("  the commonest class", f"{result.commonest[1]:.1%}")
        harness.figure("  pictures kept together with a copy or near copy", f"{result.duplicates:,}")
        for single in result.measures.values():
            harness.figure("  single patches", f"{single.mean:.1%}", "below the fused", single.mean < result.accuracy)
            harness.figure("  their variation over the folds", f"{single.variation:.1%}")
    if tested.keys() == {"auto", "patches"}:
        auto, patches = tested["auto"], tested["patches"]
        assert (auto.ids, auto.folds) == (patches.ids, patches.folds)
        ratio = (1 - auto.accuracy) / (1 - patches.accuracy)
        harness.figure("errors of auto over those of patches, same folds", f"{ratio:.2f}", "at most 0.5", ratio <= 0.5)


if __name__ == "__main__":
    arguments = harness.parser(__doc__)
    arguments.add_argument("--method", action="append", choices=["auto", "patches"], help="measure only this one")
    options = arguments.parse_args()
    six_painters(options)
    eight_styles(options)
    harness.finish()
