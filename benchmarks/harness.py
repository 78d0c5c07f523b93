"""What the benchmarks share: their arguments, described collections, timing, and figures beside targets."""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

import ladeca
from ladeca.collection.columns import THUMBNAILS, stored_columns

missed = []


def parser(description):
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder that holds paintings/, smk/ and the other sets")
    arguments.add_argument(
        "--work",
        type=Path,
        default=user_cache_path("ladeca") / "benchmarks",
        help="where described collections are kept between runs",
    )
    return arguments


def described(work, name, sources, catalogue=None):
    """The collection `name` in the work folder. Describing takes minutes, so it is done only the first time."""
    art = ladeca.open(work / f"{name}.ladeca", create=True)
    art.add(sources, catalogue=catalogue)
    if art.awaiting_network:
        sys.exit("The benchmarks need the SigLIP model.")
    return art


def paintings(options):
    folder = options.data / "paintings"
    return described(options.work, "paintings", folder, folder / "catalogue.csv")


def smk(options):
    return described(options.work, "smk", options.data / "smk", options.data / "smk" / "data.csv")


@contextmanager
def scratch_copy(art, *, linked=False):
    """A copy to keep words in, so that one benchmark leaves nothing for the next.

    linked: share the files that are complete with the original. No picture may then be added or cropped.
    """
    rows, columns = art.snapshot().rows, stored_columns(art.database).values()
    shared = {column.path for column in columns if column.has(rows).all()} | {art.path / THUMBNAILS}

    def bring(source, target):
        (os.link if linked and Path(source) in shared else shutil.copy)(source, target)

    art.close()
    with tempfile.TemporaryDirectory(dir=art.path.parent) as folder:
        path = shutil.copytree(art.path, Path(folder, art.path.name), copy_function=bring)
        with ladeca.open(path) as copy:
            yield copy


class Watch:
    """`with Watch() as watch: ...`, and then `watch.seconds`."""

    def __enter__(self):
        self._start = time.perf_counter()
        return self

    def __exit__(self, *_):
        self.seconds = time.perf_counter() - self._start


def seconds(job):
    with Watch() as watch:
        job()
    return watch.seconds


def median_seconds(job, runs=9):
    return statistics.median(seconds(job) for _ in range(runs))


def figure(measure, value, target="", met=None):
    """Print one figure. `met` is None where there is no target."""
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{measure:<66} {value:>14}   {target:<28} {verdict}".rstrip(), flush=True)
    if met is not None and not met:
        missed.append(measure)


def finish():
    """End the program, with a failure if a target was missed."""
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
