"""Finding pictures by their records, by a phrase, or by their likeness to others."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ladeca.arrays import Floats, Integers, best_first
from ladeca.collection.collection import Collection
from ladeca.collection.facets import check_field
from ladeca.collection.images import Images, printable
from ladeca.collection.likeness import likeness_to
from ladeca.collection.references import Reference
from ladeca.collection.snapshot import Snapshot
from ladeca.collection.text import text_query
from ladeca.descriptors.learned import phrase_vector, subject
from ladeca.errors import LadecaError
from ladeca.parallel import in_runs

LONGEST_QUERY = 2000


def search(
    art: Collection,
    text: str = "",
    *,
    phrase: str = "",
    like: Reference | Iterable[Reference] = (),
    where: Mapping[str, str | Sequence[str]] | None = None,
    years: tuple[int, int] | None = None,
    within: Images | None = None,
) -> Images:
    """The pictures that pass every filter, best first.

    text: words that the record or the file name must hold, whatever their case and accents.
    where: for each field, the values of which a picture must have one.
    years: a span that the picture's date must touch.
    within: only these pictures, and in their order unless `phrase` or `like` gives another.
    phrase: what the pictures should show, such as "ships in a storm". It orders them, and leaves none out.
    like: pictures that they should resemble. It orders them too.
    """
    if len(text) + len(phrase) > LONGEST_QUERY:
        raise LadecaError(f"A search can have at most {LONGEST_QUERY:,} characters.")
    examples = art.select(like).positions
    snapshot = art.described() if len(examples) else art.snapshot()
    positions = snapshot.images.positions if within is None else snapshot.positions_of(within)
    if text.strip():
        found = _with_text(snapshot, printable(text))
        positions = found if within is None else positions[snapshot.mask_of(snapshot.images.at(found))[positions]]
    for field, values in (where or {}).items():
        if wanted := [values] if isinstance(values, str) else values:
            check_field(art.database, field)
            positions = positions[snapshot.having(field, wanted)[positions]]
    if years:
        first, last = snapshot.years
        positions = positions[((last >= min(years)) & (first <= max(years)))[positions]]
    orders = [_phrase_likeness(snapshot, phrase)] if phrase.strip() and len(snapshot) else []
    if len(examples):
        orders.append(snapshot.remember(("like", *examples.tolist()), lambda: likeness_to(snapshot, examples)))
    if orders:
        # Pictures that the network has yet to describe come last.
        fit = orders[0] if len(orders) == 1 else np.sum([order / (np.nanstd(order) + 1e-9) for order in orders], axis=0)
        positions = best_first(fit, positions)
    return snapshot.images.at(positions)


def _with_text(snapshot: Snapshot, text: str) -> Integers:
    """Whole words if there are any, so that "sea" does not find "seated"; else beginnings, as "Rembr"."""
    found: Integers = np.empty(0, np.int64)
    for beginnings in (False, True):
        if not len(found) and (query := text_query(text, beginnings=beginnings)):
            found = snapshot.query("SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank", query)
    return found


def _phrase_likeness(snapshot: Snapshot, phrase: str) -> Floats:
    column = snapshot.table[subject.key]
    if not column.known.any():
        raise LadecaError(
            "Searching by phrase needs the SigLIP model, which has not studied these pictures yet. "
            "Searching the catalogue and “more like this” work without it."
        )

    def scan() -> Floats:
        vector = phrase_vector(phrase)
        return in_runs(lambda part: column.take(part).dot(vector), len(snapshot))

    return snapshot.remember(("phrase", phrase), scan)
