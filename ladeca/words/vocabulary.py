"""A collection's words as a language: expressions, and the pictures that they stand for."""

from collections import Counter
from collections.abc import Mapping

from ladeca.arrays import Mask
from ladeca.collection.images import Images
from ladeca.collection.snapshot import Snapshot
from ladeca.comparison.registry import functions
from ladeca.errors import ExpressionError
from ladeca.progress import Progress, silent
from ladeca.wording import did_you_mean
from ladeca.words import expressions
from ladeca.words.compound import AnyWord, Compound
from ladeca.words.denotation import CLOSEST
from ladeca.words.keeping import KeptWords
from ladeca.words.members import kept_members
from ladeca.words.names import checked_name, normal_name
from ladeca.words.word import Word


class Vocabulary(KeptWords):
    """A mapping from names to words. Every assignment is saved at once, as a step in that word's history."""

    def compound(self, expression: str, name: str = "", description: str = "") -> Compound:
        """The compound for an expression such as `sea & ~storm | "still life"`. It is kept only if assigned."""
        tree = expressions.Name(normal_name(expression)) if expression in self else expressions.parse(expression)
        parts: dict[str, AnyWord] = {}
        for part, position in expressions.names_in(tree):
            if part not in parts and part not in self:
                raise ExpressionError(f"There is no word “{part}”.{did_you_mean(part, self)}", expression, position)
            parts[part] = parts.get(part) or self[part]
        return Compound(checked_name(name) if name else expressions.written(tree), tree, parts, description.strip())

    def resolve(self, expression: str) -> AnyWord:
        """A word by its name, or else the compound for an expression."""
        return self[expression] if expression in self else self.compound(expression)

    def evaluate(self, expression: str) -> Images:
        """The pictures that a word or an expression stands for, best first."""
        word = self.resolve(expression)
        return word.members_in(self._scored(word))

    def members(self, name: str) -> Images:
        word = self[name]
        return word.members_in(self._scored(word))

    def count(self, expression: str) -> int:
        return int(self.membership(expression).sum())

    def snapshot(self, progress: Progress = silent) -> Snapshot:
        """The collection as it is now, with every descriptor that any of the words needs."""
        return self.art.described([descriptor for word in self.values() for descriptor in word.needs], progress)

    def membership(self, expression: str, snapshot: Snapshot | None = None) -> Mask:
        """Whether each picture belongs. Saved words are scored once, and then read as bits."""
        word = self.resolve(expression)
        snapshot = self.art.described(word.needs) if snapshot is None else snapshot
        if isinstance(word, Word):
            return self._kept(word, snapshot)
        return word.graded(lambda part: 2 * self._kept(part, snapshot).view("i1") - 1) > 0

    def closest(self, name: str) -> Images:
        """The 100 pictures that are most closely related to a word, whether they belong or not."""
        word = self[name]
        return word.closest_in(self._scored(word), CLOSEST)

    def _scored(self, word: AnyWord) -> Snapshot:
        """The collection as it is now, once it keeps the scores of that saved word or its parts."""
        snapshot = self.art.described(word.needs)
        for part in word.simple_parts:
            self._kept(part, snapshot)
        return snapshot

    def _kept(self, word: Word, snapshot: Snapshot) -> Mask:
        return kept_members(snapshot, self.number(word.name), word.scoring_digest, word.scores_in)

    def function_weights(self) -> Mapping[str, float]:
        """The part that each function has in the simple words, on average."""
        words = [word for word in self.values() if isinstance(word, Word)]
        totals: Counter[str] = Counter()
        for word in words:
            totals.update(word.classifier.function_weights)
        return {
            name: totals[name] / max(len(words), 1)
            for name, function in functions().items()
            if totals[name] or not function.fitted
        }
