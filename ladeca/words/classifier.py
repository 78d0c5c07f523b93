"""What a word has learned, and how that scores pictures."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import safetensors.numpy

from ladeca.arrays import Floats, Mask
from ladeca.comparison.registry import functions
from ladeca.descriptors import learned
from ladeca.descriptors.table import Table
from ladeca.parallel import in_chunks, in_runs
from ladeca.words.anchor import Anchor
from ladeca.words.examples import Example, digest_of, table_of
from ladeca.words.stumps import Scaling, Stumps, soft_sign

LEAST_CAP, MOST_CAP = 0.01, 0.2
BAND_IN_CAPS = 3  # wide enough that fading never reverses the anchor's order
MATCH_CHUNK = 1024


def faded(anchor_margins: Floats, cap: float) -> Floats:
    """What is left of the cap at these margins."""
    left: Floats = cap * np.clip(1 - np.square(anchor_margins / (BAND_IN_CAPS * cap)), 0, 1)
    return left


@dataclass(frozen=True, eq=False)
class Classifier:
    """A picture's margin for a prototype is the anchor's, plus a bounded share from that prototype's stumps.

    The word's margin is the highest of these. The share fades to nothing outside a band around the threshold.
    """

    anchor: Anchor
    crafted_anchor: Anchor | None
    """For pictures that the network has not described, where `anchor` needs it."""
    prototypes: tuple[Example, ...]
    stumps: tuple[Stumps, ...]
    usual_vote: float
    vote_spread: float
    function_weights: Mapping[str, float]
    """Each function's part in the word, summing to 1."""
    cap: float = LEAST_CAP
    """The most that stumps add to a margin or take from it. Matching is costly, so a word has to earn a large one."""

    @property
    def band(self) -> float:
        """Beyond this margin, either way, the stumps have no say."""
        return BAND_IN_CAPS * self.cap

    @cached_property
    def prototype_table(self) -> Table:
        return table_of(self.prototypes)

    @property
    def scalings(self) -> dict[str, Scaling]:
        return {group.function: group.scaling for group in self.stumps if group.scaling}

    @property
    def circumstances(self) -> list[str]:
        """What its scores owe to this installation: functions that are missing or changed, and descriptors' stamps."""
        installed, found = functions(), list[str]()
        for name in self.function_weights:
            if name not in installed:
                found.append(name)
            elif (read := installed[name].descriptor).key not in self._keys:
                found.append(f"{name}:{read.key}")
            elif read.stamp and (stamp := read.stamp()):
                found.append(f"{name}:{stamp}")
        return found

    @cached_property
    def _keys(self) -> set[str]:
        return {*self.anchor.weights, *(group.key for group in self.stumps)}

    def on_crafted_anchor(self, pictures: Table) -> Mask:
        return ~pictures[learned.subject.key].known if self.crafted_anchor else np.zeros(len(pictures), bool)

    def anchor_margins(self, pictures: Table) -> Floats:
        margins = self.anchor.margins(pictures)
        waiting = np.flatnonzero(self.on_crafted_anchor(pictures))
        if self.crafted_anchor and len(waiting):
            margins[waiting] = self.crafted_anchor.margins(pictures.take(waiting))
        return margins

    def votes(self, pictures: Table, stumps: Sequence[Stumps] | None = None) -> Floats:
        """Shape (prototypes, pictures): how like each prototype the pictures are, by its own classifier."""
        votes = np.zeros((len(self.prototypes), len(pictures)), np.float32)
        for group in self.stumps if stumps is None else stumps:
            group.add_votes(votes, self.prototype_table, pictures)
        return votes

    def shares(self, anchor_margins: Floats, votes: Floats) -> Floats:
        """What the votes add to the anchor's margins."""
        return faded(anchor_margins, self.cap) * soft_sign((votes - self.usual_vote) / self.vote_spread)

    def prototype_margins(self, pictures: Table) -> Floats:
        """Shape (prototypes, pictures), by the plain definition."""
        margins = self.anchor_margins(pictures)
        return margins + self.shares(margins, self.votes(pictures))

    def margins(self, pictures: Table) -> Floats:
        """The highest of `prototype_margins`, with pictures matched only where that can make a difference."""
        return self.with_shares(pictures, self.scanned(pictures))

    def scanned(self, pictures: Table) -> Floats:
        """`anchor_margins`, on every core."""
        return in_runs(lambda part: self.anchor_margins(pictures.run(part)), len(pictures))

    def with_shares(self, pictures: Table, margins: Floats) -> Floats:
        """Turns the anchor's margins into the word's, in place."""
        if self.stumps:
            band = np.flatnonzero(np.abs(margins) < self.band)
            best = in_chunks(lambda part: self.votes(pictures.take(part)).max(axis=0), band, MATCH_CHUNK)
            margins[band] += self.shares(margins[band], best)
        return margins

    @cached_property
    def packed(self) -> bytes:
        """All but the prototypes' descriptors, as safetensors: data that no reader has to run."""
        arrays: dict[str, Any] = {}
        anchors = [anchor for anchor in (self.anchor, self.crafted_anchor) if anchor]
        for index, anchor in enumerate(anchors):
            arrays |= {f"anchor {index} {key}": weights for key, weights in anchor.weights.items()}
        for group in self.stumps:
            arrays[f"prototypes {group.function}"] = group.prototypes
            arrays[f"stumps {group.function}"] = np.stack([group.thresholds, group.softness, group.weights])
            if group.scaling:
                arrays[f"scaling {group.function}"] = np.stack(group.scaling)
        outline = {
            "anchors": [
                {"centres": dict(a.centres), "bias": a.bias, "without_record": a.without_record} for a in anchors
            ],
            "prototypes": [[prototype.id, prototype.digest] for prototype in self.prototypes],
            "stumps": {group.function: group.key for group in self.stumps},
            "votes": [self.usual_vote, self.vote_spread],
            "cap": self.cap,
            "function weights": dict(self.function_weights),
        }
        return safetensors.numpy.save(arrays | {"outline": np.frombuffer(json.dumps(outline).encode(), np.uint8)})

    @cached_property
    def digest(self) -> str:
        return digest_of(self.packed)

    @classmethod
    def unpacked(cls, data: bytes, example: Callable[[str, str], Example]) -> "Classifier":
        """`example` gives a prototype by its id and digest."""
        arrays = safetensors.numpy.load(data)
        outline = json.loads(arrays["outline"].tobytes())
        anchors = [
            Anchor({key: arrays[f"anchor {index} {key}"] for key in anchor["centres"]}, **anchor)
            for index, anchor in enumerate(outline["anchors"])
        ]
        stumps = []
        for name, key in outline["stumps"].items():
            scaling = arrays.get(f"scaling {name}")
            pair = None if scaling is None else (scaling[0], scaling[1])
            stumps.append(Stumps(name, key, pair, arrays[f"prototypes {name}"], *arrays[f"stumps {name}"]))
        prototypes = tuple(example(id_, digest) for id_, digest in outline["prototypes"])
        usual, spread = outline["votes"]
        crafted = anchors[1] if len(anchors) > 1 else None
        weights, cap = outline["function weights"], outline["cap"]
        classifier = cls(anchors[0], crafted, prototypes, tuple(stumps), usual, spread, weights, cap)
        vars(classifier)["digest"] = digest_of(data)  # saves packing it again
        return classifier
