import json
import shutil

import pytest

import ladeca
from ladeca import LadecaError
from ladeca.collection import downloading
from ladeca.sources.remote.iiif import walking
from ladeca.sources.remote.iiif.walking import Iiif
from ladeca.upkeep.checking import check
from ladeca_app.cli import main
from services import DROPPED, Answer, in_turn, jpeg, manifest, statement

RIGHTS = {"rights": "http://creativecommons.org/licenses/by/4.0/", "requiredStatement": statement("The museum")}


def member(service, seed):
    return {"@id": service.serve(f"/m{seed}", manifest(service.picture(seed))), "@type": "sc:Manifest"}


def test_a_download_is_described_as_the_same_file_would_be(service, new_collection, tmp_path):
    (tmp_path / "a.jpg").write_bytes(jpeg(1))
    local, fetched = new_collection("local"), new_collection("fetched")
    local.add(tmp_path / "a.jpg", network=False)

    report = fetched.add(service.serve("/m", manifest(service.picture(1), **RIGHTS)), network=False)

    (image,) = fetched.images
    assert (report.added, image.id, image.title) == (1, local.images[0].id, "Sketchbook")
    assert (image.rights, image.attribution, image.credit) == (RIGHTS["rights"], "The museum", "The museum · CC BY 4.0")
    word = ladeca.form(local, "discs", positives=["a.jpg"])
    assert word.scores(fetched) == word.scores(local)


def test_a_moved_collection_keeps_its_downloads(service, empty, tmp_path):
    url = service.serve("/m", manifest(service.picture(1), **RIGHTS))
    empty.add(url, network=False)
    empty.close()

    with ladeca.open(shutil.move(empty.path, tmp_path / "moved.ladeca")) as art:
        report = art.add(url, network=False)

        (image,) = art.images
        assert image.paths == tuple(art.originals(image)) == (art.image(image.path).path,)
        assert image.path.is_relative_to(art.path)
        assert (report.unchanged, image.attribution, service.counts["/1.jpg"]) == (1, "The museum", 1)
        assert not any("cannot be found" in note for note in check(art).notes)


def test_a_download_does_not_displace_its_twin_on_a_disk_that_is_off(service, empty, tmp_path):
    (tmp_path / "a.jpg").write_bytes(jpeg(1))
    empty.add(tmp_path / "a.jpg", network=False)
    (tmp_path / "a.jpg").unlink()

    empty.add(service.picture(1), network=False)

    assert [len(image.paths) for image in empty.images] == [2]


