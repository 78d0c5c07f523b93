"""The global group: functions that compare the first impression of two whole pictures."""

from ladeca.comparison.features import colour, colour_names, composition, emotion, texture, tone

__all__ = ["colour", "colour_names", "composition", "emotion", "texture", "tone"]
