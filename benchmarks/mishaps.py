"""Kill commands, interrupt them, and fill their disk, at random moments. Then see what is left, and run them again.

Each command runs in a fork of this process, which has loaded everything already, so all moments fall in the work.
Half are drawn from its running time, and half from its writes. It needs Linux.
"""

import argparse
import contextlib
import io
import itertools
import math
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # its pool does not survive a fork
sys.path.append(str(Path(__file__).parents[1] / "tests"))

import ladeca
from drawn_collections import draw_folder, drawn
from harness import figure, finish
from ladeca.collection import adding, downloading
from ladeca.collection.columns import stored_columns
from ladeca.collection.database import FILE, Database
from ladeca.semantics.fields import user_fields
from ladeca.semantics.statements import statements
from ladeca_app import cli
from services import Service, manifest

SIGNALS = {"kill": signal.SIGKILL, "Ctrl-C": signal.SIGINT}
MISHAPS = (*SIGNALS, "full disk")
NETWORK_SHARE = 40  # one moment in so many is with the network, which takes seconds to load
PATIENCE_SECONDS = 120
LARGEST_DISK = 2**28


class Run(NamedTuple):
    acknowledged: int
    """The commands that ended well."""
    ending: object
    """0, another exit status, "killed", or a traceback."""
    said: str
    writes: int
    seconds: float


@dataclass
class Job:
    name: str
    start: Path | None
    """The collection that it starts from."""
    commands: list[list[str]]

    def prepare(self, path):
        shutil.rmtree(path, ignore_errors=True)
        return shutil.copytree(self.start, path) if self.start else path

    def rehearse(self, path):
        """Run it undisturbed, and keep what the collection holds after each command."""
        self.states, self.writes, self.seconds = [contents(self.prepare(path))], 0, 0
        for command in self.commands:
            done = run(path, [command])
            assert done.ending == 0, done
            self.states.append(contents(path))
            self.writes, self.seconds = self.writes + done.writes, self.seconds + done.seconds
        self.size = sum(file.stat().st_size for file in path.rglob("*"))


def command_line(path, command):
    """Returns the exit status."""
    try:
        cli.main(["--collection", str(path), *map(str, command)])
    except SystemExit as end:
        return end.code


def _child(pipe, path, commands, at_write, sent, largest_file):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    writes, said, ending = itertools.count(), io.StringIO(), 0

    def counted(function):
        def write(*arguments):
            if next(writes) == at_write:
                os.kill(os.getpid(), sent)
            return function(*arguments)

        return write

    Database.write, os.fsync = counted(Database.write), counted(os.fsync)
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.stdout = sys.stderr = said
    try:
        pipe.send("ready")
        for command in commands:
            if ending := command_line(path, command):
                break
            pipe.send("done")
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    except KeyboardInterrupt:
        ending = 130
    except Exception:
        ending = traceback.format_exc()
    pipe.send((ending, said.getvalue(), next(writes)))


def run(path, commands, *, sent=None, at_write=None, at_second=None, largest_file=None):
    processes = multiprocessing.get_context("fork")
    here, there = processes.Pipe()
    child = processes.Process(target=_child, args=(there, path, commands, at_write, sent, largest_file))
    child.start()
    there.close()
    here.recv()
    start = time.perf_counter()
    if at_second is not None:
        time.sleep(at_second)
        os.kill(child.pid, sent)
    child.join(PATIENCE_SECONDS)
    seconds, hung, heard = time.perf_counter() - start, child.is_alive(), []
    child.kill()
    with contextlib.suppress(EOFError), here:
        while True:
            heard.append(here.recv())
    ending = next((last for last in heard if last != "done"), ("killed", "", 0))
    return Run(heard.count("done"), "It hung." if hung else ending[0], *ending[1:], seconds)


def contents(path):
    """All that a user can tell of a collection, as "pictures" and "words"."""
    if not (path / FILE).exists():
        return {"pictures": [], "words": {}}
    with ladeca.open(path) as art:
        words, table = ladeca.Vocabulary(art), art.snapshot().table
        columns = [table[key].encoded() for key in sorted(stored_columns(art.database))]
        pictures = [
            (image.id, image.paths, image.rows, image.years, image.crop, art.thumbnail(image), *descriptors)
            for image, *descriptors in zip(art.images, *columns, strict=True)
        ]
        said = {name: (words.version(name), [step.summary for step in words.history(name)]) for name in words}
        return {"pictures": pictures, "words": said and (said, statements(words), user_fields(words))}


