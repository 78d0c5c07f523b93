"""Classifiers that know a style by twelve traits of colour, and give their reasons in those terms."""

from ladeca.classifiers.colour.anyxi import Anyxi
from ladeca.classifiers.colour.c_lad import CLad
from ladeca.classifiers.colour.derived import Clauses

__all__ = ["Anyxi", "CLad", "Clauses"]
