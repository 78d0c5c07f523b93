"""What a specimen of a format says, in a form that JSON can hold."""

import hashlib
import json

import ladeca
from ladeca.semantics.fields import user_fields
from ladeca.semantics.statements import statements
from ladeca.words.citing import editions
from ladeca_indexes import Index

COLLECTION, VOCABULARY, EXPECTED = "collection", "words.ladeca-words", "expected.json"


def portable_readings(words):
    """What a vocabulary file carries too: the "scores", and "facts" that must be the same to the letter."""
    simple = [words[name] for name in words.simple_names()]
    facts = {
        "descriptions": {name: word.description for name, word in words.items()},
        "judgements": {w.name: [w.positives, w.negatives, w.unsure, w.phrase, w.notes_in(words.art)] for w in simple},
        "members": {name: words.membership(name).tolist() for name in words},
        "statements": [[s.first, s.kind, s.second, s.note] for s in statements(words)],
        "fields": user_fields(words),
    }
    scores = {name: word.scores(words.art).tolist() for name, word in words.items()}
    return json.loads(json.dumps({"scores": scores, "facts": facts}))


def readings(art):
    words, classifier = ladeca.Vocabulary(art), ladeca.Classifiers(art)["colours"]
    (edition,) = editions(words, "red")
    facts = {
        "pictures": [
            [i.id, i.metadata, i.years, i.crop, hashlib.sha256(art.thumbnail(i)).hexdigest()] for i in art.images
        ],
        "found": ladeca.search(art, "stripes", where={"colour": ["red"]}).ids,
        "histories": {name: [[step.time, step.summary] for step in words.history(name)] for name in words},
        "deleted": words.deleted(),
        "edition": [edition.time, edition.note, edition.members],
        "index": [[given.image.id, given.term.label, given.source] for given in Index(art).assignments()],
    }
    scores = {
        "edition": edition.word.scores(art).tolist(),
        "classifier": [share for i in art.images[::4] for share in classifier.explain(art, i).probabilities.values()],
    }
    return {"words": portable_readings(words), "rest": json.loads(json.dumps({"scores": scores, "facts": facts}))}
