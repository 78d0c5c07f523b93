"""Describing on a Dask cluster of real processes, which these tests start on the loopback interface."""

import gc
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import pytest
from distributed import Client

import ladeca
from drawn_collections import draw_folder
from ladeca.collection import cluster, workers
from ladeca.comparison import registry
from ladeca.errors import ClusterError
from ladeca.progress import silent
from ladeca_app.cli import main

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
TELEMETRY = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")

# A worker on another computer: it has no folder "unseen", may not open the files in "closed", and has a plug-in.
PRELOAD = """
import builtins, io, os

def refusing(call, part):
    def refuse(path, *arguments, **options):
        if part in str(path):
            raise PermissionError(13, "Permission denied")
        return call(path, *arguments, **options)
    return refuse

os.stat = refusing(os.stat, "/unseen/")
io.open = builtins.open = refusing(refusing(open, "/unseen/"), "/closed/")

import ladeca

@ladeca.comparison_function(lambda picture: [os.getpid()])
def place(one, others): ...
"""


class Processes:
    """A scheduler and its workers."""

    def __init__(self, folder, failures):
        self.folder, self.failures, self.all = folder, str(failures), []
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", folder / "scheduler.json")

    def _start(self, role, *arguments):
        settings = {name: value for name, value in os.environ.items() if name not in TELEMETRY}
        settings |= {
            "DASK_TEMPORARY_DIRECTORY": str(self.folder),
            "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": self.failures,
        }
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
        self.all.append(subprocess.Popen(command, env=settings))
        return self.all[-1]

    @property
    def address(self):
        for _ in range(1200):
            try:
                return json.loads((self.folder / "scheduler.json").read_text())["address"]
            except (OSError, ValueError):
                time.sleep(0.05)
        raise TimeoutError

    def add_workers(self, count, *arguments):
        found = ["--scheduler-file", self.folder / "scheduler.json", "--no-nanny", "--nthreads", "1", *arguments]
        added = [self._start("worker", *found) for _ in range(count)]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)
        return added


@contextmanager
def started(folder, failures=3):
    """failures: how many workers may die on one task before Dask gives it up."""
    processes = Processes(folder, failures)
    try:
        yield processes
    finally:
        for process in processes.all:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """A cluster with one worker, as in PRELOAD. It has no model."""
    with started(tmp_path_factory.mktemp("cluster")) as processes:
        (processes.folder / "plug_in.py").write_text(PRELOAD)
        (processes.worker,) = processes.add_workers(1, "--preload", processes.folder / "plug_in.py")
        yield processes


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """18 pictures, an exact copy and a damaged file."""
    folder = draw_folder(tmp_path_factory.mktemp("pictures"), range(3))
    shutil.copy(folder / "red-discs-0.png", folder / "red-discs-0-again.png")
    (folder / "green-damaged.png").write_bytes((folder / "red-discs-0.png").read_bytes()[:500])
    return folder


@pytest.fixture(autouse=True)
def _small_and_impatient(monkeypatch, own_functions):
    for name, value in {"BATCH": 2, "POLL_SECONDS": 0.1, "FIRST_WORKER_SECONDS": 0, "NEXT_WORKER_SECONDS": 2}.items():
        monkeypatch.setattr(cluster, name, value)


def contents(art):
    table = art.snapshot().table
    columns = {d.key: table[d.key].encoded() for d in registry.descriptors("pixels", "network")}
    return [(image.id, image.paths, image.crop, art.thumbnail(image)) for image in art.images], columns


def at(stage, step, action):
    """A progress function that acts once, at that point."""
    actions = [action]
    return lambda now, done, _: (now, done) == (stage, step) and actions and actions.pop()()


@pytest.mark.usefixtures("model")
def test_whatever_dies_the_collection_ends_as_a_local_run_s(new_collection, folder, tmp_path):
    local, shared = new_collection("local"), new_collection("shared")
    with started(tmp_path) as processes:
        expected = local.add(folder)
        address = processes.address
        with pytest.raises(ClusterError, match="has no workers"):
            shared.add(folder, scheduler=address)
        first, second = processes.add_workers(2)

        report = shared.add(folder, scheduler=address, progress=at("Studying pictures", 3, first.kill))

        assert first.wait() != 0
        assert (report, report.added, report.awaiting_network) == (expected, 18, 0)
        assert contents(shared) == contents(local)
        with Client(address, set_as_default=False) as client:
            assert [list(client.run(os.getenv, name).values()) for name in TELEMETRY] == [["1"], ["1"]]

        resumed = new_collection("resumed")
        resumed.add(folder, network=False)
        with pytest.raises(ClusterError, match="has no workers"):
            resumed.describe(at("Studying pictures", 3, second.kill), scheduler=address)
        assert 0 < resumed.awaiting_network <= 15
    resumed.describe()
    assert contents(resumed) == contents(local)


