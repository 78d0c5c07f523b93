import pytest

import ladeca
from ladeca_indexes import Index


@pytest.fixture(autouse=True)
def _own_aat(monkeypatch, tmp_path):
    monkeypatch.setenv("LADECA_AAT", str(tmp_path / "aat.sqlite"))


@pytest.fixture
def index(art):
    return Index(art)


@pytest.fixture
def colour_word(index):
    """Keeps a word for a colour, with four examples and four pictures ruled out."""

    def form(colour):
        def some(colours, seeds):
            return [f"{c}-{figure}-{seed}.png" for c in colours for figure in ("discs", "stripes") for seed in seeds]

        others = sorted({"red", "green", "blue"} - {colour})
        return index.words.add(ladeca.form(index.art, colour, some([colour], (0, 1)), some(others, (0,))))

    return form


@pytest.fixture
def recatalogue(art, tmp_path):
    """Gives the pictures a catalogue whose column Iconclass is filled by a function of the file's name."""

    def load(terms_of):
        rows = [f'{image.path},KMS{n},"{terms_of(image.path.name)}"' for n, image in enumerate(art.images)]
        (tmp_path / "terms.csv").write_text("\n".join(["file,Accession Number,Iconclass", *rows]), "utf-8")
        art.add(catalogue=tmp_path / "terms.csv", key="file", network=False)

    return load
