"""Semantic networks of words and fields, and of a topology's cells, as NetworkX graphs."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

import networkx
import numpy as np

from ladeca.semantics.extensions import Extensions, extensions
from ladeca.semantics.fields import SemanticField, field_sets, related_pairs, semantic_fields
from ladeca.semantics.relations import Relation, relations
from ladeca.semantics.topology import Cell, topology
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word

CELLS = 60
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def representative(words: Vocabulary, name: str) -> str:
    """The id of the picture that stands for a word: its own, or else its best one here. Empty if it has neither."""
    word = words[name]
    for id_ in filter(None, [word.representative, *(word.prototypes[:1] if isinstance(word, Word) else ())]):
        # An imported word brings the thumbnails of its examples, but not of a picture that was only chosen for it.
        carried = (example.id for part in word.simple_parts for example in part.lesson.examples)
        if len(words.art.snapshot().present([id_])) or id_ in carried:
            return id_
    return next(iter(word.members(words.art)[:1].ids), "")


def word_network(words: Vocabulary, *, word_based: bool = True) -> Any:
    """A directed graph. Nodes are "word:NAME" and "field:NAME"; an edge runs from a hyponym to its hypernym.

    Co-hyponyms are not linked with each other, since their links to the hypernym say as much.
    """
    details = {name: {"description": words[name].description, "picture": representative(words, name)} for name in words}
    return network_of(extensions(words), details, semantic_fields(words), relations(words, word_based=word_based))


def network_of(
    sets: Extensions,
    details: Mapping[str, Mapping[str, str]],
    fields: Sequence[SemanticField],
    between_words: Sequence[Relation],
) -> Any:
    """As `word_network`, for any of the words among any of the pictures. `details` has each word's "picture"."""
    graph, unions = networkx.DiGraph(), field_sets(sets, fields)
    for name, size in zip(sets.names, sets.sizes.tolist(), strict=True):
        graph.add_node(f"word:{name}", kind="word", label=name, size=size, **details[name])
    for field, size in zip(fields, unions.sizes.tolist(), strict=True):
        picture = graph.nodes[f"word:{field.words[0]}"]["picture"]
        graph.add_node(f"field:{field.name}", kind="field", label=field.name, size=size, picture=picture)
        for name in field.words:
            sentence = f"“{name}” is in the semantic field “{field.name}”."
            graph.add_edge(f"word:{name}", f"field:{field.name}", relation="member", weight=1.0, sentence=sentence)
    for kind, found in (("word", between_words), ("field", related_pairs(unions))):
        for relation in found:
            if relation.stated or relation.kind not in ("co-hyponym", "unrelated"):
                graph.add_edge(f"{kind}:{relation.first}", f"{kind}:{relation.second}", **_edge(relation))
    return graph


def _edge(relation: Relation) -> dict[str, Any]:
    edge = {"relation": relation.kind, "strict": relation.strict, "sentence": relation.sentence}
    edge |= {"weight": sum(relation.set_based) / 2, "rs": relation.set_based[0], "rs_back": relation.set_based[1]}
    if relation.word_based:
        edge |= {"rw": relation.word_based[0], "rw_back": relation.word_based[1]}
    return edge | ({"stated": relation.stated.sentence} if relation.stated else {})


def cell_network(words: Vocabulary, count: int = CELLS) -> Any:
    """The coarsest cells, as nodes "cell:INDEX". Each is linked to those nearest to it that share a word with it."""
    graph, space = networkx.DiGraph(), topology(words)
    for cell in space.cells[:count]:
        label, expression = cell.label, cell.expression
        details = {"expression": expression, "picture": _best_of(words, cell)}
        graph.add_node(f"cell:{cell.index}", kind="cell", label=label, size=cell.size, **details)
    signatures = space.signatures[:count].astype(int)
    shared, lengths = signatures @ signatures.T, signatures.sum(axis=1)
    apart = np.add.outer(lengths, lengths) - 2 * shared
    linkable = (apart > 0) & ((shared > 0) | (apart == 1))
    nearest = np.where(linkable, apart, len(space.names) + 1).min(axis=1, initial=len(space.names) + 1)
    for pair in np.argwhere(linkable & (apart == nearest[:, None])).tolist():
        a, b = sorted(pair, key=lambda index: (-lengths[index], index))
        differing = " and ".join(f"“{space.names[i]}”" for i in np.flatnonzero(signatures[a] != signatures[b]))
        weight = float((shared[a, b] + 0.5) / (shared[a, b] + apart[a, b] + 0.5))
        graph.add_edge(
            f"cell:{a}", f"cell:{b}", relation="neighbour", weight=weight, sentence=f"They differ in {differing}."
        )
    return graph


def _best_of(words: Vocabulary, cell: Cell) -> str:
    """The id of the picture that has the cell's words most clearly."""
    snapshot, images = words.art.snapshot(), cell.images
    scores = [words[name].scores_in(snapshot)[images.positions] for name in cell.words]
    return images[int(np.min(scores, axis=0).argmax()) if scores else 0].id


def layout(graph: Any) -> dict[str, tuple[float, float]]:
    """A place for each node, such that linked ones are near each other and no two are much closer than 1."""
    if not graph:
        return {}
    springs = networkx.Graph(graph)
    # Weak springs to a hub keep the unlinked parts together.
    springs.add_edges_from((("hub", node) for node in graph), weight=0.03)
    placed = networkx.spring_layout(springs, seed=0, iterations=150)
    points = np.array([placed[node] for node in graph])
    # Distances from the middle go by rank, or one unlinked node would push all the others into a corner.
    points -= np.median(points, axis=0)
    radii = np.linalg.norm(points, axis=1) + 1e-9
    points *= (np.sqrt(np.argsort(np.argsort(radii)) + 0.5) / radii)[:, None]
    points = (points - points.mean(axis=0)) / (points.std(axis=0) + 1e-9) * [0.55, 0.3] * len(points) ** 0.5
    for _ in range(60):
        offsets = points[:, None] - points
        distances = np.linalg.norm(offsets, axis=2, keepdims=True) + 1e-9
        points += 0.4 * (offsets / distances * np.clip(1.15 - distances, 0, None)).sum(axis=1)
    return {node: (x, y) for node, (x, y) in zip(graph, points.tolist(), strict=True)}


def graphml(graph: Any) -> bytes:
    """For Gephi, Cytoscape and yEd."""
    file = io.BytesIO()
    networkx.write_graphml_xml(graph, file, named_key_ids=True)
    return NOT_XML.sub("", file.getvalue().decode()).encode()