def test_a_stopped_import_goes_on_and_fetches_nothing_twice(service, empty):
    url = service.serve("/all", {"@type": "sc:Collection", "manifests": [member(service, seed) for seed in range(5)]})

    def stop(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        empty.add(url, network=False, progress=stop)
    assert len(empty) == 2
    report = empty.add(url, network=False)

    assert (report.added, report.unchanged) == (3, 2)
    assert [path for path, times in service.counts.items() if times > 1] == ["/all"]


def test_pictures_appear_while_others_are_still_being_fetched(service, empty, clock, monkeypatch):
    monkeypatch.setattr(downloading, "time", clock)
    url, sizes = service.serve("/m", manifest(*map(service.picture, range(16)))), set()

    empty.add(url, network=False, progress=lambda *_: sizes.add(len(empty)))

    assert len(empty) == 16
    assert sizes - {0, 16}


def test_pages_cycles_and_repeated_members_give_each_picture_once(service, empty):
    top, absent = {"@id": f"{service.url}/top", "@type": "sc:Collection"}, {"@id": f"{service.url}/absent"}
    inline = {"type": "Collection", "items": [member(service, 3), top, absent]}
    service.serve("/two", {"@type": "sc:Collection", "members": [member(service, 1), inline, absent], "next": "/one"})
    service.serve(
        "/one", {"@type": "sc:Collection", "manifests": [member(service, 1), member(service, 2)], "next": "two"}
    )

    report = empty.add(service.serve("/top", top | {"first": "/one", "attribution": "The library"}), network=False)

    assert [image.attribution for image in empty.images] == ["The library"] * 3
    assert [path for path, _ in report.skipped] == [absent["@id"]]
    assert set(service.counts.values()) == {1}


@pytest.mark.parametrize("link", ["next", "collections"])
def test_an_endless_collection_ends(service, empty, monkeypatch, link):
    monkeypatch.setattr(walking, "MOST_BARREN", 30)
    url = service.serve("/c", lambda query: {"@type": "sc:Collection", link: f"/c?n={int(query.get('n', 0)) + 1}"})

    report = empty.add(url, network=False)

    assert len(service.requests) <= 31
    assert "Gave up" in report.notes[0] if link == "next" else "deep" in report.skipped[0].reason


def test_bad_pictures_are_skipped_with_their_reasons_and_tried_again_next_time(service, empty):
    bad = {"/page": b"<html>", "/torn": jpeg(2)[:20], "/dropped": DROPPED, "/gone": Answer(410)}
    url = service.serve("/m", manifest(*(service.serve(*pair) for pair in bad.items()), service.picture(1)))

    report = empty.add(url, network=False)

    reasons = {path.removeprefix(service.url): reason for path, reason in report.skipped}
    assert (report.added, reasons.keys()) == (1, bad.keys())
    assert "a web page" in reasons["/page"]
    service.serve("/torn", jpeg(2))
    assert empty.add(url, network=False).added == 1


def test_the_services_own_size_goes_before_the_manifests(service, empty):
    node = {"id": f"{service.url}/s", "type": "ImageService3", "profile": "level1"}
    service.serve("/s/info.json", node | {"width": 3000, "height": 1500, "maxWidth": 1000})
    service.serve("/s/full/1000,/0/default.jpg", jpeg(1))
    body = {"id": "unused", "type": "Image", "width": 300, "height": 150, "service": [node]}

    assert empty.add(service.serve("/m", manifest(body)), network=False).added == 1
    assert service.requests == ["/m", "/s/info.json", "/s/full/1000,/0/default.jpg"]


def test_a_service_that_gives_nothing_leaves_the_images_own_address(service, empty):
    node = {"@id": f"{service.url}/s", "@type": "ImageService2", "width": 3000, "height": 1500}
    body = {"id": service.picture(1), "type": "Image", "service": node}

    assert empty.add(service.serve("/m", manifest(body)), network=False).added == 1
    assert set(service.counts.values()) == {1}


def test_without_a_limit_there_is_still_one(service, empty, monkeypatch):
    monkeypatch.setattr(Iiif, "usual_limit", 2)
    url = service.serve("/m", manifest(*map(service.picture, range(3))))

    assert "limit of 2" in empty.add(url, network=False).notes[0]
    assert (len(empty), service.counts["/2.jpg"]) == (2, 0)
    assert empty.add(url, limit=3, network=False).notes == []


def test_a_long_run_of_refused_pictures_ends_the_import_until_the_limit_is_raised(service, empty, monkeypatch):
    monkeypatch.setattr(downloading, "PATIENCE", 3)
    refused = [service.serve(f"/refused-{number}.jpg", Answer(403)) for number in range(5)]
    url = service.serve("/m", manifest(*refused, service.picture(1)))

    report = empty.add(url, limit=2, network=False)

    assert (report.added, len(report.skipped)) == (0, 3)
    assert "3 pictures in a row" in report.notes[0]
    assert empty.add(url, limit=6, network=False).added == 1


def test_an_apology_in_json_is_not_kept_in_place_of_a_manifest(service, empty):
    busy = service.serve("/m", in_turn({"error": "busy"}, manifest(service.picture(1))))
    url = service.serve("/c", {"type": "Collection", "items": [{"id": busy, "type": "Manifest"}]})

    assert [empty.add(url, network=False).added for _ in range(3)] == [0, 1, 0]
    assert service.counts["/m"] == 2


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(b"<html>", "a web page.*IIIF logo"), (jpeg(1), "a picture.*save it"), ({"a": 1}, "neither a IIIF manifest")],
    ids=["page", "picture", "other data"],
)
def test_an_address_that_is_no_manifest_is_an_error_unless_there_are_others(service, empty, answer, cause):
    url = service.serve("/m", answer)

    with pytest.raises(LadecaError, match=f"Cannot fetch {url}: it is {cause}"):
        empty.add(url, network=False)
    report = empty.add(url, service.picture(1), network=False)
    assert (report.added, len(report.skipped)) == (1, 1)


def test_the_command_line_fetches_and_lists_the_rights(service, tmp_path, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["--collection", str(tmp_path / "a.ladeca"), *arguments])
        assert not ended.value.code
        return capsys.readouterr().out

    url = service.serve("/m", manifest("absent", *map(service.picture, range(3)), **RIGHTS))

    report = json.loads(run("add", url, "--limit", "2", "--no-network", "--json"))

    assert (report["added"], report["skipped"][0]["path"]) == (2, f"{service.url}/absent")
    listed = json.loads(run("images", "--json"))
    assert [(image["rights"], image["attribution"]) for image in listed] == [(RIGHTS["rights"], "The museum")] * 2
    assert "The museum · CC BY 4.0" in run("images")
