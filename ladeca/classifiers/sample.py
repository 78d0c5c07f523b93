"""The labelled pictures, as a method sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.classes import FEWEST_PICTURES, UNLABELLED, Classes, Labelled, too_few
from ladeca.classifiers.duplicates import duplicate_groups, fingerprint
from ladeca.classifiers.method import Labels, Method
from ladeca.collection.collection import Collection
from ladeca.collection.filling import fill_in, lacking
from ladeca.collection.images import Images
from ladeca.collection.snapshot import Snapshot
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca.errors import LadecaError, ModelUnavailableError
from ladeca.progress import Progress
from ladeca.sources.records import Record
from ladeca.wording import counted

MOST_PICTURES = 8_000


@dataclass(frozen=True)
class Sample:
    """Rows are in the order of the pictures' ids, so the order of adding changes nothing."""

    images: Images
    features: Floats
    labels: Labels
    groups: Integers
    """Copies of one picture share a number."""
    notes: list[str]
    votes: Floats | None = None
    """Each row's votes for each class, where the classes come from votes."""

    def taught(self, method: Method, rows: Integers | slice = slice(None)) -> Method:
        """A copy of the method that has learned from those rows, and from their votes if it takes any."""
        labels, more = self.labels[rows], {}
        if self.votes is not None and has_fit_parameter(method, "votes"):
            more["votes"] = self.votes[rows][:, np.isin(np.unique(self.labels), labels)]
        fitted: Method = clone(method).fit(self.features[rows], labels, self.groups[rows], **more)
        return fitted


def gather(art: Collection, classes: Classes, method: Method, progress: Progress, most: int = MOST_PICTURES) -> Sample:
    """Describe the labelled pictures, and no others, as far as the method needs."""
    _check_inputs(method, classes.columns(art))
    labelled = classes.labelled(art, progress)
    positions = _chosen(art.snapshot(), labelled, most)
    notes = list(labelled.notes)
    if len(positions) < (total := int((labelled.targets >= 0).sum())):
        notes.append(f"Of the {total:,} pictures with a class, a random sample of {len(positions):,} is used.")
    if any(descriptor.source == "network" and not descriptor.lazy for descriptor in method.descriptors()):
        _study(art, positions, progress)
    snapshot = art.described([*method.descriptors(), fingerprint], progress, only=positions)
    features = method.features(snapshot.table.take(positions))
    usable = np.asarray(np.isfinite(features).all(axis=1))
    if unusable := int((~usable).sum()):
        notes.append(f"Left out: {counted(unusable, 'picture')} that this method cannot measure.")
    labels = np.array(labelled.names)[labelled.targets[positions[usable]]]
    progress("Looking for duplicates", 0, 0)
    groups = duplicate_groups(snapshot, positions)[usable]
    different = {name: len(np.unique(groups[labels == name])) for name in labelled.names}
    if small := {name: count for name, count in different.items() if count < 2}:
        raise too_few(small, "pictures that cannot be measured" if unusable else "copies and near copies")
    votes = None if labelled.votes is None else labelled.votes[positions[usable]]
    return Sample(snapshot.images.at(positions[usable]), features[usable], labels, groups, notes, votes)


def _check_inputs(method: Method, columns: Sequence[str]) -> None:
    """A descriptor reads a column if it has something to say about a record that holds nothing else."""
    for column, descriptor in product(columns, method.descriptors()):
        if descriptor.source == "record" and descriptor(Record(({column: "something"},), {})) is not None:
            raise LadecaError(
                f"The classes come from “{column}”, so the method must not read that field. "
                "Let it go by the pictures alone."
            )


def _study(art: Collection, positions: Integers, progress: Progress) -> None:
    """Let SigLIP describe those pictures, if it can without a download."""
    snapshot, wanted = art.snapshot(), descriptors("network")
    if lacking(snapshot, wanted)[positions].any() and not model_is_here():
        raise ModelUnavailableError("The SigLIP model is not available, and has not studied all these pictures.")
    fill_in(art.database, snapshot, wanted, progress, positions)


def _chosen(snapshot: Snapshot, labelled: Labelled, most: int) -> Integers:
    """Each class keeps its share. Ids are hashes, so the lowest are a random sample that needs no seed."""
    targets = np.full(len(snapshot), UNLABELLED)  # pictures may have been added meanwhile
    targets[: len(labelled.targets)] = labelled.targets[: len(snapshot)]
    share, ids = min(most / (targets >= 0).sum(), 1), list[str]()
    for index in range(len(labelled.names)):
        members = targets == index
        ids += snapshot.lowest_ids(members, max(int(share * members.sum()), 4 * FEWEST_PICTURES))
    return snapshot.present(sorted(ids))
