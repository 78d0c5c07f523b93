"""Pictures by their addresses: a catalogue whose rows hold them, or a single one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ladeca.errors import CatalogueError
from ladeca.sources.catalogue import Catalogue
from ladeca.sources.formats import without_suffix
from ladeca.sources.remote.columns import address_column, addresses_in, file_name
from ladeca.sources.remote.fetching import Fetcher
from ladeca.sources.remote.guard import web_address
from ladeca.sources.remote.works import Miss, Source, Work


class AddressList(Source):
    """The list is the user's own, so she has named every server in it, and it needs no limit."""

    usual_limit = None

    def __init__(self, name: str, catalogue: Catalogue, key: str | None, roles: Mapping[str, str]) -> None:
        super().__init__(name)
        if (column := address_column(catalogue, key)) is None:
            where = f"The column “{key}” of {name} does not hold" if key else f"No column of {name} seems to hold"
            raise CatalogueError(
                f"{where} the web addresses of pictures. If the pictures are on this computer, name their folder, "
                f"with this table as its catalogue. Otherwise name the column: {', '.join(catalogue.columns)}."
            )
        self.key, self.roles = column, dict(roles)
        self.notes += catalogue.notes
        self._rows: dict[str, list[dict[str, str]]] = defaultdict(list)
        for row in catalogue.rows:
            for url in addresses_in(row[column]):
                self._rows[url].append(row)
        self.total = len(self._rows)
        self.rows_without_address = sum(not row[column] for row in catalogue.rows)

    def works(self, fetcher: Fetcher) -> Iterator[Work | Miss]:
        for url, rows in self._rows.items():
            fetcher.guard.allow(url)
            yield Work(url, without_suffix(file_name(url)), url, rows, self.key, self.roles)


class OnePicture(Source):
    def works(self, fetcher: Fetcher) -> Iterator[Work | Miss]:
        fetcher.guard.allow(self.name)
        self.total, title = 1, without_suffix(file_name(self.name))
        row = {"title": title, "source": str(web_address(self.name).copy_with(userinfo=b""))}
        yield Work(f"picture {self.name}", title, self.name, [row], "source", {"title": "title"})
