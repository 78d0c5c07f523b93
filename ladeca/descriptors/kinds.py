"""The genre and the style that the catalogue gives a picture, each as one number that stands for its name."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.records import term_hash
from ladeca.sources.records import Record
from ladeca.sources.text import listed, words

GENRE_HEADINGS = listed("genre genres gattung genere genero")
STYLE_HEADINGS = listed("style styles artstyle styletitle stil stijl stile estilo movement")
CODES = 2**24 - 1
"""So that a float32 holds each exactly."""


@descriptor(source="record")
def catalogue_genre(record: Record) -> Floats | None:
    """The first genre."""
    return _code(record, GENRE_HEADINGS)


@descriptor(source="record")
def catalogue_style(record: Record) -> Floats | None:
    """The first style."""
    return _code(record, STYLE_HEADINGS)


def _code(record: Record, headings: tuple[str, ...]) -> Floats | None:
    columns = [column for column in record.columns if "".join(words(column)) in headings]
    names = (" ".join(words(value)) for column in columns for value in record.values(column))
    name = next(filter(None, names), None)
    return np.array([1 + term_hash(name) % CODES]) if name else None
