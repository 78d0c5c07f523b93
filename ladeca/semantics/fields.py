"""Semantic fields: groups of related words, found automatically and edited by the user."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ladeca.errors import LadecaError, NotFoundError
from ladeca.semantics.extensions import Extensions, extensions
from ladeca.semantics.relations import CONFUSABLE, Relation, set_relation
from ladeca.semantics.statements import statements
from ladeca.wording import did_you_mean
from ladeca.words.merging import merged_choice
from ladeca.words.names import checked_name, normal_name
from ladeca.words.vocabulary import Vocabulary

SETTING = "semantic fields"
RELEASED = ""  # under this name stand the words that the user has taken out of a field


class SemanticField(NamedTuple):
    name: str
    words: tuple[str, ...]
    by_user: bool


def semantic_fields(words: Vocabulary) -> list[SemanticField]:
    """The user's fields, and then the communities among the other words, each named after its largest words."""
    import networkx

    kept = _named(words)
    fields = [SemanticField(name, members, True) for name, members in user_fields(words).items()]
    sets = extensions(words)
    strong = np.maximum(sets.relatedness, sets.relatedness.T) > CONFUSABLE
    weights = sets.closeness * strong * (1 - np.eye(len(sets.names)))
    for statement in statements(words):
        a, b = sets.index[statement.first], sets.index[statement.second]
        weights[a, b] = weights[b, a] = max(weights[a, b], 0.5)
    graph = networkx.from_numpy_array(weights)
    graph.remove_nodes_from(sets.index[name] for members in kept.values() for name in members)
    communities = networkx.community.louvain_communities(graph, seed=0) if graph.number_of_edges() else []
    for community in sorted(communities, key=lambda community: (-len(community), min(community))):
        members = tuple(sets.names[i] for i in sorted(community, key=lambda i: (-sets.sizes[i], i)))
        if len(members) > 1:
            name = _name_after(members)
            fields.append(SemanticField(name + " (found)" * (name in kept), members, False))
    return fields


def _name_after(members: Sequence[str]) -> str:
    return ", ".join(members[:2])[:150] + " …" * (len(members) > 2)


def fields_among(words: Vocabulary, names: Sequence[str]) -> list[SemanticField]:
    """The fields with only those words in them. No found field is named after a word that is left out."""
    cut = [field._replace(words=tuple(w for w in field.words if w in names)) for field in semantic_fields(words)]
    return [f if f.by_user else f._replace(name=_name_after(f.words)) for f in cut if len(f.words) > (not f.by_user)]


def user_fields(words: Vocabulary) -> dict[str, tuple[str, ...]]:
    return {name: members for name, members in _named(words).items() if name != RELEASED and members}


def _named(words: Vocabulary) -> dict[str, tuple[str, ...]]:
    names = {number: name for name, number in words.numbers().items()}
    return {name: tuple(names[n] for n in numbers if n in names) for name, numbers in _kept(words).items()}


def _kept(words: Vocabulary) -> dict[str, list[int]]:
    return dict(words.art.database.setting(SETTING, {}))


def semantic_field(words: Vocabulary, name: str) -> SemanticField:
    fields = {field.name: field for field in semantic_fields(words)}
    if normal_name(name) not in fields:
        raise NotFoundError(f"There is no semantic field “{name}”.{did_you_mean(name, fields)}")
    return fields[normal_name(name)]


def keep_field(
    words: Vocabulary,
    name: str,
    members: Sequence[str],
    *,
    replacing: str | None = None,
    shown: Sequence[str] | None = None,
) -> None:
    """Make or change a field. `replacing` names the field, found or made, that this one takes the place of.

    shown: its words as the user last saw them. What another tab or program has added or removed since stays so.
    """
    if not members:
        raise LadecaError("A semantic field needs at least one word.")
    name, old = checked_name(name), semantic_field(words, replacing) if replacing else None
    with words.art.database.transaction():
        if old and name != old.name and name in _kept(words):
            raise LadecaError(f"There is a semantic field “{name}” already. Choose another name.")
        if shown is not None:
            members = merged_choice(shown, members, _named(words).get(old.name if old else name, shown))
        _rewrite(words, old, {name: members})


def dissolve_field(words: Vocabulary, name: str) -> None:
    """Its words stay, and are not put into a field again until `reset_fields`."""
    _rewrite(words, semantic_field(words, name), {})


def _rewrite(words: Vocabulary, old: SemanticField | None, new: dict[str, Sequence[str]]) -> None:
    with words.art.database.transaction():
        kept = _kept(words)
        if old:
            kept.pop(old.name, None)
            kept[RELEASED] = sorted({*kept.get(RELEASED, []), *map(words.number, old.words)})
        kept |= {name: list(dict.fromkeys(map(words.number, members))) for name, members in new.items()}
        words.art.database.keep_setting(SETTING, kept)


def reset_fields(words: Vocabulary) -> None:
    """Forget the user's edits, so that all fields are found automatically again."""
    words.art.database.keep_setting(SETTING, {})


def field_extensions(words: Vocabulary, fields: Sequence[SemanticField]) -> Extensions:
    """A field's pictures are those of any of its words."""
    return field_sets(extensions(words), fields)


def field_sets(sets: Extensions, fields: Sequence[SemanticField]) -> Extensions:
    return Extensions([field.name for field in fields], (sets.members(*field.words) for field in fields), sets.size)


def field_relations(words: Vocabulary) -> list[Relation]:
    """Between every two fields that are related, as between words."""
    return related_pairs(field_extensions(words, semantic_fields(words)))


def related_pairs(sets: Extensions) -> list[Relation]:
    pairs = [sorted((a, b), key=lambda i: sets.sizes[i]) for a in range(len(sets.names)) for b in range(a)]
    found = [relation for a, b in pairs if (relation := set_relation(sets, a, b)).kind != "unrelated"]
    return sorted(found, key=lambda relation: -sum(relation.set_based))
