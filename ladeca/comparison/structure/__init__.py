"""The structure group: functions that pair the parts of one picture with the parts of another."""

from ladeca.comparison.structure import fixations, lines

__all__ = ["fixations", "lines"]
