"""The headings that catalogues usually give their columns."""

import re
from functools import lru_cache

from ladeca.sources.text import listed, words

# For each role its usual headings, without spaces. An earlier group goes before a later one.
_HEADINGS = {
    "artist": (
        "artist artistname artistdisplayname artisttitle kunstler kunstlerin kunstenaar kunstner artiste artista",
        "creator creatorname creatordescription creatorsdescription painter maker principalmaker maler vervaardiger",
        "author auteur autor autore urheber hersteller engraver printmaker photographer attribution",
    ),
    "title": (
        "title objecttitle worktitle artworktitle titel titre titolo titulo werktitel",
        "titleenglish titleen englishtitle caption bezeichnung artwork",
    ),
    "date": (
        "objectdate datetext datedisplay displaydate creationdate productiondate datemade dating dated datierung "
        "datering datation entstehungszeit entstehungsjahr",
        "date year jahr datum jaar annee anno ano ar aar fecha datecreated yearcreated creationyear completionyear",
        "created century period",
    ),
    "begin": ("objectbegindate begindate datebegin datestart startdate startyear beginyear yearstart yearfrom "
              "datefrom creationdateearliest earliestdate dateearliest earliestyear",),
    "end": ("objectenddate enddate dateend endyear yearend yearto dateto creationdatelatest latestdate datelatest "
            "latestyear",),
    "keywords": (
        "keyword tag schlagwort schlagworte schlagworter stichworte stichworter trefwoorden motscle emneord",
        "subject subjectterm sujet onderwerp motif motiv theme topic iconography ikonographie",
        "genre gattung category",
    ),
    "technique": (
        "technique technik techniek teknik tecnica medium mediumdisplay materialtechnik materialsandtechnique",
        "material materiaal materiau media",
    ),
    "size": ("dimension measurement masse abmessungen afmetingen dimensioni medidas mal", "size grosse format"),
    "qualifier": ("artistprefix artistqualifier attributionqualifier qualifier zuschreibung",),
}  # fmt: skip

ROLES = tuple(_HEADINGS)
"""Of these, "begin" and "end" hold a museum's own years, and "qualifier" such words as "after" or "circle of"."""

_RANKS = {
    heading: (role, rank)
    for role, groups in _HEADINGS.items()
    for rank, group in enumerate(groups)
    for heading in listed(group)
}


@lru_cache(maxsize=4096)
def usual_role(column: str) -> tuple[str, int] | None:
    """The role that a heading suggests, and its rank among that role's headings."""
    heading = "".join(words(re.sub(r"\(.*?\)|^dc(?:terms)?[:._]|[ _]1$", "", column, flags=re.IGNORECASE)))
    return _RANKS.get(heading) or _RANKS.get(heading.removesuffix("s")) or _RANKS.get(heading.replace("ue", "u"))
