"""The data of the two kinds of site. explorer/published.mjs and site.mjs read it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ladeca import Collection, Images, LadecaError, Vocabulary
from ladeca.progress import Progress, silent
from ladeca.semantics.arrangement import excerpt
from ladeca.semantics.contrast import Side, contrast
from ladeca.semantics.distribution import timeline
from ladeca.semantics.extensions import Extensions, extensions
from ladeca.semantics.fields import fields_among
from ladeca.semantics.kohonen import wall
from ladeca.semantics.networks import network_of
from ladeca.semantics.relations import relations
from ladeca.wording import did_you_mean
from ladeca.words.denotation import CLOSEST
from ladeca_app.publishing.folder import check_site, write_site
from ladeca_app.publishing.records import Choices, entry, publishable_fields, shown, usual_fields
from ladeca_app.web.explorer.atlas import vocabulary_data
from ladeca_app.web.graphs import network_data


def publish_explorer(
    words: Vocabulary,
    folder: Path,
    choices: Choices = Choices(),  # noqa: B008  it is frozen
    images: Images | None = None,
    progress: Progress = silent,
) -> int:
    """Write the explorer as a static site, and return its number of pictures.

    images: the pictures to publish. By default, the members of the chosen words.
    """
    art, names, fields = words.art, _names(words, choices), _fields(choices, [words.art])
    check_site(folder, choices)
    whole = extensions(words, progress=progress)
    images = art.images.at(whole.members(*names) if images is None else np.unique(images.positions))
    if not len(images):
        raise LadecaError("There is no picture to publish.")
    if not choices.words:  # a word with no picture here would be a hole in the map
        names = [name for name in names if whole.members(name)[images.positions].any()] or names
    progress("Arranging the pictures", 0, 0)
    hung = wall(art, images)
    images = hung.images  # so a picture's index is also its place on the wall
    sets = Extensions(names, (whole.members(name)[images.positions] for name in names), len(images))
    ids, faces = images.ids, {}
    ranked: dict[str, dict[str, list[float]]] = {}
    for name, size in zip(names, sets.sizes.tolist(), strict=True):
        progress("Applying the words", len(ranked), len(names))
        word = words[name]
        scores = word.scores(art)[images.positions]
        order = np.lexsort((images.positions, -scores))[: max(size, CLOSEST)]
        ranked[name] = {"order": order.tolist(), "scores": scores[order[:size]].astype(float).round(5).tolist()}
        faces[name] = word.representative if word.representative in ids else ids[order[0]] if size else ""
    semantic = fields_among(words, names)
    links = [
        relation
        for relation in relations(words, images, word_based=False)
        if {relation.first, relation.second, relation.hypernym} <= {*names, None}
    ]
    data = {
        "vocabulary": vocabulary_data(words, excerpt(words, sets), semantic, faces, len(images)),
        "network": network_data(network_of(sets, {n: {"picture": faces[n]} for n in names}, semantic, links)),
        "ranked": list(ranked.items()),
        "columns": hung.columns,
        **_pictures(art, images, fields),
    }
    write_site(folder, choices, {"explorer": data}, dict.fromkeys(ids, art), progress)
    return len(images)


def _pictures(art: Collection, images: Images, fields: Sequence[str]) -> dict[str, Any]:
    """Timelines and shares tell dates and artists, so they too have only what is published."""
    pictures, dated = [], []
    for image in images:
        artists = image.record.artists if shown(image, "artist", image.artist, fields) else []
        pictures.append(entry(image, fields) | {"artists": artists})
        dated.append(any(image.record.roles.get(role) in fields for role in ("date", "begin")))
    index = dict(zip(images.positions.tolist(), range(len(images)), strict=True))
    periods = [
        {"label": period.label, "members": [index[position] for position in period.images.positions.tolist()]}
        for period in timeline(art, images.at(np.array(dated))).periods
    ]
    return {"pictures": pictures, "periods": periods}


def publish_comparison(
    words: Vocabulary,
    first: Side,
    second: Side,
    folder: Path,
    choices: Choices = Choices(),  # noqa: B008  it is frozen
    progress: Progress = silent,
) -> int:
    """Write a comparison as a static site, with the chosen words' members on both sides. Returns their number."""
    sides = first, second
    names, fields = _names(words, choices), _fields(choices, [side.art for side in sides])
    check_site(folder, choices)
    differences, warnings = contrast({name: words[name] for name in names}, first, second, progress)
    owners: dict[str, Collection] = {}
    data: dict[str, Any] = {"sides": [], "warnings": warnings}
    data["rows"] = [
        {"word": d.word, "counts": d.counts, "doubtful": d.unlike_basis, "members": []} for d in differences
    ]
    for number, side in enumerate(sides):
        positions = np.unique(np.concatenate([d.members[number].positions for d in differences]))
        pictures = [entry(image, fields) for image in side.art.images.at(positions)]
        data["sides"].append({"name": side.name, "count": len(side.images), "pictures": pictures})
        owners |= {picture["id"]: side.art for picture in pictures}
        for row, difference in zip(data["rows"], differences, strict=True):
            row["members"].append(np.searchsorted(positions, difference.members[number].positions).tolist())
    write_site(folder, choices, {"comparison": data}, owners, progress)
    return len(owners)


def _names(words: Vocabulary, choices: Choices) -> list[str]:
    if not (names := list(dict.fromkeys(words[name].name for name in choices.words or words))):
        raise LadecaError("There is no word to publish. Form some first.")
    return names


def _fields(choices: Choices, arts: Sequence[Collection]) -> list[str]:
    if choices.fields is None:
        return list(dict.fromkeys(field for art in arts for field in usual_fields(art)))
    offered = dict.fromkeys(field for art in arts for field in publishable_fields(art))
    for field in choices.fields:
        if field not in offered:
            choice = did_you_mean(field, offered) or f" Those that can: {', '.join(offered) or 'none'}."
            raise LadecaError(f"“{field}” is not a field of the catalogue that can be published.{choice}")
    return list(choices.fields)
