"""Searching the open collections of three museums. Only works that they declare free are taken."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import ClassVar
from urllib.parse import quote, urlencode

from ladeca.errors import LadecaError
from ladeca.sources.remote.fetching import Fetcher, Manners, ServerDownError, user_agent
from ladeca.sources.remote.guard import FetchError
from ladeca.sources.remote.works import Miss, Source, Work, count, first, many, objects, plain, roles_of
from ladeca.sources.rights import CREDIT, RIGHTS

CC0 = "http://creativecommons.org/publicdomain/zero/1.0/"
KEY = "accession number"
PAGE = 100

Record = Mapping[str, object]


class Museum(Source):
    one_service = True
    short: ClassVar[str]
    title: ClassVar[str]
    usual_base: ClassVar[str]
    columns: ClassVar[Mapping[str, str]]
    """The fields of its records that are kept as they are, by the column that each becomes."""

    def __init__(self, query: str) -> None:
        super().__init__(f"{self.short}:{query}")
        self.query = query.strip().strip('"“”')
        self.base = os.environ.get(f"LADECA_{self.short.upper()}_URL", self.usual_base).rstrip("/")

    def _search(self, fetcher: Fetcher, path: str, parameters: Mapping[str, object], results: str) -> Record:
        fetcher.guard.allow(self.base)
        page = fetcher.document(f"{self.base}/{path}?{urlencode(parameters, errors='replace')}").content
        if results not in page:
            raise FetchError("its answer has a form that LadeCA does not know")
        return page

    def _cut_short(self, most: int) -> None:
        self.notes.append(f"{self.title} gives only the first {most:,} results of a search. Narrow it for more.")

    def _offer(self, record: Record, number: str, free: bool, picture: str, more: Mapping[str, str]) -> Work | Miss:
        cells = {column: plain(record.get(name)) for column, name in self.columns.items()} | dict(more)
        label = " ".join(filter(None, [f"{self.title},", cells[KEY] or number, cells["title"]]))
        if not free:
            return Miss(label, "the museum does not declare it public domain")
        if not picture:
            return Miss(label, "the museum has no picture of it")
        cells |= {CREDIT: ", ".join(filter(None, [self.title, cells[CREDIT]])), RIGHTS: CC0}
        row = {column: cell for column in ("title", "artist", *cells) if (cell := cells[column])}
        return Work(f"{self.short}:{number or picture}", cells[KEY] or number, picture, [row], KEY, roles_of(row))


def _joined(values: list[object]) -> str:
    return " | ".join(filter(None, map(plain, values)))


class Cleveland(Museum):
    """A query may hold the museum's filters, as in `storm type=Painting created_before=1800`."""

    short, title = "cleveland", "The Cleveland Museum of Art"
    usual_base = "https://openaccess-api.clevelandart.org/api"
    columns: ClassVar = {
        "title": "title",
        "date": "creation_date",
        "earliest year": "creation_date_earliest",
        "latest year": "creation_date_latest",
        "technique": "technique",
        "dimensions": "measurements",
        "type": "type",
        "department": "department",
        KEY: "accession_number",
        "source": "url",
        CREDIT: "creditline",
    }
    _FILTER = re.compile(r"\b(type|department|created_after|created_before)=('[^']*'|\S+)")

    def works(self, fetcher: Fetcher) -> Iterator[Work | Miss]:
        search = {name: value.strip("'") for name, value in self._FILTER.findall(self.query)}
        if text := self._FILTER.sub("", self.query).strip():
            search["q"] = text
        skip, earlier = 0, None
        while not self.total or skip < self.total:
            asked = {"cc0": 1, "has_image": 1, "skip": skip, "limit": PAGE, **search}
            page = self._search(fetcher, "artworks/", asked, "data")
            self.total, records = count(first(page.get("info")).get("total")), many(page["data"])
            if not records or records == earlier:
                return
            yield from map(self._work, objects(records))
            skip, earlier = skip + len(records), records

    def _work(self, record: Record) -> Work | Miss:
        sizes = first(record.get("images"))
        picture = plain(first(sizes.get("web") or sizes.get("print")).get("url"))
        makers = objects(record.get("creators"))
        more = {
            "artist": _joined([f"{plain(one.get('qualifier'))} {plain(one.get('description'))}" for one in makers]),
            "culture": _joined(many(record.get("culture"))),
        }
        return self._offer(record, plain(record.get("id")), record.get("share_license_status") == "CC0", picture, more)


