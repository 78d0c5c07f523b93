"""Artists' names as catalogues write them, and how artists are related."""

import re
from functools import lru_cache
from os import PathLike
from typing import NamedTuple

from ladeca.errors import CatalogueError
from ladeca.sources.catalogue import read_catalogue
from ladeca.sources.text import fold, words

# How near to the master each kind of attribution stands. These are conventions, not measurements.
_RELATIONS = [
    (relation, closeness, re.compile(rf"\b(?:{spellings})\b"))
    for relation, closeness, spellings in (
        ("formerly", 0.3, r"(?:formerly|previously) (?:attributed|ascribed|given)(?: to)?|formerly"),
        ("with workshop", 0.9, r"(?:and|und|et|en) (?:his |her )?(?:workshop|studio|assistants?|werkstatt|atelier)"),
        ("workshop", 0.7, r"(?:workshop|studio|werkstatt|atelier|bottega|vaerksted)(?: of| des| von| de| di)?"),
        ("circle", 0.6, r"(?:circle|pupil|umkreis|entourage|omgeving|cerchia)(?: of| des| von| de| di)?"),
        ("follower", 0.5, r"(?:follower|school|nachfolger?|schule|suiveur|ecole|navolger)(?: of| des| von| de)?"),
        ("manner", 0.4, r"(?:in the )?(?:manner|style|imitator)(?: of)?|art des"),
        ("after", 0.4, r"(?:copy |kopie? )?(?:after|nach|naar|efter)|(?:copie )?d apres|copy(?: of)?"),
        ("attributed", 0.8, r"(?:attributed|ascribed|attrib|attr)(?: to)?|(?:probably|possibly)(?: by)?"),
        ("attributed", 0.8, r"zugeschrieben|attribue a|toegeschreven aan|tilskrevet"),
    )
]
_NOBODY = re.compile(
    r"\b(?:anon|anonym(?:ous|e|us|er)?|anoniem|anonimo|unknown|unidentified|unattributed|not known|various|"
    r"unbekannt(?:er)?|inconnu|onbekend|ukendt|ubekendt|desconocido|ignoto)\b|^(?:n ?[an]|none|null|nan)$"
)
_NATION = re.compile(
    r"(?:(?:american|austrian|british|chinese|danish|dutch|english|flemish|florentine|french|german|italian|japanese|"
    r"netherlandish|russian|spanish|swiss|venetian|north|south|northern|southern|artist|painter|master|century)\b ?)*"
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_GENERATION = re.compile(r"\b(?:i{1,3}|iv|elder|younger|[js]r|altere|jungere|oude|jonge)\b")
_NO_PART_OF_A_NAME = re.compile(
    r"\b(?:(?:ca?|b|d|fl|born|died|active) )?(?:\d\d?(?:st|nd|rd|th)|\d{3,4})\b"  # life dates
    r"|\b(?:(?:\w+ed|made|drawn) )?by\b"  # "engraved by"
)


class Attribution(NamedTuple):
    """Whose work a picture is said to be."""

    master: str
    """The words of the name, folded and sorted, so that "Gogh, Vincent van" is "Vincent van Gogh"."""
    relation: str
    """Empty for the master's own hand, else "workshop", "after" and so on."""
    closeness: float

    @property
    def identity(self) -> str:
        """The same for two pictures only if they are given to the same hand."""
        return f"{self.relation}: {self.master}" if self.relation else self.master


@lru_cache(maxsize=65536)
def attribution(name: str) -> Attribution | None:
    """None where the text names nobody, as "anonymous" and "Dutch School" do."""
    folded = fold(name)
    whole = " ".join(words(folded))
    bare = _BRACKETS.sub(lambda note: note[0] if _GENERATION.search(note[0]) else " ", folded)
    bare = " ".join(words(bare)) or whole
    relation, closeness = "", 1.0
    for kind, nearness, spellings in _RELATIONS:
        if not relation and spellings.search(whole):
            relation, closeness = kind, nearness
        bare = spellings.sub(" ", bare)
    if relation and relation != "attributed":  # "Anonymous, after Rubens" still says something about Rubens
        bare = _NOBODY.sub(" ", bare)
    names = _NO_PART_OF_A_NAME.sub(" ", bare).split()
    if _NOBODY.search(" ".join(names)) or _NATION.fullmatch(" ".join(names)):
        return None
    if re.search(r"\b(?:master|meister|maitre)\b", bare):  # the Master of 1518 is not the Master of 1499
        names = bare.split()
    return Attribution(" ".join(sorted(names)), relation, closeness)


def read_kinship(path: str | PathLike[str]) -> dict[str, dict[str, float]]:
    """Read a table of artist, artist and degree (0 to 1). It holds both ways, and is keyed by `Attribution.master`."""
    columns, rows, _ = read_catalogue(path)
    if len(columns) < 3:
        raise CatalogueError(f"The kinship table {path} needs three columns: artist, artist, and a degree from 0 to 1.")
    table = [[row[column] for column in columns[:3]] for row in rows]
    if _degree(columns[2]) is not None:  # the table has no header
        table.insert(0, columns[:3])
    kinship: dict[str, dict[str, float]] = {}
    for first, second, typed in table:
        one, other, degree = attribution(first), attribution(second), _degree(typed)
        if not one or not other or degree is None:
            raise CatalogueError(
                f"In the kinship table {path}, the row {first!r}, {second!r}, {typed!r} cannot be used. "
                "Each row needs two named artists and a degree from 0 (unrelated) to 1 (as close as can be)."
            )
        for artist, kin in ((one.master, other.master), (other.master, one.master)):
            known = kinship.setdefault(artist, {})
            known[kin] = max(degree, known.get(kin, 0.0))
    return kinship


def _degree(text: str) -> float | None:
    try:
        degree = float(text.rstrip("% ").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return None
    return degree if 0 <= degree <= 1 else None
