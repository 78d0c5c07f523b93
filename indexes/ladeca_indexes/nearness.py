"""A comparison function for catalogues that are indexed. The entry point `ladeca.functions` loads it."""

from functools import lru_cache

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.metadata import keyword_overlap
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.records import term_hash
from ladeca.sources.records import Record
from ladeca_indexes.thesauri import aat
from ladeca_indexes.thesauri.iconclass import iconclass
from ladeca_indexes.thesauri.thesaurus import reachable

NODES = 64


@lru_cache(maxsize=65536)
def _lineage(value: str, *, getty: int | None) -> tuple[str, ...]:
    """`getty` is the AAT's stamp, or None for a value of ICONCLASS."""
    thesaurus = iconclass() if getty is None else aat.aat()
    if thesaurus is None:
        return ()
    return tuple(node for uri in thesaurus.cited(value) for node in reachable(uri, thesaurus.parents))


@descriptor(source="record", stamp=aat.installed_at)
def catalogue_lineage(record: Record) -> Floats | None:
    """Up to 64 of the record's terms and their ancestors.

    A bare "25" or nine digits may mean anything, so those count only in a column that is named after the thesaurus.
    """
    nodes: list[str] = []
    for column in record.columns:
        cells = " ".join([column, *(row.get(column, "") for row in record.rows)]).lower()
        if "iconclass" in cells:
            nodes += [node for value in record.values(column) for node in _lineage(value, getty=None)]
        if "aat" in cells and (stamp := aat.installed_at()):
            nodes += [node for value in record.values(column) for node in _lineage(value, getty=stamp)]
    hashes = [term_hash(node) for node in dict.fromkeys(nodes)][:NODES]
    return np.array(hashes + [0.0] * (NODES - len(hashes))) if hashes else None


@comparison_function(catalogue_lineage, group="metadata", pairwise=True)
def nearness_in_hierarchy(prototypes: Floats, others: Floats) -> Floats:
    """The catalogue's ICONCLASS or AAT terms for them lie close together in the hierarchy.

    It is the overlap of their ancestors, which for one term each is Wu and Palmer's measure.
    """
    return keyword_overlap(prototypes, others)
