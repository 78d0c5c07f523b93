"""What must hold for any input to a parser: it gives a sound result, or LadeCA's own error.

The property tests and benchmarks/fuzzing.py share these checks. Documents are not made of raw bytes, which would
never get past JSON or a hash: the bytes choose what to damage in a sound one.
"""

import copy
import io
import json
import zipfile
from contextlib import suppress
from itertools import islice

import numpy as np
import safetensors.numpy

from ladeca import LadecaError
from ladeca.errors import CatalogueError, ExpressionError
from ladeca.semantics import fields
from ladeca.semantics.arrangement import places_by_user
from ladeca.semantics.portable import INDEX, export_vocabulary, import_vocabulary
from ladeca.semantics.statements import statements
from ladeca.sources.catalogue import read_catalogue
from ladeca.sources.dates import LATEST_YEAR, parse_years
from ladeca.sources.matching import match_rows
from ladeca.sources.records import Record, guess_roles
from ladeca.sources.remote.fetching import Document, RefusedError
from ladeca.sources.remote.guard import FetchError, Guard, web_address
from ladeca.sources.remote.iiif.walking import Iiif
from ladeca.sources.remote.works import Work
from ladeca.words import expressions
from ladeca.words.examples import digest_of
from ladeca_indexes.thesauri import notation
from services import canvas, manifest, statement

PIECES = {
    "expression": [*'ab &|~()"“”„\\\n'],
    "date": [*"1-/ ,.()[]?s²٣", "00", "1650", "9th", "century", "half", "bc", "ah", "c.", "mid", "late", "may", " or "],
    "notation": [*"25HF13(+):. aé\n%", "http://iconclass.org/", "25F23", "(+1", ", "],
    "catalogue": [*',;\t|"\n\r {}[]:=', "a.jpg", "b", "file", "date", "1650", "sep=", '"file"', "\\ud800", "é"],
}


def check_expression(text):
    try:
        tree = expressions.parse(text)
    except ExpressionError as error:
        place = error.position or 0
    else:
        place, spelling = 0, expressions.written(tree)
        again = expressions.parse(spelling)
        assert expressions.written(again) == spelling
        assert [part.name for part in expressions.names_in(again)] == [part.name for part in expressions.names_in(tree)]
    assert 0 <= place <= len(text)


def check_date(text):
    if years := parse_years(text):
        assert years[0] <= years[1] <= LATEST_YEAR
        assert 0 not in years


def check_notation(text):
    try:
        found = notation.parse(text)
    except notation.NotationError:
        return
    assert notation.parse(":".join(map(str, found))) == found
    assert all(notation.parse(one.uri) == [one] for one in found)


def check_catalogue(text, folder):
    (folder / "catalogue").write_bytes(text.encode(errors="replace"))
    with suppress(CatalogueError):
        catalogue = read_catalogue(folder / "catalogue")
        assert all(list(row) == catalogue.columns for row in catalogue.rows)
        _check_record(catalogue.rows, guess_roles(catalogue))
        matching = match_rows(
            catalogue, [folder / name for name in ("a.jpg", "b.jpg", "c/b.jpg", "01.jpg")], base=folder
        )
        assert not set(matching.unmatched) & {row for rows in matching.rows.values() for row in rows}


def _check_record(rows, roles):
    """It can be stored, and all that is derived from it can be worked out."""
    record = Record(tuple(rows), roles)
    derived = [record.title, record.artist, record.years, [record.values(column) for column in record.columns]]
    assert json.dumps([rows, derived], ensure_ascii=False).encode()


JUNK = [None, True, 0, -1, 2, 0.5, 10**30, 1e308, float("nan"), float("inf"), "", "-", "\ud800", "\0", "²", "9" * 5000]
JUNK += [[], {}, [[]], [None], [0, 0], {"": {}}, "http://[", "<p><![x", "pct:0,0,0,0", "0,0,0,0", "~", "a & a"]


def _places(value):
    for name, entry in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, name
        if isinstance(entry, dict | list):
            yield from _places(entry)


def damaged(document, choices):
    """A copy of some JSON with one fault for every five bytes. After a byte 255 comes text that a fault may use."""
    choices, _, text = choices.partition(b"\xff")
    document, text = json.loads(json.dumps(document)), text.decode(errors="replace")
    for start in range(0, min(len(choices) - 4, 40), 5):
        if not (places := list(_places(document))):
            break
        fault, where, what = choices[start], *(int.from_bytes(choices[at : at + 2]) for at in (start + 1, start + 3))
        (parent, name), (donor, other) = places[where % len(places)], places[what % len(places)]
        match fault % 8:
            case 0:
                del parent[name]
            case 1:
                parent[name] = [parent[name]] * (1 + what % 2)
            case 2:
                parent[name] = copy.deepcopy(donor[other])
            case 3 if isinstance(parent, dict):
                parent[str(other) if what % 2 else text] = parent.pop(name)
            case 4:
                parent[name] = text
            case _:
                parent[name] = copy.deepcopy(JUNK[what % len(JUNK)])
    return document


