"""LadeCA: teach the computer words for pictures, and explore collections of visual art with them.

art = ladeca.open("prints.ladeca", create=True)
art.add("scans/", catalogue="catalogue.csv")
sea = ladeca.form(art, "sea", positives=["a.jpg", "b.jpg"])
ladeca.Vocabulary(art)["sea"] = sea
"""

from ladeca.classifiers.classes import Classes
from ladeca.classifiers.shelf import Classifiers
from ladeca.collection.collection import Collection, open
from ladeca.collection.images import Image, Images
from ladeca.collection.palettes import colour_mask, named_palette
from ladeca.collection.report import AddReport
from ladeca.collection.search import search
from ladeca.comparison.registry import ComparisonFunction, comparison_function, functions
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca.errors import LadecaError
from ladeca.geometry import Box
from ladeca.upkeep.backups import back_up
from ladeca.upkeep.checking import check
from ladeca.words.compound import AnyWord, Compound
from ladeca.words.explanation import Explanation
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word, form

__all__ = [
    "AddReport",
    "AnyWord",
    "Box",
    "Classes",
    "Classifiers",
    "Collection",
    "ComparisonFunction",
    "Compound",
    "Explanation",
    "Image",
    "Images",
    "LadecaError",
    "Picture",
    "Vocabulary",
    "Word",
    "back_up",
    "check",
    "colour_mask",
    "comparison_function",
    "descriptor",
    "form",
    "functions",
    "model_is_here",
    "named_palette",
    "open",
    "search",
]
