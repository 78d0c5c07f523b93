"""What is exported: some pictures in their order, and the word that speaks about them, if one does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ladeca import AnyWord, Collection, Image, Images, Vocabulary
from ladeca.semantics.contrast import Side
from ladeca.words.citing import standings

NOT_A_MEMBER = "not a member"


class Entry(NamedTuple):
    """Without a word there is neither a score nor a standing."""

    image: Image
    score: float | None
    standing: str | None


@dataclass(frozen=True)
class Selection:
    art: Collection
    images: Images
    title: str
    word: AnyWord | None = None
    untouched: bool = False
    """Nothing is stored in the collection: the word does without the descriptors that it lacks."""

    @classmethod
    def of_expression(cls, words: Vocabulary, expression: str) -> Self:
        """The members of a word, an expression or a cell's expression, best first. With none, the whole collection."""
        if not expression.strip():
            return cls(words.art, words.art.images, words.art.name)
        word = words.resolve(expression)
        return cls(words.art, word.members(words.art), word.name, word)

    def first(self, limit: int | None) -> Self:
        return replace(self, images=self.images[:limit])

    @property
    def description(self) -> str:
        return self.word.description if self.word else ""

    def __len__(self) -> int:
        return len(self.images)

    def __iter__(self) -> Iterator[Entry]:
        if self.word is None:
            yield from (Entry(image, None, None) for image in self.images)
            return
        snapshot = Side(self.art, untouched=self.untouched).snapshot(self.word.needs)
        scores, masks = self.word.scores_in(snapshot), standings(self.word, snapshot)
        # Looked up by id, since pictures may have been added or replaced since they were selected.
        for image, position in zip(self.images, snapshot.locate(self.images.ids), strict=True):
            if position < 0:
                yield Entry(image, None, None)
            else:
                standing = next((kind for kind, mask in masks.items() if mask[position]), NOT_A_MEMBER)
                yield Entry(image, float(f"{scores[position]:.4g}"), standing)
