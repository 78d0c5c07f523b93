"""Who made what, when and how. A work depends on its number alone."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ladeca_app.demo.abstracts import abstract
from ladeca_app.demo.brushes import dots, oil
from ladeca_app.demo.colours import LIGHTS, Array
from ladeca_app.demo.heads import head, profile
from ladeca_app.demo.mountains import mountain
from ladeca_app.demo.papers import line_print, mounted, wash
from ladeca_app.demo.scene import Motif, Scene
from ladeca_app.demo.seas import sea
from ladeca_app.demo.still_lifes import still_life
from ladeca_app.demo.towns import town
from ladeca_app.demo.trees import trees

Painter = Callable[[Scene], Motif]

_LONG_SIDE = 640
_VIEWS = (1.25, 1.33, 1.4, 1.5, 1.6, 2.1, 1, 0.8)

# Each subject has its painter, and the proportions (width to height) that suit it.
SUBJECTS: dict[str, tuple[Painter, tuple[float, ...]]] = {
    "sea": (sea, _VIEWS),
    "head": (head, (0.7, 0.75, 0.8, 0.84)),
    "trees": (trees, (*_VIEWS, 0.75)),
    "still life": (still_life, (0.78, 0.82, 1.2, 1.3, 1.45)),
    "mountains": (mountain, (*_VIEWS, 0.7)),
    "abstract": (abstract, (0.75, 0.8, 1, 1, 1.3)),
    "town": (town, _VIEWS),
}
TECHNIQUES: dict[str, Callable[[Scene], Array]] = {
    "oil": oil,
    "watercolour": wash,
    "engraving": line_print,
    "pointillism": dots,
}


class Artist(NamedTuple):
    """A notname, with the years of its activity and its leanings."""

    name: str
    years: tuple[int, int]
    subjects: tuple[str, ...]
    techniques: tuple[str, ...]
    lights: tuple[str, ...]
    painter: Painter | None = None  # its own way with the subject


_ARTISTS = [
    Artist("Master of the Pearl Profiles", (1470, 1510), ("head",), ("oil", "engraving"), ("noon", "dusk"), profile),
    Artist("Master of the Fine Burin", (1560, 1600), ("town", "mountains", "trees"), ("engraving",), ("noon", "storm")),
    Artist("Master of the Grey Seas", (1630, 1675), ("sea",), ("oil", "engraving"), ("storm", "winter")),
    Artist("Workshop of the Blue Jug", (1640, 1690), ("still life",), ("oil", "engraving"), ("dusk", "autumn")),
    Artist("Master of the Old Oaks", (1650, 1700), ("trees",), ("oil", "watercolour"), ("autumn", "noon")),
    Artist("Master of the Lighted Windows", (1740, 1785), ("town", "sea"), ("oil", "watercolour"), ("night", "dusk")),
    Artist("Master of the High Passes", (1800, 1845), ("mountains",), ("oil", "watercolour"), ("dawn", "winter")),
    Artist(
        "The Travelling Sketchbook Master",
        (1825, 1870),
        ("town", "sea", "still life"),
        ("watercolour",),
        ("dawn", "noon"),
    ),
    Artist(
        "Studio of the Divided Light",
        (1886, 1910),
        ("sea", "trees", "town", "mountains"),
        ("pointillism",),
        ("noon", "dusk"),
    ),
    Artist(
        "Master of the Long Necks",
        (1905, 1930),
        ("head", "still life"),
        ("oil", "watercolour", "pointillism"),
        ("autumn",),
    ),
    Artist("Workshop of the Circle and Square", (1912, 1955), ("abstract",), tuple(TECHNIQUES), ("noon", "dusk")),
]


def make_work(number: int) -> tuple[Array, dict[str, str]]:
    """Draw a work. Returns its RGB picture and its catalogue record."""
    rng = np.random.default_rng(number)
    subject = list(SUBJECTS)[number % len(SUBJECTS)]
    technique = ("oil", "watercolour", "engraving", "oil", "pointillism", "watercolour")[number % 6]
    straying = 0 if technique == "pointillism" else 0.15  # nobody divides colour before the 1880s
    fitness = np.array([(subject in a.subjects) * (straying + (technique in a.techniques)) for a in _ARTISTS])
    artist = _ARTISTS[rng.choice(len(_ARTISTS), p=fitness / fitness.sum())]
    light = LIGHTS[rng.choice(artist.lights if rng.random() < 0.45 else list(LIGHTS))]
    paint, formats = SUBJECTS[subject]
    proportion = rng.choice(formats)
    scene = Scene(round(_LONG_SIDE * min(proportion, 1)), round(_LONG_SIDE / max(proportion, 1)), light, rng)
    motif = (artist.painter or paint)(scene)
    picture = TECHNIQUES[technique](scene)
    record = {
        "title": motif.title.replace(motif.colouring, "") if technique == "engraving" else motif.title,
        "artist": "Anonymous" if scene.chance(0.05) else artist.name,
        "date": _date(scene, int(rng.integers(*artist.years))),
        "technique": technique,
        "keywords": "; ".join((subject, *motif.keywords)),
        "subject": subject,
    }
    return mounted(picture, rng) if number % 50 == 37 else picture, record


def _date(scene: Scene, year: int) -> str:
    decade = year // 10 * 10
    forms = [f"{year}", f"c. {year // 5 * 5}", f"{decade}–{(decade + 5) % 100:02}", f"{decade}s"]
    return "" if scene.chance(0.04) else scene.pick(forms[:2] * 3 + forms[2 : 4 if decade % 100 else 3])
