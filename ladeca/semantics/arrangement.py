"""Where each word stands in the vocabulary view. Once laid out, a word stays until the user moves it."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from ladeca.errors import LadecaError
from ladeca.semantics.extensions import Extensions, extensions
from ladeca.words.vocabulary import Vocabulary

SETTING = "arrangement"
FARTHEST = 1000
Place = tuple[int, int]
"""Row and column."""


class Border(NamedTuple):
    """Between two words that stand side by side, the first above or left of the second."""

    first: str
    second: str
    closeness: float
    """The mean of R^S in both directions."""


@dataclass(frozen=True)
class Arrangement:
    places: dict[str, Place]
    borders: list[Border]
    sizes: dict[str, int]
    """Each word's number of members."""

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = zip(*self.places.values(), (-1, -1), strict=True)
        return max(rows) + 1, max(columns) + 1


def arrangement(words: Vocabulary) -> Arrangement:
    sets = extensions(words)
    places, moved = kept = _kept(words)
    places = {name: place for name, place in places.items() if name in sets.index}
    if new := [name for name in sets.names if name not in places]:
        # A few new words join the map that she knows. Many make a new one, unless she has arranged it herself.
        if moved or len(new) <= len(places) // 3:
            for name in new:
                places[name] = _best_free_place(sets, places, name)
        else:
            places = _mapped(sets)
        with words.art.database.transaction():
            if _kept(words) == kept:  # or else another tab has moved a word meanwhile, and the next look starts there
                _keep(words, places, moved)
    return _bordered(sets, places)


def excerpt(words: Vocabulary, sets: Extensions) -> Arrangement:
    """For some of the words. They keep their order if they are all there or the user has arranged them."""
    places = {name: place for name, place in arrangement(words).places.items() if name in sets.index}
    if len(places) < len(words) and not places_by_user(words):
        return _bordered(sets, _mapped(sets))
    rows, columns = (sorted(set(used)) for used in zip(*places.values(), strict=True))
    return _bordered(sets, {name: (rows.index(y), columns.index(x)) for name, (y, x) in places.items()})


def _bordered(sets: Extensions, places: dict[str, Place]) -> Arrangement:
    at = {place: name for name, place in places.items()}
    borders = [
        Border(name, other, float(sets.closeness[sets.index[name], sets.index[other]]))
        for name, (row, column) in places.items()
        for other in (at.get((row, column + 1)), at.get((row + 1, column)))
        if other
    ]
    return Arrangement(places, borders, dict(zip(sets.names, sets.sizes.tolist(), strict=True)))


def move_word(words: Vocabulary, name: str, row: int, column: int) -> None:
    """Put a word at a place. If another stands there, the two change places."""
    name = words[name].name
    arrangement(words)
    with words.art.database.transaction():
        places, _ = _kept(words)
        if name not in places:
            raise LadecaError("The map was being changed in another tab. Move the word again.")
        places |= {other: places[name] for other, place in places.items() if place == (row, column)}
        keep_places(words, places | {name: (row, column)})


def places_by_user(words: Vocabulary) -> dict[str, Place]:
    """The places, if the user has had a hand in them."""
    places, moved = _kept(words)
    return places if moved else {}


def keep_places(words: Vocabulary, places: dict[str, Place]) -> None:
    """Take those places as the user's own arrangement."""
    if not all(isinstance(n, int) and 0 <= n < FARTHEST for place in places.values() for n in place):
        raise LadecaError(f"A word's row and column go from 0 to {FARTHEST - 1}.")
    if len(set(places.values())) < len(places):
        raise LadecaError("Two words cannot stand in one place.")
    _keep(words, places, moved=True)


def rearrange(words: Vocabulary) -> None:
    """Lay all the words out afresh."""
    _keep(words, _mapped(extensions(words)), moved=False)


def _mapped(sets: Extensions) -> dict[str, Place]:
    from ladeca.semantics.kohonen import EMPTY, word_grid

    grid = word_grid(sets.closeness, sets.sizes)
    return {
        sets.names[grid[place]]: place
        for place in product(range(len(grid)), range(len(grid[0])))
        if grid[place] != EMPTY
    }


def _best_free_place(sets: Extensions, places: dict[str, Place], name: str) -> Place:
    """A gap in the map if there is one, or else a place at its edge; beside the words that are closest to this one."""
    at, closeness = {place: sets.index[other] for other, place in places.items()}, sets.closeness[sets.index[name]]
    rows, columns = Arrangement(places, [], {}).shape
    free = [place for place in product(range(rows), range(columns)) if place not in at]
    edge = [(row, columns) for row in range(rows)] if columns < 2 * rows else [(rows, c) for c in range(columns or 1)]

    def company(place: Place) -> float:
        return sum(closeness[word] / (abs(place[0] - y) + abs(place[1] - x)) ** 2 for (y, x), word in at.items())

    return max(free or edge, key=company)


def _kept(words: Vocabulary) -> tuple[dict[str, Place], bool]:
    kept = words.art.database.setting(SETTING, {"places": {}, "moved": False})
    found = {name: kept["places"].get(str(number)) for name, number in words.numbers().items()}
    return {name: (place[0], place[1]) for name, place in found.items() if place}, kept["moved"]


def _keep(words: Vocabulary, places: dict[str, Place], moved: bool) -> None:
    numbered = {number: places[name] for name, number in words.numbers().items() if name in places}
    words.art.database.keep_setting(SETTING, {"places": numbered, "moved": moved})
