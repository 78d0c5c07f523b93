"""Handing pictures to people who have no LadeCA: as a table, a folder, a IIIF manifest or a plate.

export(Selection.of_expression(words, "sea & ~storm"), "calm-sea.xlsx")
"""

from ladeca_app.exports.formats import export
from ladeca_app.exports.selection import Selection

__all__ = ["Selection", "export"]
