"""Make the specimen of the present format: a tiny collection, its vocabulary file, and what they say.

    PYTHONPATH=tests python -m formats.making

Run it once, when a format is released. It needs the SigLIP model, though the test of the specimen does not.
"""

import json
import os
import shutil
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

import ladeca
from drawn_collections import draw_folder, drawn
from formats.reading import COLLECTION, EXPECTED, VOCABULARY, readings
from ladeca.collection.database import FILE, FORMAT
from ladeca.semantics.fields import keep_field
from ladeca.semantics.portable import export_vocabulary
from ladeca.semantics.statements import state
from ladeca.words.citing import freeze
from ladeca.words.deriving import from_values
from ladeca_indexes import Index, workflow


def teach(art, scans):
    words = ladeca.Vocabulary(art)
    words.add(ladeca.form(art, "red", ["red-discs-0.png", "red-stripes-0.png"], ["blue-discs-0.png"]))
    words.update_word("red", lambda word: word.correct(art, [], ["green-stripes-0.png"], unsure=["red-discs-2.png"]))
    freeze(words, "red", "First edition")
    words.update_word("red", lambda word: word.deviate(widen=0.2).with_note(art.image("red-discs-0.png"), "Brick"))
    words.add(ladeca.form(art, "dots", phrase="polka dots", description="From a phrase alone"))
    words.add(from_values(art, "blue", "colour", ["blue"]))
    words.add(words.compound("(red | blue) & ~dots", "plain"))
    words.add(words.compound("~red", "dropped"))
    del words["dropped"]
    colours = ladeca.Classifiers(art).fit("colour", "anyxi", name="colours")
    options = {"groups": ["global", "metadata"], "extras": [colours.function.name]}
    words.add(ladeca.form(art, "green", ["green-discs-0.png", "green-discs-1.png"], ["red-discs-1.png"], **options))
    state(words, "red", "antonym", "green", "Complementary")
    keep_field(words, "hues", ["red", "green", "blue"])
    index = Index(art)
    workflow.finish(index, "red", index.add_term("warm"))
    drawn("red", "discs", 0, (120, 90)).save(scans / "red-discs-0.png")
    art.add(scans)
    art.remove("green-discs-1.png")


def forget_place(collection, folder):
    """The originals are said to be in /scans."""
    with closing(sqlite3.connect(collection / FILE, isolation_level=None)) as database:
        for table in ("files", "records", "catalogues"):
            database.execute(f"UPDATE {table} SET path = substr(path, ?)", [len(os.fsencode(folder)) + 1])
        database.execute("VACUUM")


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        scans, specimen = draw_folder(folder / "scans", range(3)), folder / "specimen"
        with ladeca.open(specimen / COLLECTION, create=True) as art:
            art.add(scans, catalogue=scans / "catalogue.csv")
            if art.awaiting_network:
                sys.exit("The specimen needs the SigLIP model.")
            art.set_crop("blue-stripes-2.png", ladeca.Box(0, 0, 0.75, 1))
            teach(art, scans)
            export_vocabulary(ladeca.Vocabulary(art), specimen / VOCABULARY)
            (specimen / EXPECTED).write_text(json.dumps(readings(art), indent=1), "utf-8")
        forget_place(art.path, folder)
        assert not any(os.fsencode(folder) in file.read_bytes() for file in specimen.rglob("*") if file.is_file())
        with tarfile.open(folder / "packed", "w:xz") as archive:
            archive.add(specimen, ".", filter=anonymous)
        print(shutil.copyfile(folder / "packed", Path(__file__).with_name(f"{FORMAT}.tar.xz")))


if __name__ == "__main__":
    main()
