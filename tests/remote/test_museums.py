import pytest

from ladeca import LadecaError
from ladeca.sources.remote import museums
from ladeca.sources.remote.fetching import FAILURES_IN_A_ROW
from services import Answer, cleveland_record, in_turn, jpeg


@pytest.fixture(autouse=True)
def _at_home(service, monkeypatch):
    monkeypatch.setattr(museums, "PAGE", 2)
    for museum in museums.MUSEUMS:
        monkeypatch.setenv(f"LADECA_{museum.upper()}_URL", service.url)


def serve_cleveland(service, records):
    def page(query):
        return {"info": {"total": len(records)}, "data": records[int(query["skip"]) :][: int(query["limit"])]}

    service.serve("/artworks/", page)


def test_cleveland_is_paged_and_each_record_checked(service, empty):
    ancient = {"creation_date": "400-375 BC", "creation_date_earliest": 400, "creation_date_latest": 375}
    makers = [{"description": "A painter (Greek)", "qualifier": "circle of"}]
    records = [
        cleveland_record(service, 1, creators=makers, **ancient),
        cleveland_record(service, 2, share_license_status="Copyrighted"),
        cleveland_record(service, 3, images=None),
        cleveland_record(service, 4, creators=[]),
        cleveland_record(service, 5),
    ]
    serve_cleveland(service, records)

    report = empty.add("cleveland:storm & sea type=Painting", network=False)

    assert [image.title for image in empty.images] == ["Storm 1", "Storm 4", "Storm 5"]
    first = empty.images[0]
    assert (first.artist, first.years) == ("circle of A painter (Greek)", (-400, -375))
    assert first.credit == "The Cleveland Museum of Art, Gift of a friend · CC0"
    assert [reason for _, reason in report.skipped] == [
        "the museum does not declare it public domain",
        "the museum has no picture of it",
    ]
    assert service.requests[0] == "/artworks/?cc0=1&has_image=1&skip=0&limit=2&type=Painting&q=storm+%26+sea"


def test_a_limit_can_be_raised_and_another_search_reuses_what_is_here(service, empty):
    serve_cleveland(service, [cleveland_record(service, number) for number in range(1, 6)])

    assert empty.add("cleveland:storm", limit=2, network=False).added == 2
    assert service.counts["/artworks/"] == 1
    report = empty.add("cleveland:sea", limit=3, network=False)

    assert (report.added, report.unchanged) == (1, 2)
    assert [service.counts[f"/{number}.jpg"] for number in range(1, 6)] == [1, 1, 1, 0, 0]


def test_a_page_that_fails_keeps_what_came_before_it(service, empty):
    page = {"info": {"total": 9}, "data": [cleveland_record(service, 1)]}
    service.serve("/artworks/", in_turn(page, b"<html>Maintenance</html>"))

    report = empty.add("cleveland:storm", network=False)

    assert report.added == 1
    assert "Could not finish cleveland:storm: it is a web page" in report.notes[0]


def test_without_a_network_it_says_so(empty, monkeypatch):
    monkeypatch.setenv("LADECA_CLEVELAND_URL", "http://unknown.test")

    with pytest.raises(LadecaError, match="that you are online"):
        empty.add("cleveland:storm", network=False)


def test_the_met_is_asked_slowly_and_for_each_record_once(service, empty, clock):
    numbers = [1, 2, 3, 4]
    service.serve("/v1.1/search", lambda q: {"total": 9, "objectIDs": numbers[int(q["offset"]) :][:2] or None})
    free = {"isPublicDomain": True, "tags": None, "objectBeginDate": 0, "objectEndDate": 0}
    tagged = {"title": "Wave", "tags": [{"term": "Seas", "AAT_URL": None}, {"term": "Boats", "AAT_URL": "aat/1"}]}
    service.serve("/v1/objects/1", in_turn(Answer(403), free | tagged | {"primaryImageSmall": service.picture(1)}))
    service.serve("/v1/objects/3", {"isPublicDomain": False, "primaryImageSmall": service.picture(3)})
    service.serve("/v1/objects/4", free | {"primaryImageSmall": "", "primaryImage": service.picture(4)})

    report = empty.add("met:great wave", network=False)

    assert (report.added, len(report.skipped)) == (2, 2)
    assert clock.now == 60 + len(service.requests) - 2
    assert service.requests[0].endswith("&q=great+wave")
    wave = empty.images[0]
    assert (wave.title, wave.years, wave.metadata["tags"], wave.metadata["tags AAT URL"]) == (
        *("Wave", None),
        *("Seas|Boats", "|aat/1"),
    )
    service.requests.clear()
    empty.add("met:great wave", network=False)
    assert service.counts.keys() == {"/v1.1/search", "/v1/objects/2"}


def serve_chicago(service, picture):
    def page(query):
        numbers = range(1, 101)[(int(query["page"]) - 1) * int(query["limit"]) :][: int(query["limit"])]
        data = [{"id": n, "image_id": None if n == 2 else f"i{n}", "is_public_domain": True} for n in numbers]
        for number in numbers:
            service.serve(f"/iiif/i{number}/full/843,/0/default.jpg", picture(number))
        return {
            "pagination": {"total": 100, "total_pages": 50},
            "data": data,
            "config": {"iiif_url": f"{service.url}/iiif"},
        }

    service.serve("/artworks/search", page)


def test_chicago_is_not_asked_beyond_its_last_result(service, empty, monkeypatch):
    monkeypatch.setattr(museums.Chicago, "MOST_RESULTS", 4)
    serve_chicago(service, jpeg)

    report = empty.add("chicago:storm", network=False)

    assert (report.added, len(report.skipped), service.counts["/artworks/search"]) == (3, 1, 2)
    assert "only the first 4" in report.notes[0]
    assert service.headers[0]["AIC-User-Agent"].startswith("LadeCA")


def test_a_browser_challenge_is_reported_and_ends_the_import(service, empty, monkeypatch):
    monkeypatch.setattr(museums, "PAGE", 100)
    serve_chicago(service, lambda _: Answer(403))

    report = empty.add("chicago:storm", network=False)

    assert sum(path.startswith("/iiif") for path in service.requests) == FAILURES_IN_A_ROW
    assert "admits only browsers" in report.notes[0]


def test_the_met_is_not_asked_without_a_search(service, empty, monkeypatch):
    monkeypatch.setenv("LADECA_MET_URL", service.url)

    with pytest.raises(LadecaError, match="Name something to look for"):
        empty.add("met:", network=False)
    assert service.requests == []