def faults(job, path, mishap, disturbed):
    """What went wrong in a run that was disturbed, and in running it again."""
    if disturbed.ending not in (0, {"kill": "killed", "Ctrl-C": 130, "full disk": 1}[mishap]):
        yield f"it ended with {disturbed.ending}: {disturbed.said}"
    elif disturbed.ending == 1 and not any(cause in disturbed.said for cause in ("full", "No space", "too large")):
        yield f"it did not name the cause: {disturbed.said}"
    done, found = disturbed.acknowledged, contents(path)
    if found["words"] not in [state["words"] for state in job.states[done : done + 2]]:
        yield f"its words are not as after {done} commands, nor as after the next"
    if (path / FILE).exists():
        with ladeca.open(shutil.copytree(path, path.with_suffix(".checked"))) as copy:  # checking may repair
            findings = ladeca.check(copy)
        shutil.rmtree(copy.path)
        yield from findings.damage + findings.repaired
    for command in job.commands[done:]:
        again = run(path, [command])
        if again.ending and "already" not in again.said:  # it had been saved, but not yet acknowledged
            yield f"running it again ended with {again.ending}: {again.said}"
    if contents(path) != job.states[-1]:
        yield "running it again gave another collection"


def disturb(job, path, mishap, rng, disk):
    job.prepare(path)
    if mishap in SIGNALS:
        moments = {"at_write": rng.randrange(job.writes)}, {"at_second": rng.uniform(0, job.seconds)}
        return run(path, job.commands, sent=SIGNALS[mishap], **rng.choice(moments))
    room = round(math.exp(rng.uniform(math.log(2**14), math.log(2 * job.size))))
    if not disk:
        return run(path, job.commands, largest_file=room)
    with tempfile.TemporaryFile(dir=disk) as ballast:
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(disk).free - room)
        return run(path, job.commands)


def make_jobs(folder, service):
    """This also loads all that the commands need."""
    scans, later = draw_folder(folder / "scans", range(1)), folder / "later"
    add = ["add", scans, "--catalogue", scans / "catalogue.csv", "--no-network"]
    teaching = [
        ["word", "form", "red", "red-discs-0.png", "--no", "blue-discs-0.png"],
        ["word", "correct", "red", "--yes", "red-stripes-0.png"],
        ["word", "form", "discs", "blue-discs-0.png", "green-discs-0.png"],
        ["word", "define", "both", "red & discs"],
        ["word", "note", "red", "red-discs-0.png", "Very red"],
    ]
    plain, taught, file = folder / "plain.ladeca", folder / "taught.ladeca", folder / "taught.ladeca-words"
    later.mkdir()
    for seed in range(1, 5):
        drawn("green", "discs", seed).save(later / f"{seed}.png")
    more = ["add", later, "--no-network"]
    rest = [["state", "red", "related", "discs"], ["field", "keep", "kinds", "red", "discs"]]
    runs = [(plain, add), *((taught, c) for c in (add, more, *teaching, *rest, ["vocabulary", "export", file]))]
    with contextlib.redirect_stderr(io.StringIO()) as said, contextlib.redirect_stdout(said):
        assert not any(command_line(*one) for one in runs), said.getvalue()
    for seed in range(3, 8):  # two rescans, and three new files
        drawn("green", "stripes", seed).save(later / f"{seed}.png")
    pages = service.serve("/manifest", manifest(*map(service.picture, range(5))))
    return [
        Job("add, to a new collection", None, [add]),
        Job("add, with rescans", taught, [more]),
        Job("saving words", plain, teaching),
        Job("importing a vocabulary", plain, [["vocabulary", "import", file]]),
        Job("importing from IIIF", taught, [["add", pages, "--no-network"]]),
    ], Job("add, with the network", None, [add[:-1]])


def trial(jobs, mishap, path, rng, disk):
    """Each job in turn, until the mishap has struck it. Returns the number of runs with a fault."""
    failed = 0
    for job in jobs:
        while True:
            disturbed = disturb(job, path, mishap, rng, disk)
            if found := list(faults(job, path, mishap, disturbed)):
                failed += 1
                print(f"{mishap}, {job.name}:", *found, sep="\n  ", flush=True)
            if disturbed.acknowledged < len(job.commands):
                break
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moments", type=int, default=200, help="for each kind of mishap")
    parser.add_argument("--mishap", choices=MISHAPS, action="append", help="only this kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--disk", type=Path, help="a small file system to fill, such as a tmpfs. Without it, files' sizes are limited"
    )
    options = parser.parse_args()
    if options.disk and shutil.disk_usage(options.disk).total > LARGEST_DISK:
        parser.error(f"--disk is filled to the brim, so it must be no larger than {LARGEST_DISK // 2**20} MB")
    adding.COMMIT_SECONDS = downloading.COMMIT_SECONDS = 0.03  # so that a short run has several commits
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory(dir=options.disk) as place:
        path = Path(place, "art.ladeca")
        with Service() as service:
            quick, slow = make_jobs(Path(folder), service)
            jobs = [slow] * (options.moments // NETWORK_SHARE)
            for job in quick + jobs[:1]:
                job.rehearse(path)
            jobs += itertools.islice(itertools.cycle(quick), options.moments - len(jobs))
            print(", ".join(f"{name}: {count}" for name, count in Counter(job.name for job in jobs).items()))
            for mishap in options.mishap or MISHAPS:
                failed = trial(jobs, mishap, path, random.Random(f"{options.seed} {mishap}"), options.disk)
                figure(f"{mishap} at {len(jobs)} moments: runs with a fault", str(failed), "none", not failed)
    finish()


if __name__ == "__main__":
    main()
