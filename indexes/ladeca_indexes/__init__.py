"""Indexing a collection with ICONCLASS, the AAT or another thesaurus, a whole category at a time.

index = Index(art)
workflow.finish(index, "sea", ["25H23"])
index.pictures("25H")
"""

from ladeca_indexes.index import Assignment, Index
from ladeca_indexes.thesauri.thesauri import Thesauri
from ladeca_indexes.thesauri.thesaurus import Term, Thesaurus

__all__ = ["Assignment", "Index", "Term", "Thesauri", "Thesaurus"]
