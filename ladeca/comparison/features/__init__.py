"""The global group: functions that compare the first impression of two whole pictures."""

from ladeca.comparison.features import colour, composition, texture, tone

__all__ = ["colour", "composition", "texture", "tone"]
