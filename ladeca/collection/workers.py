"""Where pictures are described: on this computer's cores, or on a cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TypeVar

from ladeca.descriptors.descriptor import Descriptor
from ladeca.errors import ClusterError
from ladeca.parallel import in_order
from ladeca.progress import Progress
from ladeca.sources.files import PictureFile

AHEAD = 32
"""Pictures for each core: enough to keep it busy while a commit waits for the disk."""

T = TypeVar("T")
R = TypeVar("R")
Work = Callable[[T, Sequence[Descriptor]], R]
"""A pure function of one item and the descriptors that are wanted. Items and results are plain data."""


class Workers:
    """This computer's cores."""

    def map(
        self, work: Work[T, R], items: Iterable[T], wanted: Sequence[Descriptor], progress: Progress
    ) -> Generator[R, None, None]:
        """The results, in the order of the items. It runs only a little ahead of its reader."""
        prepare(wanted, progress)
        return in_order(lambda item: work(item, wanted), items, AHEAD)

    def can_read(self, files: Sequence[PictureFile]) -> bool:
        """Whether the workers seem to have those files under the same paths."""
        return True


HERE = Workers()


def prepare(wanted: Iterable[Descriptor], progress: Progress) -> None:
    """Fetch and load the models that those descriptors need."""
    for step in dict.fromkeys(descriptor.prepare for descriptor in wanted if descriptor.prepare):
        step(progress)


@contextmanager
def workers_at(scheduler: str | None, progress: Progress) -> Iterator[Workers]:
    """The workers of the Dask scheduler at that address. Without one, this computer's cores."""
    if scheduler is None:
        yield HERE
        return
    if not find_spec("distributed"):
        raise ClusterError(
            "A cluster needs Dask, which is not installed. In LadeCA's folder, run: .venv/bin/pip install '.[cluster]'"
        )
    from ladeca.collection.cluster import connected

    with connected(scheduler, progress) as cluster:
        yield cluster
