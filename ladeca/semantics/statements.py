"""Relations between words that somebody states, whatever the pictures say."""

from typing import NamedTuple

from ladeca.errors import LadecaError
from ladeca.words.vocabulary import Vocabulary

USER = "user"
PHRASES = {
    "synonym": "means the same as",
    "hyponym": "is a kind of",
    "hypernym": "includes",
    "co-hyponym": "is a sibling of",
    "antonym": "is the opposite of",
    "related": "is related to",
}


class Statement(NamedTuple):
    first: str
    kind: str
    """What the first word is to the second."""
    second: str
    note: str
    source: str

    @property
    def sentence(self) -> str:
        who = "You say" if self.source == USER else f"{self.source} says"
        return f"{who} that “{self.first}” {PHRASES[self.kind]} “{self.second}”." + f" {self.note}".rstrip()


def state(words: Vocabulary, first: str, kind: str, second: str, note: str = "", source: str = USER) -> None:
    """Keep a relation, in place of any that was stated between the same two words."""
    if kind not in PHRASES:
        raise LadecaError(f"There is no relation “{kind}”. The relations are: {', '.join(PHRASES)}.")
    if kind == "hypernym":
        first, kind, second = second, "hyponym", first
    with words.art.database.transaction():
        if words.number(first) == words.number(second):
            raise LadecaError("A relation needs two different words.")
        retract(words, first, second)
        pair = words.number(first), words.number(second)
        words.art.database.write("INSERT INTO statements VALUES (?, ?, ?, ?, ?)", *pair, kind, note.strip(), source)


def retract(words: Vocabulary, first: str, second: str) -> None:
    pair = words.number(first), words.number(second)
    words.art.database.write(
        "DELETE FROM statements WHERE (first, second) IN (VALUES (?, ?), (?, ?))", *pair, *pair[::-1]
    )


def statements(words: Vocabulary) -> list[Statement]:
    """Those about a deleted word wait for it to be restored."""
    rows = words.art.database.read(
        """SELECT a.name, kind, b.name, note, source FROM statements
        JOIN words a ON a.number = first JOIN words b ON b.number = second WHERE NOT a.deleted AND NOT b.deleted"""
    )
    return [Statement(*row) for row in rows]
