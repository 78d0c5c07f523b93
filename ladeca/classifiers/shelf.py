"""The classifiers that are kept in a collection."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ladeca.classifiers.classes import Classes
from ladeca.classifiers.classifier import Classifier
from ladeca.classifiers.evaluation import Evaluation
from ladeca.classifiers.methods import DEFAULT, method_named, name_of
from ladeca.classifiers.reasons import Chart
from ladeca.collection.collection import Collection
from ladeca.collection.database import LISTED, listing
from ladeca.errors import LadecaError, NotFoundError
from ladeca.progress import Progress, silent
from ladeca.wording import did_you_mean
from ladeca.words.examples import digest_of
from ladeca.words.names import checked_name, name_for, normal_name
from ladeca.words.shelf import Shelf

if TYPE_CHECKING:
    from ladeca.classifiers.fitting import Study
    from ladeca.classifiers.method import Method

SETTING = "classifiers"


class Classifiers(Mapping[str, Classifier]):
    """A mapping from names to fitted classifiers. Each is saved as soon as it is fitted.

    `classes` is a catalogue field's name or a `Classes`, and `method` a method's name or a `Method`.
    """

    def __init__(self, art: Collection) -> None:
        self.art = art
        self._database = art.database
        self._blob = art.companion(Shelf).blob
        self._load = lru_cache(maxsize=16)(self._read)

    def _entries(self) -> dict[str, dict[str, str]]:
        """By name, the digests of a classifier's "method", its "record", "fold 0" and so on, and its "analyses"."""
        return dict(self._database.setting(SETTING, {}))

    def _entry(self, name: str) -> dict[str, str]:
        if entry := self._entries().get(normal_name(name)):
            return entry
        advice = did_you_mean(name, self) or " Fit one first."
        raise NotFoundError(f"There is no classifier “{normal_name(name)}”.{advice}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries())

    def __len__(self) -> int:
        return len(self._entries())

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and normal_name(name) in self._entries()

    def __getitem__(self, name: str) -> Classifier:
        entry = self._entry(name)
        return self._load(normal_name(name), entry["record"], entry["method"])

    def _read(self, name: str, record: str, method: str) -> Classifier:
        source, evaluation, _ = json.loads(self._blob(record))

        def fold_data(fold: int) -> bytes:
            if (entry := self._entry(name))["record"] != record:
                raise LadecaError(f"The classifier “{name}” has been fitted again meanwhile. Open it anew.")
            return self._blob(entry[f"fold {fold}"])

        return Classifier(name, Classes(**source), Evaluation(**evaluation), self._blob(method), fold_data)

    def __delitem__(self, name: str) -> None:
        """Words that use it keep their own copy."""
        with self._database.transaction():
            entries, entry = self._entries(), self._entry(name)
            del entries[normal_name(name)]
            self._database.keep_setting(SETTING, entries)
            # Classifiers that learned the same may share any part, and a word's outline may name the method.
            kept = {digest for other in entries.values() for digest in other.values()}
            if self._database.value("SELECT 1 FROM blobs WHERE instr(data, ?)", entry["method"].encode()):
                kept.add(entry["method"])
            self._database.write(f"DELETE FROM blobs WHERE digest IN {LISTED}", listing(set(entry.values()) - kept))

    def incomplete(self) -> list[str]:
        """The names of those that have lost a part."""
        absent = "SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT digest FROM blobs)"
        return [name for name, entry in self._entries().items() if self._database.value(absent, json.dumps(entry))]

    def _study(self, classes: Classes | str, method: "str | Method", progress: Progress) -> "Study":
        from ladeca.classifiers.fitting import Study  # scikit-learn is slow to import

        return Study(self.art, Classes(classes) if isinstance(classes, str) else classes, method, progress)

    def evaluate(
        self, classes: Classes | str, method: "str | Method" = DEFAULT, *, seed: int = 0, progress: Progress = silent
    ) -> Evaluation:
        """Cross-validate a method, and keep nothing but descriptors. The seed deals the pictures into folds."""
        return self._study(classes, method, progress).evaluation(seed=seed)

    def fit(
        self, classes: Classes | str, method: "str | Method" = DEFAULT, *, name: str = "", progress: Progress = silent
    ) -> Classifier:
        """Evaluate a method, fit it to all the labelled pictures, and keep it in place of any other of that name."""
        name = checked_name(name or usual_name(classes, method))
        asked = method_named(method) if isinstance(method, str) else method
        request = [name_of(asked), asked.get_params()]  # a simpler method may stand in for it this time
        classifier = self._study(classes, asked, progress).classifier(name)
        record = [asdict(classifier.source), asdict(classifier.evaluation), request]
        with self._database.transaction():
            if name in self:
                del self[name]
            entry = {"method": self._put(classifier.data), "record": self._put_json(record)}
            entry |= {f"fold {n}": self._put(classifier.fold_data(n)) for n in sorted(set(classifier.evaluation.folds))}
            self._database.keep_setting(SETTING, self._entries() | {name: entry})
        return classifier

    def refit(self, name: str, progress: Progress = silent) -> Classifier:
        """Fit a classifier again, as it was first asked for, to the labels as they are now."""
        *_, (method, parameters) = json.loads(self._blob(self._entry(name)["record"]))
        return self.fit(self[name].source, method_named(method, **parameters), name=name, progress=progress)

    def analyse(self, name: str, progress: Progress = silent) -> Sequence[Chart]:
        """Study what tells a classifier's classes apart, if its method can. The charts are kept with it."""
        entry, classifier = self._entry(name), self[name]
        charts = self._study(classifier.source, classifier.method, progress).analyses()
        with self._database.transaction():
            if self._entries().get(classifier.name) == entry:  # it may have been fitted again meanwhile
                entry["analyses"] = self._put_json([asdict(chart) for chart in charts])
                self._database.keep_setting(SETTING, self._entries() | {classifier.name: entry})
        return charts

    def analyses(self, name: str) -> Sequence[Chart]:
        """The charts that `analyse` has kept."""
        digest = self._entry(name).get("analyses")
        return [Chart(**chart) for chart in json.loads(self._blob(digest))] if digest else []

    def extras(self, names: Iterable[str]) -> list[str]:
        """A word's `extras`, where a classifier's name stands for its function as it is fitted now."""
        return [self[name].function.name if name in self else name for name in names]

    def _put(self, data: bytes) -> str:
        self._database.write("INSERT OR IGNORE INTO blobs VALUES (?, ?)", digest_of(data), data)
        return digest_of(data)

    def _put_json(self, value: Any) -> str:
        return self._put(json.dumps(value, default=lambda array: array.tolist()).encode())


def usual_name(classes: Classes | str, method: "str | Method") -> str:
    """As in "style", or "style (patches)" where the method is not the default."""
    title = classes if isinstance(classes, str) else classes.title
    method = method if isinstance(method, str) else name_of(method)
    return name_for(title) + ("" if method == DEFAULT else f" ({method})")
