"""Recognising what the columns of a catalogue mean."""

from ladeca.sources.catalogue import Catalogue
from ladeca.sources.dates import parse_years
from ladeca.sources.headings import ROLES, usual_role

SAMPLE_ROWS = 2_000


def guess_roles(catalogue: Catalogue) -> dict[str, str]:
    """The column for each role that some column plays."""
    sample = catalogue.rows[:: max(1, len(catalogue.rows) // SAMPLE_ROWS)]
    best: dict[str, tuple[tuple[bool, int, int], str]] = {}
    for column in catalogue.columns:
        if not (usual := usual_role(column)):
            continue
        role, rank = usual
        cells = {row[column] for row in sample} - {""}
        # Of two columns of dates, the one with more different ones is the more exact.
        variety = len({parse_years(cell) for cell in cells} - {None}) if role == "date" else 0
        if role == "date" and rank == 2 and not variety:
            continue
        merit = bool(variety if role == "date" else cells), -rank, variety
        if role not in best or merit > best[role][0]:
            best[role] = merit, column
    return {role: best[role][1] for role in ROLES if role in best}
