"""The IIIF samples' picture counts, and a manifest's way out of LadeCA and in again. Nothing is asked of any server.

It needs iiif-prezi3, which pins old versions of shared packages: pip install --no-deps iiif-prezi3
"""

import hashlib
import io
import json
import tempfile
from pathlib import Path

import httpx
import numpy as np
from iiif_prezi3 import Manifest
from PIL import Image

import harness
import ladeca
from ladeca.collection.downloading import Download, source_of
from ladeca.sources.remote.fetching import Manners
from ladeca.sources.remote.iiif.values import id_of
from ladeca.sources.remote.iiif.walking import Iiif
from ladeca_app.exports import Selection, export

# One for each painting annotation. A collection has a second count, for when the other samples are served too.
PICTURES = {
    "v2": {
        "artic-manifest": 2, "bodleian-manifest": 149, "body-choice": 19, "europeana": 1,
        "malformed-image-annotation": 1, "manifest-l0": 24, "nga-manifest": 26, "nlw-manifest": 12,
        "wikimedia-proxy": 1, "nlw-collection": (0, 12), "duplicate-member-collection": (0, 0),
        "paginated-collection": (0, 0), "paginated-collection-page": (0, 0),
    },
    "v3": {
        "0001-mvm-image": 1, "0118-multivalue": 1, "0003-mvm-video": 0, "0005-image-service": 1,
        "0006-text-language": 1, "0007-string-formats": 1, "0029-metadata-anywhere": 2,
        "0032-collection-manifest-01": 1, "0032-collection-manifest-02": 1, "0032-collection-collection": (0, 2),
        "0033-choice": 1, "0283-missing-image": 3, "0299-region": 1, "bodleian": 1, "ocean-liners": 1,
        "wellcome-p3": 10,
    },
}  # fmt: skip


def stand_in(documents):
    """Serves the documents at their ids, and for every picture that is asked for, a small one of its own."""
    served = {httpx.URL(id_of(document)): document for document in documents}

    def answer(request):
        if not request.headers["Accept"].startswith("image/"):
            return httpx.Response(200, json=served[request.url]) if request.url in served else httpx.Response(404)
        noise = np.random.default_rng(list(hashlib.sha256(str(request.url).encode()).digest()))
        file = io.BytesIO()
        Image.fromarray(noise.integers(0, 256, (48, 64, 3), np.uint8)).save(file, "JPEG")
        return httpx.Response(200, content=file.getvalue())

    return httpx.MockTransport(answer)


def fetch(art, document, others=()):
    source, report = Iiif(id_of(document)), ladeca.AddReport()
    source.manners = Manners(interval=0)
    Download(art.database, source, None, report).run(stand_in([*others, document]))
    return report


def counts(folder, scratch, everything):
    samples = {
        (version, name): json.loads((folder / version / f"{name}.json").read_bytes())
        for version, names in PICTURES.items()
        for name in names
    }
    for (version, name), document in samples.items():
        wanted = PICTURES[version][name]
        cases = zip(("alone", "with the others"), wanted, strict=True) if isinstance(wanted, tuple) else [("", wanted)]
        for case, expected in cases:
            with ladeca.open(Path(tempfile.mkdtemp(dir=scratch)), create=True) as art:
                report = fetch(art, document, samples.values() if case == "with the others" else ())
                once = len(set(report.skipped)) == len(report.skipped)
                measure = f"{version} {name} {case} ({len(report.skipped)} skipped)"
                harness.figure(measure, f"{len(art)}", f"{expected}", len(art) == expected and once)
        fetch(everything, document)


def facts(image):
    return image.id, image.title, image.artist, image.date, image.rights, image.attribution


def round_trip(name, selection, scratch):
    target = scratch / f"{name}.json"
    export(selection, target, base_url="https://example.org/iiif/")
    canvases = len(Manifest(**json.loads(target.read_bytes())).items)
    harness.figure(f"{name}: canvases that iiif-prezi3 accepts", canvases, len(selection), canvases == len(selection))
    with ladeca.open(scratch / f"{name}.ladeca", create=True) as again:
        Download(again.database, source_of(again.database, target, None, {}), None, ladeca.AddReport()).run(
            stand_in([])
        )
        whole = sum(
            facts(old) == facts(new) and {item for item in old.metadata.items() if item[1]} <= new.metadata.items()
            for old, new in zip(selection.images, again.images, strict=False)
        )
    harness.figure(f"{name}: pictures back with id, record and rights", whole, len(selection), whole == len(selection))


def main():
    options = harness.parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        with ladeca.open(scratch / "all.ladeca", create=True) as everything:
            counts(options.data / "formats" / "iiif", scratch, everything)
            round_trip("samples", Selection(everything, everything.images, "All samples"), scratch)
        with harness.paintings(options) as art:
            word = ladeca.form(art, "trial", positives=art.images[:3])
            round_trip("paintings", Selection(art, word.closest(art, 100), word.name, word), scratch)
    harness.finish()


if __name__ == "__main__":
    main()
