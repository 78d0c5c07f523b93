"""A vocabulary as the plain data that the explorer draws, in the app and on a published site alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from ladeca import Vocabulary
from ladeca.semantics.arrangement import Arrangement
from ladeca.semantics.fields import SemanticField


def vocabulary_data(
    words: Vocabulary, arranged: Arrangement, fields: Sequence[SemanticField], faces: Mapping[str, str], total: int
) -> dict[str, Any]:
    """`faces` has the id of the picture that stands for each word, and `total` is the number of pictures."""
    return {
        "total": total,
        "words": [
            {
                "name": name,
                "description": words[name].description,
                "size": arranged.sizes[name],
                "picture": faces[name],
                "place": place,
            }
            for name, place in sorted(arranged.places.items(), key=lambda item: item[1])
        ],
        "borders": [[first, second, round(closeness, 3)] for first, second, closeness in arranged.borders],
        "fields": [{"name": field.name, "words": field.words} for field in fields],
    }
