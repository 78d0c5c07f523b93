"""From a collection, some classes and a method to an evaluation, a classifier, or the method's own analyses."""

from collections.abc import Sequence
from dataclasses import replace

from sklearn.base import clone

from ladeca.classifiers.classes import Classes
from ladeca.classifiers.classifier import Classifier
from ladeca.classifiers.evaluating import cross_validate
from ladeca.classifiers.evaluation import Evaluation
from ladeca.classifiers.folds import grouped_folds
from ladeca.classifiers.method import Method
from ladeca.classifiers.methods import method_named
from ladeca.classifiers.packing import packed
from ladeca.classifiers.reasons import Chart
from ladeca.classifiers.sample import Sample, gather
from ladeca.collection.collection import Collection
from ladeca.errors import ModelUnavailableError
from ladeca.progress import Progress


class Study:
    """A method with the labelled pictures that it is to learn from."""

    def __init__(self, art: Collection, classes: Classes, method: str | Method, progress: Progress) -> None:
        self.classes, self.progress = classes, progress
        self.method: Method = method_named(method) if isinstance(method, str) else clone(method)
        try:
            self.sample: Sample = gather(art, classes, self.method, progress)
        except ModelUnavailableError as error:
            if (simpler := self.method.without_network()) is None:
                raise
            self.method, sample = simpler, gather(art, classes, simpler, progress)
            note = (
                f"{error} So this goes by colour, texture and composition, which is less accurate. "
                "Once `ladeca describe` has run with the model, let it learn again."
            )
            self.sample = replace(sample, notes=[note, *sample.notes])

    def evaluation(self, *, artists: bool = True, seed: int = 0) -> Evaluation:
        return cross_validate(self.method, self.sample, self.progress, artists=artists, seed=seed)[0]

    def classifier(self, name: str) -> Classifier:
        evaluation, by_fold = cross_validate(self.method, self.sample, self.progress, artists=True)
        self.progress("Learning from all the labelled pictures", 0, 0)
        data, *fold_data = (packed(name, method) for method in (self.sample.taught(self.method), *by_fold))
        return Classifier(name, self.classes, evaluation, data, fold_data.__getitem__)

    def analyses(self) -> Sequence[Chart]:
        sample = self.sample
        folds = grouped_folds(sample.labels, sample.groups)
        return self.method.analyses(sample.features, sample.labels, folds, self.progress)
