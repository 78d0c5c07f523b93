"""A catalogue that is indexed already: reading its terms, a word for each, and where pictures go against them."""

from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ladeca.collection.collection import Collection
from ladeca.collection.images import Images
from ladeca.errors import LadecaError
from ladeca.parallel import in_order
from ladeca.progress import Progress, silent
from ladeca.semantics.statements import USER, state, statements
from ladeca.wording import counted, quoted
from ladeca.words.deriving import MOST_VALUES, from_values
from ladeca.words.expressions import Name, Operation, written
from ladeca.words.names import LONGEST_NAME, normal_name
from ladeca.words.word import Word
from ladeca_indexes.index import Index
from ladeca_indexes.state import FIELDS, REJECTED, SOURCES, State, read_values
from ladeca_indexes.thesauri import aat, temporary
from ladeca_indexes.thesauri.thesauri import NO_AAT
from ladeca_indexes.thesauri.thesaurus import reachable

TERM_WORDS = "term words"
LONGEST_LABEL = 60


class Reading(NamedTuple):
    terms: int
    unknown: list[str]
    """The values that stand for no term."""


class Contradiction(NamedTuple):
    """Pictures that belong to something narrower, but not to what is broader."""

    narrower: str
    broader: str
    images: Images
    expression: str
    """For those pictures, where the two are words. Empty where they are terms, and she has rejected the broader."""


def read_field(index: Index, field: str, thesaurus: str = "") -> Reading:
    """From now on, count a field's values as the catalogue's terms.

    thesaurus: where to look them up, by label too. With "temporary", each value becomes a temporary term. Without
    it, they must be notations, numbers or URIs.
    """
    values = [value for value, _ in index.art.field_values(field, limit=None)]
    thesauri = index.thesauri
    name = thesauri.named(thesaurus).name if thesaurus else ""
    if name == temporary.NAME and len(values) > MOST_VALUES:
        raise LadecaError(f"“{field}” has {len(values):,} values, and at most {MOST_VALUES:,} can become terms.")
    if name != temporary.NAME and not any(read_values(index.art, thesauri, field, name).values()):
        if (cited := list(filter(aat.aat_uri, values))) and name in ("", aat.NAME):
            lacking = f"The AAT on this computer lacks {quoted(cited, 3)}. For the whole of it, run: ladeca index aat"
            raise LadecaError(NO_AAT if aat.aat() is None else lacking)
        labels = (
            f"A label must match exactly one term of {name}." if name else "If they are labels, name their thesaurus."
        )
        raise LadecaError(
            f"No value of “{field}” is a term that LadeCA knows: it has {quoted(values, 4)}. "
            f"{labels} If they are your own keywords, read them as temporary terms."
        )
    with index.journal.step(f"The catalogue's field “{field}” read as terms"):
        index.journal.note(FIELDS, field, name)
        if name == temporary.NAME:
            for label in {normal_name(value).casefold(): normal_name(value) for value in values[::-1]}.values():
                if not thesauri.temporary.labelled(label):
                    index.note_term(label)
    terms = index.state().fields[field]
    return Reading(len({uri for uris in terms.values() for uri in uris}), [v for v in values if not terms[v]])


def form_words(index: Index, field: str, *, least: int = 1, progress: Progress = silent) -> list[str]:
    """Keep a word for each of a field's terms and their ancestors, with the hierarchy as stated hyponymy.

    least: leave out terms that fewer pictures have. A word that was formed before keeps its corrections.
    """
    now, words = index.state(), index.words
    if field not in now.fields:
        raise LadecaError(f"The field “{field}” has not been read as terms. Run: ladeca index read FIELD")
    covered = _covered_values(now, field, least)
    names = {number: name for name, number in words.numbers().items()}
    kept = index.journal.latest(TERM_WORDS)
    named = {uri: names[kept[f"{uri} {field}"]] for uri in covered if kept.get(f"{uri} {field}") in names}
    sets = list(dict.fromkeys(covered.values()))  # an ancestor of just one term is learned with it
    learned: dict[tuple[str, ...], Word] = {}
    with closing(in_order(lambda values: from_values(index.art, "term", field, values), sets)) as found:
        for values, word in zip(sets, found, strict=True):
            learned[values] = word
            progress("Forming words", len(learned), len(sets))
    for uri, name in named.items():
        words.update_word(name, partial(_with_rule_of, index.art, learned[covered[uri]]))
    with index.journal.step(f"{counted(len(covered), 'word')} formed from the terms in “{field}”"):
        for uri in [uri for uri in covered if uri not in named]:
            term = now.thesauri.term(uri)
            label = "".join(filter(str.isprintable, f"{term.code} {term.label[:LONGEST_LABEL]}"))
            named[uri] = words.free_name(label[: LONGEST_NAME - 10])
            words.add(replace(learned[covered[uri]], name=named[uri], description=f"{term.thesaurus}: {term.title}"))
            index.journal.note_formed(named[uri])
            index.journal.note(TERM_WORDS, f"{uri} {field}", words.number(named[uri]))
        hers = {frozenset((said.first, said.second)) for said in statements(words) if said.source == USER}
        for uri, name in named.items():
            for above in _nearest_above(now, uri, named):
                if frozenset((name, named[above])) not in hers:
                    state(words, name, "hyponym", named[above], source=now.thesauri.term(above).thesaurus)
    return [named[uri] for uri in covered]


def _with_rule_of(art: Collection, other: Word, word: Word) -> Word:
    return replace(word, lesson=replace(word.lesson, rule=other.lesson.rule)).correct(art)


def _covered_values(now: State, field: str, least: int) -> dict[str, tuple[str, ...]]:
    """For each term that gets a word, the values that stand for it or for a narrower one."""
    values = defaultdict(set)
    for uri, own in now.values_by_term(field).items():
        for above in now.thesauri.lineage(uri):
            values[above].update(own)
    covered = {
        uri: tuple(sorted(values[uri]))
        for uri in sorted(values)
        if now.thesauri.term(uri).assignable and now.members(uri).sum() >= least
    }
    if len(covered) > MOST_VALUES:
        raise LadecaError(
            f"That would be {len(covered):,} words, and the limit is {MOST_VALUES:,} at a time. "
            "Ask for the terms that several pictures share."
        )
    return covered


def _nearest_above(now: State, uri: str, named: dict[str, str]) -> list[str]:
    """The ancestors with a word that are reached through none but nodes without one, such as guide terms."""
    reached = reachable(uri, lambda node: now.thesauri.parents(node) if node == uri or node not in named else ())
    return [node for node in reached[1:] if node in named]


def contradictions(index: Index) -> list[Contradiction]:
    """Where the collection goes against the hierarchy, the worst first."""
    now, words, found = index.state(), index.words, []
    for said in statements(words):
        if said.kind == "hyponym" and said.source != USER:
            outside = words.membership(said.first) & ~words.membership(said.second)
            expression = written(Operation("&", (Name(said.first), Operation("~", (Name(said.second),)))))
            found.append(Contradiction(said.first, said.second, index.art.images.at(outside), expression))
    for uri in now.used:
        for above in now.thesauri.lineage(uri)[1:]:
            if above in now.marks:
                outside = now.marked([uri], *SOURCES) & now.marked([above], REJECTED)
                terms = str(now.thesauri.term(uri)), str(now.thesauri.term(above))
                found.append(Contradiction(*terms, now.snapshot.images.at(outside), ""))
    return sorted((one for one in found if len(one.images)), key=lambda one: -len(one.images))