@pytest.mark.parametrize(("name", "by_worker"), [("seen", True), ("unseen", True), ("closed", False)])
def test_workers_need_not_have_the_files(new_collection, folder, elsewhere, tmp_path, name, by_worker):
    copy = shutil.copytree(folder, tmp_path / name)
    local, shared, told = new_collection("local"), new_collection("shared"), new_collection("told")

    assert shared.add(copy, network=False, scheduler=elsewhere.address) == local.add(copy, network=False)
    assert contents(shared) == contents(local)

    @ladeca.comparison_function(lambda _: [os.getpid()])
    def place(one, others): ...

    told.add(copy, network=False, limit=3, scheduler=elsewhere.address)
    places = told.snapshot().table[ladeca.functions()["place"].descriptor.key].values()
    assert set(places.ravel()) == {elsewhere.worker.pid if by_worker else os.getpid()}


def test_it_runs_only_a_little_ahead(elsewhere):
    numbers = iter(range(1_000_000))
    with cluster.connected(elsewhere.address, silent) as there:
        results = there.map(lambda number, _: -number, numbers, [], silent)
        assert [next(results) for _ in range(5)] == [0, -1, -2, -3, -4]
        assert next(numbers) <= 5 + cluster.AHEAD * cluster.BATCH

        with pytest.raises(FileNotFoundError):  # a plug-in's own error is not taken for a broken connection
            list(there.map(lambda name, _: os.stat(name), [""], [], silent))  # noqa: PTH116


def test_the_scheduler_does_not_hoard_what_it_has_passed_on(elsewhere, monkeypatch):
    def batches_held():
        gc.collect()
        return sum(type(item) is partial and item.func is cluster._work_on for item in gc.get_objects())

    monkeypatch.setattr(cluster, "POLL_SECONDS", 0.01)
    with cluster.connected(elsewhere.address, silent) as there, Client(elsewhere.address) as client:
        assert len(list(there.map(lambda *_: time.sleep(0.01), range(30 * cluster.BATCH), [], silent))) == 60
        assert client.run_on_scheduler(batches_held) < 10


def test_a_worker_without_the_model_is_named_and_the_rest_is_kept(new_collection, folder, elsewhere):
    report = new_collection().add(folder, limit=2, scheduler=elsewhere.address)

    assert (report.added, report.awaiting_network) == (2, 2)
    assert report.notes[0].startswith(f"A worker on {socket.gethostname()} lacks a model. The SigLIP model")


def test_a_worker_that_would_describe_otherwise_is_refused_at_once(new_collection, folder, elsewhere, monkeypatch):
    art = new_collection()

    @ladeca.comparison_function(lambda _: [0])
    def gilding(one, others): ...

    with pytest.raises(ClusterError, match=r"lacks “for_gilding”, or has another version"):
        art.add(folder, scheduler=elsewhere.address)
    monkeypatch.setattr(cluster, "VERSION", "99")
    with pytest.raises(ClusterError, match=r"has LadeCA 0.*, and this computer has 99"):
        art.add(folder, scheduler=elsewhere.address)
    assert len(art) == 0


def test_pictures_that_workers_die_on_are_done_here_and_a_lost_scheduler_is_reported(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    here = os.getpid()
    with started(tmp_path, failures=0) as processes:
        processes.add_workers(2)
        with cluster.connected(processes.address, silent) as there:
            deadly = there.map(lambda n, _: n if os.getpid() == here else os._exit(1), [1, 2], [], silent)
            assert list(deadly) == [1, 2]
            assert "Workers keep dying" in caplog.text

            processes.scheduler.kill()
            with pytest.raises(ClusterError, match="no longer answers"):
                list(there.map(lambda n, _: n, [1], [], silent))


@pytest.mark.parametrize("command", ["add", "describe"])
def test_the_commands_say_what_is_wrong_with_the_address(art, scans, monkeypatch, capsys, command):
    def message(address):
        with pytest.raises(SystemExit, match="1"):
            main(["--collection", str(art.path), command, "--scheduler", address, *[str(scans)] * (command == "add")])
        return capsys.readouterr().err

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "No Dask scheduler answers" in message(f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
        assert "such as tcp://" in message(f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "needs certificates" in message(f"tls://127.0.0.1:{deaf.getsockname()[1]}")
    assert "such as tcp://" in message("")
    monkeypatch.setattr(workers, "find_spec", lambda _: None)
    assert "[cluster]" in message("")
