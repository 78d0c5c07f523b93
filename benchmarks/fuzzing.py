"""Fuzz one of LadeCA's parsers with atheris (`pip install atheris`), by the checks in tests/parsers.py.

Further arguments go to libFuzzer, as in `python benchmarks/fuzzing.py date -max_total_time=60`. An input that fails
is saved as crash-…; name that file to run it again.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.append(str(Path(__file__).parent.parent / "tests"))
os.environ["LADECA_MODEL"] = "off"

# Only these are traced: Numba cannot compile a function that is.
TRACED = {
    "expression": ["ladeca.words.expressions", "lark"],
    "date": ["ladeca.sources.dates"],
    "notation": ["ladeca_indexes.thesauri.notation"],
    "catalogue": ["ladeca.sources.catalogue", "ladeca.sources.matching", "ladeca.sources.names"],
    "iiif": ["ladeca.sources.remote", "ladeca.sources.rights"],
    "vocabulary": ["ladeca.semantics.portable", "ladeca.words.packing", "ladeca.words.inspection", "zipfile"],
}


def trace(packages):
    for name, module in list(sys.modules.items()):
        if name.startswith(tuple(packages)):
            own = [value for value in vars(module).values() if getattr(value, "__module__", None) == name]
            for value in [
                part for whole in own for part in (vars(whole).values() if isinstance(whole, type) else [whole])
            ]:
                if hasattr(function := getattr(value, "__wrapped__", value), "__code__"):
                    atheris.instrument_func(function)


def target(name, folder):
    import ladeca
    import parsers
    from drawn_collections import draw_folder
    from ladeca.semantics import arrangement, fields, statements

    if name == "iiif":
        return parsers.check_iiif
    if name == "vocabulary":
        ours, theirs = (ladeca.open(folder / part, create=True) for part in ("ours", "theirs"))
        for art in (ours, theirs):
            art.add(draw_folder(folder / "scans", [0]), network=False)
        words = ladeca.Vocabulary(ours)
        words.add(ladeca.form(ours, "red", ["red-discs-0.png", "red-stripes-0.png"], ["blue-discs-0.png"]))
        words.add(words.compound("~red", "other"))
        statements.state(words, "red", "antonym", "other")
        fields.keep_field(words, "colours", ["red", "other"])
        arrangement.move_word(words, "red", 4, 4)
        return parsers.VocabularyCheck(words, ladeca.Vocabulary(theirs))
    check, pieces = getattr(parsers, f"check_{name}"), parsers.PIECES[name]
    more = [folder] if name == "catalogue" else []

    def on_text(data):
        """Half of the inputs are raw text, and half are put together from the parser's own words."""
        raw = data[:1] < b"\x80"
        check(data[1:].decode(errors="replace") if raw else "".join(pieces[n % len(pieces)] for n in data[1:]), *more)

    return on_text


def main():
    arguments = argparse.ArgumentParser(description=__doc__, add_help=False)
    arguments.add_argument("parser", choices=TRACED)
    options, rest = arguments.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        check = target(options.parser, Path(folder))
        check(b"")
        trace(TRACED[options.parser])
        atheris.Setup([sys.argv[0], "-max_len=400", "-len_control=0", "-timeout=20", *rest], lambda data: check(data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