def _museum():
    size = {"width": 4000, "height": 3000}
    service = {"id": "service", "type": "ImageService3", "profile": "level1", "maxArea": 10**6, **size}
    image = {"id": "a.jpg", "type": "Image", "service": [service], **size}
    part = {"type": "SpecificResource", "source": image, "selector": {"region": "pct:1,2,30,40"}}
    told = {"metadata": [statement("<b>Dürer</b>")], "requiredStatement": statement("Gift"), "navDate": "1514-01-01"}
    old_service = {"@id": "old", "@context": "http://iiif.io/api/image/2/context.json", "profile": ["level0", size]}
    choice = {"@type": "oa:Choice", "default": {"@id": "b.jpg", "@type": "dctypes:Image", "service": old_service}}
    old_canvas = {"label": {"@value": "Mer", "@language": "fr"}, "images": [{"resource": choice}], **size}
    return {
        "top": {"type": "Collection", "items": [{"id": "3", "type": "Manifest"}], "first": "page", "attribution": "A"},
        "page": {"@type": "sc:Collection", "manifests": [{"@id": "2"}], "collections": ["top"], "next": "page"},
        "3": manifest(canvas(part, **told), "c.jpg", rights="http://creativecommons.org/licenses/by/4.0/"),
        "2": {"@type": "sc:Manifest", "license": "<a href='x'>", "sequences": [{"canvases": [old_canvas]}]},
        "service/info.json": service,
        "old/info.json": old_service | {"sizes": [{"width": 400, "height": 300}, size]},
    }


class _Shelf:
    """Stands in for the fetcher. It has documents and no pictures, so that every way to a picture is tried."""

    def __init__(self, documents):
        self.documents, self.guard = documents, Guard(lambda _host: [])

    def document(self, url, keep_with=None):
        if not isinstance(content := self.documents.get(web_address(url).path[1:]), dict):
            raise RefusedError("there is nothing at that address")
        return Document(url, content)

    def picture(self, url):
        raise RefusedError(f"there is no picture at {web_address(url)}")


def check_iiif(choices):
    """Returns the works that were found."""
    shelf, works = _Shelf(damaged(_museum(), choices)), []
    with suppress(FetchError):
        works += (work for work in Iiif("https://museum.test/top").works(shelf) if isinstance(work, Work))
    for work in works:
        _check_record(work.rows, work.roles)
        with suppress(FetchError):
            work.fetch(shelf)
    return works


class _TakeBackError(Exception):
    pass


class VocabularyCheck:
    """Imports damaged copies of one vocabulary, whose first word is simple, into another. That stays as it was."""

    def __init__(self, words, theirs):
        export_vocabulary(words, file := io.BytesIO())
        with zipfile.ZipFile(file) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        self.theirs = theirs

    def __call__(self, choices):
        """Returns the words that were accepted."""
        theirs, before, added = self.theirs, list(self.theirs), []
        file = self._forged(choices[0] % 6, choices[1:]) if choices else self._forged(0, b"")
        with suppress(_TakeBackError), theirs.art.database.transaction():
            try:
                added = import_vocabulary(theirs, file).added
            except LadecaError:
                raise _TakeBackError from None
            self._use(added)
            raise _TakeBackError
        assert list(theirs) == before
        return added

    def _use(self, names):
        words, art = self.theirs, self.theirs.art
        for name in names:
            scores = words[name].scores(art)
            assert scores.shape == (len(art),)
            assert (np.abs(scores) <= 1).all()
        for name in islice(words.simple_names(), 1):
            assert words[name].explain(art, art.images[0]).summary
        json.dumps([statements(words), fields.user_fields(words), places_by_user(words)], ensure_ascii=False).encode()
        export_vocabulary(words, io.BytesIO())

    def _forged(self, layer, choices):
        """Every part that is changed gets its new hash, as if a faulty program had written the file."""
        parts = dict(self.parts)

        def put(data):
            parts[f"blobs/{digest_of(data)}"] = data
            return digest_of(data)

        index = json.loads(parts[INDEX])
        outline = json.loads(parts[f"blobs/{index['words'][0]['manifest']}"])
        arrays = safetensors.numpy.load(parts[f"blobs/{outline['classifier']}"])
        if layer == 2:
            classifier = damaged(json.loads(arrays["outline"].tobytes()), choices)
            arrays["outline"] = np.frombuffer(json.dumps(classifier).encode(), np.uint8)
        elif layer == 3 and len(choices) > 1:
            name = sorted(arrays.keys() - {"outline"})[choices[0] % (len(arrays) - 1)]
            arrays[name] = _spoiled(arrays[name], choices[1])
        elif layer == 4:
            example = outline["examples"][0][0]
            heading, _, rows = parts[f"blobs/{example[1]}"].partition(b"\n")
            example[1] = put(json.dumps(damaged(json.loads(heading), choices)).encode() + b"\n" + rows)
        outline["classifier"] = put(safetensors.numpy.save(arrays))
        index["words"][0]["manifest"] = put(json.dumps(damaged(outline, choices if layer == 1 else b"")).encode())
        parts[INDEX] = json.dumps(damaged(index, choices if layer == 0 else b""))
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in parts.items():
                archive.writestr(name, data)
        if layer == 5 and len(choices) > 2:  # the table of contents is at the end
            file.getbuffer()[-1 - int.from_bytes(choices[:2]) % 2000] = choices[2]
        return file


def _spoiled(array, how):
    shapes = [array[:-1], array[..., :-1], array[..., :1], array[None], array.ravel(), array[:0], array.astype(np.int8)]
    values = [np.full(array.shape, value, np.float32).astype(array.dtype) for value in (0, -1, 1000)]
    extremes = [np.full(array.shape, value, np.float32) for value in (np.nan, np.inf, 3e38, 1e-44)]
    options = shapes + values + extremes
    return np.ascontiguousarray(options[how % len(options)])
