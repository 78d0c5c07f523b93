"""First names for clusters: what the catalogue says of one and not of the others, or what SigLIP sees in it."""

import numpy as np

from ladeca.collection.collection import Collection
from ladeca.collection.images import Images
from ladeca.descriptors.learned import subject
from ladeca.descriptors.phrases import phrase_vectors
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca.progress import Progress

GOOD_FIT = 0.6
FAIR_FIT = 0.3
LOOKED_AT = 200

THEMES = """
portraits of men, portraits of women, portraits of children, group portraits, heads, full-length portraits,
old people, nudes, bathers, crowds, peasants at work, family scenes, interiors with figures, church interiors,
taverns, musicians, dancers, soldiers, battles, riders, saints, Madonna and Child, Crucifixion, biblical scenes,
mythological scenes, angels, deities, landscapes, mountains, forests, trees, rivers, waterfalls, fields, gardens,
winter landscapes, coasts, open sea, ships, harbours, storms, night scenes, sunsets, clouds, villages, streets,
town views, architecture, ruins, bridges, still lifes, flowers, fruit, dead game, trompe-l'œil, birds, horses,
cattle, dogs, wild animals, abstract compositions, geometric shapes, ornament, calligraphy, maps, manuscripts,
sculpture, vessels, textiles, pencil sketches, ink drawings, engravings, woodblock prints, watercolours,
pointillism, gold grounds, photographs, posters, caricatures
"""


def names_for(art: Collection, clusters: list[Images], among: Images, progress: Progress) -> list[str]:
    """No two are the same. They are guesses, for the user to improve on."""
    offers = _from_catalogue(art, clusters, among)
    if len({cluster for fit, cluster, _ in offers if fit >= GOOD_FIT}) < len(clusters):
        offers += _from_themes(art, clusters, among, progress)
    names: dict[int, str] = {}
    for _, cluster, name in sorted(offers, key=lambda offer: (-offer[0], *offer[1:])):
        if cluster not in names and name not in names.values():
            names[cluster] = name
    return [names.get(index, f"group {index + 1}") for index in range(len(clusters))]


def _from_catalogue(art: Collection, clusters: list[Images], among: Images) -> list[tuple[float, int, str]]:
    """(fit, cluster, name), with the F-measure of a catalogue value as its fit."""
    offers = []
    for field in art.fields():
        prefix = "like " if field in art.columns_for("artist") else ""  # a cluster is no attribution
        overall = dict(art.field_values(field, among, limit=None))
        for index, cluster in enumerate(clusters):
            for value, count in art.field_values(field, cluster, limit=10):
                fit = 2 * count / (len(cluster) + overall[value])
                enriched = count / len(cluster) > 1.3 * overall[value] / len(among)
                if fit >= FAIR_FIT and enriched and value.isprintable() and any(map(str.isalpha, value)):
                    offers.append((fit, index, prefix + value[:60]))
    return offers


def _from_themes(
    art: Collection, clusters: list[Images], among: Images, progress: Progress
) -> list[tuple[float, int, str]]:
    """Themes that suit a cluster, and suit it better than the rest. They rank between a good and a fair fit."""
    column = art.snapshot().table[subject.key]
    if not (column.known[among.positions].all() and model_is_here()):
        return []
    themes = [theme.strip() for theme in THEMES.split(",")]
    centres = np.array([column.take(cluster.positions[:LOOKED_AT]).values().mean(axis=0) for cluster in clusters])
    likeness = centres @ phrase_vectors(themes, progress).T
    suits = likeness - 0.7 * likeness.mean(axis=0)
    return [
        (GOOD_FIT - 0.1 - 0.05 * rank + 0.1 * float(suits[index, theme]), index, themes[theme])
        for index in range(len(clusters))
        for rank, theme in enumerate(np.argsort(-suits[index])[:4])
    ]