class Met(Museum):
    short, title = "met", "The Metropolitan Museum of Art"
    usual_base = "https://collectionapi.metmuseum.org/public/collection"
    # Far below its stated rate: after some thirty quick requests it answers 403 for half a minute or more.
    manners = Manners(interval=1, pause_when_refused=60)
    columns: ClassVar = {
        "title": "title",
        "artist prefix": "artistPrefix",
        "artist": "artistDisplayName",
        "date": "objectDate",
        "earliest year": "objectBeginDate",
        "latest year": "objectEndDate",
        "technique": "medium",
        "dimensions": "dimensions",
        "type": "classification",
        "department": "department",
        "culture": "culture",
        KEY: "accessionNumber",
        "source": "objectURL",
        CREDIT: "creditLine",
    }
    MOST_RESULTS = 10_000

    def __init__(self, query: str) -> None:
        super().__init__(query)
        if not self.query:
            raise LadecaError("The Met gives pictures only for a search. Name something to look for, such as “storm”.")

    def works(self, fetcher: Fetcher) -> Iterator[Work | Miss]:
        offset = 0
        while offset < self.MOST_RESULTS:
            size = min(PAGE, self.MOST_RESULTS - offset)
            asked = {"hasImages": "true", "offset": offset, "limit": size, "q": self.query}  # q must come last
            page = self._search(fetcher, "v1.1/search", asked, "total")
            self.total, numbers = count(page["total"]), many(page.get("objectIDs"))
            yield from (self._work(fetcher, plain(number)) for number in numbers)
            offset += len(numbers)
            if not numbers or offset >= self.total:
                return
        self._cut_short(self.MOST_RESULTS)

    def _work(self, fetcher: Fetcher, number: str) -> Work | Miss:
        url = f"{self.base}/v1/objects/{quote(number, safe='')}"
        try:
            record = fetcher.document(url, keep_with="isPublicDomain").content
        except ServerDownError:
            raise
        except FetchError as error:
            return Miss(url, str(error))
        tags = objects(record.get("tags"))
        more = {"tags": "|".join(plain(tag.get("term")) for tag in tags)}
        more["tags AAT URL"] = "|".join(plain(tag.get("AAT_URL")) for tag in tags)
        picture = plain(record.get("primaryImageSmall")) or plain(record.get("primaryImage"))
        return self._offer(record, number, record.get("isPublicDomain") is True, picture, more)


class Chicago(Museum):
    short, title = "chicago", "The Art Institute of Chicago"
    usual_base = "https://api.artic.edu/api/v1"
    columns: ClassVar = {
        "title": "title",
        "artist": "artist_title",
        "date": "date_display",
        "earliest year": "date_start",
        "latest year": "date_end",
        "technique": "medium_display",
        "dimensions": "dimensions",
        "type": "artwork_type_title",
        "department": "department_title",
        "place": "place_of_origin",
        KEY: "main_reference_number",
        CREDIT: "credit_line",
    }
    MOST_RESULTS = 1_000

    def __init__(self, query: str) -> None:
        super().__init__(query)
        self.manners = Manners(interval=1, pause_when_refused=0, headers={"AIC-User-Agent": user_agent()})

    def works(self, fetcher: Fetcher) -> Iterator[Work | Miss]:
        fields = ",".join(["id", "image_id", "is_public_domain", "subject_titles", *self.columns.values()])
        search = {"q": self.query} if self.query else {}
        for number in range(1, self.MOST_RESULTS // PAGE + 1):
            asked = {**search, "query[term][is_public_domain]": "true", "fields": fields, "page": number, "limit": PAGE}
            page = self._search(fetcher, "artworks/search", asked, "data")
            paging, service = first(page.get("pagination")), plain(first(page.get("config")).get("iiif_url"))
            self.total = count(paging.get("total"))
            yield from (self._work(record, service) for record in objects(page["data"]))
            if not page["data"] or number >= count(paging.get("total_pages")):
                return
        self._cut_short(self.MOST_RESULTS)

    def _work(self, record: Record, service: str) -> Work | Miss:
        number, image = plain(record.get("id")), quote(plain(record.get("image_id")), safe="")
        picture = image and f"{service.rstrip('/')}/{image}/full/843,/0/default.jpg"
        more = {"subjects": _joined(many(record.get("subject_titles")))}
        more["source"] = f"https://www.artic.edu/artworks/{quote(number, safe='')}"
        return self._offer(record, number, record.get("is_public_domain") is True, picture, more)


MUSEUMS: dict[str, type[Museum]] = {museum.short: museum for museum in (Cleveland, Met, Chicago)}
