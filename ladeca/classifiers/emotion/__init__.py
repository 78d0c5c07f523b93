"""The method of Dong, Guibas and Achlioptas, "What Makes a Painting Emotional?", and its analyses."""

from ladeca.classifiers.emotion.method import Emotion

__all__ = ["Emotion"]
