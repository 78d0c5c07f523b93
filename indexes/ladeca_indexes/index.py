"""The index of a collection: its terms, who assigned them, and its categories."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Mask
from ladeca.collection.collection import Collection
from ladeca.collection.images import Image, Images
from ladeca.errors import LadecaError
from ladeca.wording import counted, listed, quoted
from ladeca.words.lesson import References
from ladeca.words.names import LONGEST_NAME, normal_name
from ladeca.words.vocabulary import Vocabulary
from ladeca_indexes.journal import Journal
from ladeca_indexes.state import (
    CATALOGUE,
    CATEGORIES,
    MARKS,
    REJECTED,
    SOURCES,
    TEMPORARY,
    UNSURE,
    USER,
    WITHDRAWN,
    WORD,
    State,
)
from ladeca_indexes.thesauri import aat, temporary
from ladeca_indexes.thesauri.thesauri import FOLDER, Thesauri
from ladeca_indexes.thesauri.thesaurus import Term, briefly

Terms = Term | str | Iterable[Term | str]


class Assignment(NamedTuple):
    image: Image
    term: Term
    source: str
    """ "catalogue"; "user", for her own judgement of this picture; or "word", for a guess."""
    word: str
    """The word that guessed, by the name that it then had."""
    time: str
    """In ISO form. Empty for the catalogue's terms."""


class Category(NamedTuple):
    """A word that has been, or is being, turned into index terms."""

    word: str
    terms: tuple[str, ...]
    """Their URIs. There are none until the category is finished."""
    facet: str
    """Categories of one facet, such as "genre", exclude each other unless their first term is the same."""
    last_picture: int
    """The number of the newest picture at the time when it was finished."""


