import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

import ladeca
from drawn_collections import draw_folder, named
from ladeca.comparison import registry
from ladeca.descriptors.learned import load_network
from ladeca.errors import ModelUnavailableError

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Tests run without the model unless they ask for the `model` fixture, and never touch the user's collection.
USERS_MODEL = os.environ.get("LADECA_MODEL", "")
os.environ["LADECA_MODEL"] = "off"
os.environ.pop("LADECA_COLLECTION", None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture
def model(monkeypatch):
    """Makes the SigLIP model available, or skips the test."""
    monkeypatch.setenv("LADECA_MODEL", USERS_MODEL)
    try:
        load_network()
    except ModelUnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture
def own_functions(monkeypatch):
    """Whatever the test registers is gone afterwards."""
    monkeypatch.setattr(registry, "_registered", dict(ladeca.functions()))


@pytest.fixture(scope="session")
def scans(tmp_path_factory):
    """60 drawn pictures (3 colours, 2 figures, 10 of each) with catalogue.csv. Do not change them."""
    return draw_folder(tmp_path_factory.mktemp("scans"))


@pytest.fixture(scope="session")
def _described(tmp_path_factory, scans):
    with ladeca.open(tmp_path_factory.mktemp("described") / "art.ladeca", create=True) as art:
        art.add(scans, catalogue=scans / "catalogue.csv", network=False)
    return art.path


@pytest.fixture
def art(_described, tmp_path):
    """The test's own collection of `scans`, without the network's descriptors and without words."""
    with ladeca.open(shutil.copytree(_described, tmp_path / "art.ladeca")) as art:
        yield art


@pytest.fixture(scope="session")
def _studied(tmp_path_factory):
    return tmp_path_factory.mktemp("studied") / "art.ladeca"


@pytest.fixture
def studied_art(model, _described, _studied, tmp_path):
    """As `art`, with the network's descriptors too."""
    if not _studied.exists():
        with ladeca.open(shutil.copytree(_described, _studied)) as art:
            art.describe()
    with ladeca.open(shutil.copytree(_studied, tmp_path / "studied.ladeca")) as art:
        yield art


@pytest.fixture
def new_collection(tmp_path):
    """Makes empty collections, and closes them after the test."""
    opened = []

    def make(name="new"):
        opened.append(ladeca.open(tmp_path / f"{name}.ladeca", create=True))
        return opened[-1]

    yield make
    for art in opened:
        art.close()


@pytest.fixture
def taught(art):
    """Forms a word for a colour or a figure from four examples and four counter-examples."""

    def form(part, **options):
        members = named(art.images, part)
        others = [image for image in art.images if image not in members]
        return ladeca.form(art, part, members[:: len(members) // 4][:4], others[:: len(others) // 4][:4], **options)

    return form


@pytest.fixture
def words(art, taught):
    words = ladeca.Vocabulary(art)
    for part in ("red", "blue", "discs"):
        words.add(taught(part))
    return words
