"""Finding pictures by their records, by a phrase, or by their likeness to others."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ladeca.arrays import Floats, Integers, Mask
from ladeca.collection.collection import Collection
from ladeca.collection.database import LISTED, listing
from ladeca.collection.facets import check_field
from ladeca.collection.images import Images, printable
from ladeca.collection.likeness import likeness_to
from ladeca.collection.references import Reference
from ladeca.collection.snapshot import Snapshot
from ladeca.collection.text import text_query
from ladeca.descriptors.learned import phrase_vector, subject
from ladeca.descriptors.table import UNKNOWN
from ladeca.errors import LadecaError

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
    positions = np.arange(len(snapshot)) if within is None else snapshot.positions(within.numbers)
    positions = positions[positions != UNKNOWN]
    if text.strip():
        found = _with_text(snapshot, printable(text))
        positions = found if within is None else positions[_mask(snapshot, found)[positions]]
    for field, values in (where or {}).items():
        if wanted := [values] if isinstance(values, str) else values:
            check_field(art.database, field)
            query = f"SELECT picture FROM cells WHERE field = ? AND value IN {LISTED}"
            positions = positions[_mask(snapshot, snapshot.query(query, field, listing(wanted)))[positions]]
    if years:
        query = "SELECT number FROM pictures WHERE last_year >= ? AND first_year <= ?"
        positions = positions[_mask(snapshot, snapshot.query(query, *sorted(map(float, years))))[positions]]
    orders = [_phrase_likeness(snapshot, phrase)] if phrase.strip() and len(snapshot) else []
    if len(examples):
        orders.append(snapshot.remember(("like", *examples.tolist()), lambda: likeness_to(snapshot, examples)))
    if orders:
        # Pictures that the network has yet to describe come last.
        fit = sum((order - np.nanmean(order)) / (np.nanstd(order) + 1e-9) for order in orders)
        positions = positions[np.argsort(-np.asarray(fit)[positions], kind="stable")]
    return snapshot.images.at(positions)


def _mask(snapshot: Snapshot, positions: Integers) -> Mask:
    mask = np.zeros(len(snapshot), bool)
    mask[positions] = True
    return mask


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
    return snapshot.remember(("phrase", phrase), lambda: column.dot(phrase_vector(phrase)))
