"""The starter vocabulary. The real learner forms it, while the catalogue plays the user who judges the pictures."""

from pathlib import Path
from typing import NamedTuple

import ladeca
from ladeca import Collection, Image, Word
from ladeca.progress import Progress
from ladeca_app.demo.portfolio import file_name

_EXAMPLES, _ROUNDS, _SUGGESTIONS, _INTRUDERS = 3, 5, 16, 3


class Idea(NamedTuple):
    """A word to form, and the keyword or technique that marks its pictures in the catalogue."""

    name: str
    term: str
    showpiece: int  # the number of the work that is its first example and its representative
    description: str

    def fits(self, image: Image) -> bool:
        return self.term in (image.metadata.get("technique"), *image.metadata.get("keywords", "").split("; "))


IDEAS = [
    Idea("sea", "sea", 49, "Open water, calm or rough, with or without ships and cliffs."),
    Idea("mountains", "mountains", 25, "Peaks and ranges, above a lake, a valley or the mist."),
    Idea("trees", "trees", 51, "Oaks, poplars and birches as the picture's subject."),
    Idea("still life", "still life", 45, "Fruit, flowers and vessels on a table."),
    Idea("heads", "head", 36, "One head, in profile or full face."),
    Idea("towns", "town", 6, "Houses and a church, on a hill or by the water."),
    Idea("abstract", "abstract", 54, "Discs, squares, planes and fields of colour that depict nothing."),
    Idea("oils", "oil", 9, "Opaque paint, in strokes that follow the forms."),
    Idea("washes", "watercolour", 13, "Transparent colour that pools and settles on white paper."),
    Idea("line prints", "engraving", 20, "Tone made of hatching and cross-hatching, in one ink."),
    Idea("dots", "pointillism", 28, "Divided colour: small touches that mix in the eye."),
    Idea("night", "night", 21, "Views by moonlight, whatever they show."),
    Idea("storm", "storm", 7, "Views under a dark and heavy sky."),
    Idea("ships", "ships", 35, "Vessels under sail, at sea or in harbour."),
]


def form_starter_words(art: Collection, receipts: Path, progress: Progress) -> None:
    """Form each word once. Its receipt, an empty file, keeps it from returning after she renames or deletes it."""
    words = ladeca.Vocabulary(art)
    for done, idea in enumerate(IDEAS):
        progress("Forming the first words", done, len(IDEAS))
        receipt = receipts / f"{idea.name}.formed"
        if not receipt.exists() and idea.name not in words and (word := _form(art, idea)):
            words.add(word)
        receipt.touch()
    progress("Forming the first words", len(IDEAS), len(IDEAS))


def _form(art: Collection, idea: Idea) -> Word | None:
    fitting = filter(idea.fits, art.images)
    examples = sorted(fitting, key=lambda image: image.metadata["file"] != file_name(idea.showpiece))[:_EXAMPLES]
    if not examples:
        return None
    word = ladeca.form(art, idea.name, positives=examples, description=idea.description)
    for _ in range(_ROUNDS):
        # Like any user, it also rules out the most glaring wrong members, which are never suggested.
        intruders = [image for image in word.members(art) if not idea.fits(image)][:_INTRUDERS]
        offered = [*word.suggest(art, _SUGGESTIONS), *intruders]
        positives = [image for image in offered if idea.fits(image)]
        word = word.correct(art, positives=positives, negatives=[image for image in offered if not idea.fits(image)])
    return word.with_details(representative=examples[0].id)