class Index:
    """Every change is saved at once, as a step that `journal.undo` takes back."""

    def __init__(self, art: Collection) -> None:
        self.art = art
        self.words = Vocabulary(art)
        self.journal = Journal(self.words)
        self._state: tuple[object, State] | None = None

    def state(self) -> State:
        """The index as it is now. Ask for it before a step, not inside one."""
        with self.art.database.one_moment():
            snapshot = self.art.snapshot()
            loaded = [(path.name, path.stat().st_mtime_ns) for path in (self.art.path / FOLDER).glob("*.sqlite")]
            key, kept = (snapshot.revision, self.journal.head, loaded, aat.installed_at()), self._state
            if kept is None or kept[0] != key:
                self._state = kept = key, State(self.art, snapshot, self.journal)
            return kept[1]

    @property
    def thesauri(self) -> Thesauri:
        return self.state().thesauri

    def terms(self, references: Terms) -> list[Term]:
        """Terms that can be assigned, from URIs, notations or labels."""
        several = [references] if isinstance(references, str | Term) else references
        terms = list(dict.fromkeys(term for reference in several for term in self.thesauri.find(reference)))
        if not terms:
            raise LadecaError("Choose at least one term.")
        if organising := [term.label for term in terms if not term.assignable]:
            raise LadecaError(f"{quoted(organising)} only organises other terms. Choose one of those under it.")
        return terms

    def pictures(self, term: Term | str) -> Images:
        """Those with that term or a narrower one."""
        state = self.state()
        return state.snapshot.images.at(state.members(state.thesauri.one(term).uri))

    def assignments(self, pictures: References | None = None, *, confirmed: bool = False) -> Iterator[Assignment]:
        """Picture by picture. With `confirmed`, without the guesses of words."""
        state, found = self.state(), defaultdict(list)
        wanted = None if pictures is None else self.art.select(pictures).positions
        for uri, marks in state.marks.items():
            for mark in marks:
                if mark.standing in ((CATALOGUE, USER) if confirmed else SOURCES):
                    for at in (mark.positions if wanted is None else np.intersect1d(mark.positions, wanted)).tolist():
                        found[at].append((uri, mark))
        for at, image in zip(sorted(found), state.snapshot.images.at(np.array(sorted(found), int)), strict=True):
            for uri, mark in found[at]:
                yield Assignment(image, state.thesauri.term(uri), mark.standing, mark.word, mark.time)

    def judge(self, terms: Terms, yes: References = (), no: References = (), unsure: References = ()) -> None:
        """Her own verdicts on single pictures. No guess will overrule them, and she is not asked again.

        A "no" to several terms together spares those that are confirmed, unless all of them are.
        """
        chosen, state = self.terms(terms), self.state()
        given, refused, doubtful = (state.mask([self.art.select(some).positions]) for some in (yes, no, unsure))
        if (given & refused).any() or (doubtful & (given | refused)).any():
            raise LadecaError("A picture is given two different verdicts at once.")
        counts = {"confirmed": given.sum(), "rejected": refused.sum(), "left open": doubtful.sum()}
        if not (changes := [f"{what} for {counted(int(n), 'picture')}" for what, n in counts.items() if n]):
            raise LadecaError("Name at least one picture.")
        held = np.array([state.members(term.uri, (USER, CATALOGUE)) for term in chosen])
        with self.journal.step(f"{briefly(chosen)} {listed(changes)}"):
            for term, rejected in zip(chosen, refused & (~held | held.all(axis=0)), strict=True):
                self.confirm(state, term.uri, given)
                self.mark(state, term.uri, rejected, REJECTED)
                for narrower in state.below.get(term.uri, ()):
                    if narrower != term.uri:
                        self.mark(state, narrower, rejected & state.marked([narrower], WORD), WITHDRAWN)
                if doubtful.any():
                    self.journal.note(UNSURE, term.uri, state.snapshot.images.at(doubtful).ids)

    def mark(self, state: State, uri: str, pictures: Mask, standing: str, word: str = "") -> None:
        """Within a step: say something of a term and some pictures."""
        if pictures.any():
            said = {"standing": standing, "word": word, "pictures": state.snapshot.images.at(pictures).ids}
            self.journal.note(MARKS, uri, said | {"word number": self.words.numbers().get(word, 0)})

    def confirm(self, state: State, uri: str, pictures: Mask, rivals: Iterable[str] = ()) -> None:
        """Within a step: her verdict, before which the guesses of rival terms give way."""
        self.mark(state, uri, pictures & ~state.marked([uri], USER), USER)
        for rival in {*rivals, *self.rivals(uri)}:
            self.mark(state, rival, pictures & state.marked([rival], WORD), WITHDRAWN)

    def guess(self, state: State, uri: str, pictures: Mask, word: str) -> None:
        """Within a step: a word's guess, for those of the pictures of which nothing is known yet."""
        self.mark(state, uri, pictures & ~state.marked([uri], *SOURCES) & ~state.barred(uri), WORD, word)

    def categories(self) -> list[Category]:
        """Those whose word has been deleted wait for it to be restored. Their terms stay."""
        names = {str(number): name for name, number in self.words.numbers().items()}
        return [
            Category(names[number], tuple(kept["terms"]), kept["facet"], kept["last picture"])
            for number, kept in self.journal.latest(CATEGORIES).items()
            if number in names
        ]

    def keep_category(self, category: Category) -> None:
        """Within a step."""
        kept = {"terms": category.terms, "facet": category.facet, "last picture": category.last_picture}
        self.journal.note(CATEGORIES, self.words.number(category.word), kept)

    def facets(self) -> dict[str, dict[str, list[Category]]]:
        """Each facet's finished categories, by their first term."""
        facets: dict[str, dict[str, list[Category]]] = {}
        for category in self.categories():
            if category.facet and category.terms:
                facets.setdefault(category.facet, {}).setdefault(category.terms[0], []).append(category)
        return facets

    def rivals(self, uri: str) -> list[str]:
        """The terms that a picture cannot have together with this one."""
        return [other for terms in self.facets().values() if uri in terms for other in terms if other != uri]

    def add_term(self, label: str, under: Term | str | None = None, note: str = "") -> Term:
        """A temporary term of her own, under a node of any thesaurus or by itself."""
        label, parent = normal_name(label), self.thesauri.one(under).uri if under else None
        if not 0 < len(label) <= LONGEST_NAME:
            raise LadecaError(f"A term needs a label of at most {LONGEST_NAME} characters.")
        if self.thesauri.temporary.labelled(label):
            raise LadecaError(f"You have a temporary term “{label}” already.")
        with self.journal.step(f"Temporary term “{label}” added"):
            uri = self.note_term(label, parent, note)
        return self.thesauri.term(uri)

    def note_term(self, label: str, parent: str | None = None, note: str = "") -> str:
        """Within a step. Returns the new term's URI."""
        uri = f"{temporary.BASE_URI}{uuid.uuid4()}"
        self.journal.note(TEMPORARY, uri, {"label": label, "parent": parent, "note": normal_name(note)})
        return uri
