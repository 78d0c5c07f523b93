"""How far scores move when the same pictures are described with other arithmetic, as on another processor."""

import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np

import harness
import ladeca
from ladeca.descriptors.siglip import towers

PICTURES = 150
CONCEPTS = [("genre", "landscape"), ("genre", "portrait"), ("style", "Baroque"), ("style", "Impressionism")]


def main():
    art = harness.paintings(harness.parser(__doc__).parse_args())
    words = []
    for field, value in CONCEPTS:
        members = np.isin(art.images.positions, ladeca.search(art, where={field: value}).positions)
        words.append(ladeca.form(art, value, art.images[members][:30], art.images[~members][:70]))
    files, scores = [image.path for image in art.images[-PICTURES:]], {}
    for bits in (8, 7, 32):
        with (
            tempfile.TemporaryDirectory() as folder,
            ladeca.open(Path(folder, "copy"), create=True) as copy,
            patch.object(towers, "image_session", return_value=towers._image_session(bits)),
        ):
            copy.add(files)
            scores[bits] = np.array([word.scores(copy) for word in words])
    for bits in (7, 32):
        gaps, flips = np.abs(scores[bits] - scores[8]), np.mean(scores[bits] * scores[8] < 0)
        harness.figure(f"{bits} bits against 8: mean and widest gap in a score", f"{gaps.mean():.3f}, {gaps.max():.3f}")
        harness.figure(f"{bits} bits against 8: verdicts that change", f"{flips:.1%}")


if __name__ == "__main__":
    main()
