"""Run every benchmark, one after the other. It fails if any of them misses a target."""

import subprocess
import sys
from pathlib import Path

import harness

ON_DATA = (
    *("audit", "slips", "ablation"),
    *("word_quality", "correction", "describing", "precision", "cropping", "language"),
    *("colour_styles", "emotion", "classifiers", "companion_functions", "indexing", "iiif", "dates"),
    *("million", "everything"),
)
# Earlier benchmarks leave these behind.
ON_COLLECTIONS = {"clicks": "paintings.ladeca", "crowd": "paintings.ladeca", "explorer": "study.ladeca"}


def main():
    options = harness.parser(__doc__).parse_args()
    runs = {name: [options.data, "--work", options.work] for name in ON_DATA}
    runs |= {name: [options.work / collection] for name, collection in ON_COLLECTIONS.items()}
    runs["mishaps"] = []
    failed = []
    for name, arguments in runs.items():
        print(f"\n{name}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments]).returncode:
            failed.append(name)
    sys.exit(f"\nMissed or failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
