import pytest

from ladeca import LadecaError
from ladeca.tables import write_table
from services import Service, jpeg, redirect


@pytest.fixture
def table(service, tmp_path):
    columns = ["No.", "Maler", "page", "thumbnail", "image", "Licence", "Credit line"]
    pictures = [
        service.picture(1),
        f"{service.picture(2)} | {service.picture(3)}",
        "",
        "file:///4.jpg",
        service.picture(1),
    ]
    rows = [
        [f"A{n}", "A painter", f"{service.url}/work/{n}", f"{service.url}/small/{n}.jpg", cell, "CC0", "A bequest"]
        for n, cell in enumerate(pictures)
    ]
    write_table(tmp_path / "list.csv", columns, rows)
    return tmp_path / "list.csv"


@pytest.mark.parametrize("as_source", [True, False])
def test_a_catalogue_of_addresses_is_fetched_with_its_rows(service, empty, table, as_source):
    report = empty.add(table, network=False) if as_source else empty.add(catalogue=table, network=False)

    assert [[row["No."] for row in image.rows] for image in empty.images] == [["A0", "A4"], ["A1"], ["A1"]]
    assert (empty.images[0].artist, empty.images[0].credit) == ("A painter", "A bequest · CC0")
    assert (report.key, report.rows_without_picture, len(report.skipped)) == ("image", 1, 1)
    assert service.requests == ["/1.jpg", "/2.jpg", "/3.jpg"]


def test_a_changed_catalogue_changes_the_records_and_fetches_nothing(service, empty, table):
    empty.add(catalogue=table, network=False)
    table.write_bytes(table.read_bytes().replace(b"A painter", b"Her pupil"))

    empty.add(catalogue=table, network=False)

    assert empty.field_values("Maler") == [("Her pupil", 3)]
    assert len(service.requests) == 3


def test_a_catalogue_of_pictures_that_are_here_starts_no_download(service, empty, table):
    (picture := table.with_name("A1.jpg")).write_bytes(jpeg(7))

    empty.add(picture, table, network=False)
    empty.add(catalogue=table, network=False)

    assert ([image.metadata["No."] for image in empty.images], service.requests) == (["A1"], [])


def test_a_listed_server_cannot_send_ladeca_to_another_private_one(service, empty, tmp_path):
    with Service() as other:
        write_table(tmp_path / "list.csv", ["image"], [[service.serve("/a.jpg", redirect(other.picture(1)))]])

        report = empty.add(tmp_path / "list.csv", network=False)

        assert other.requests == []
    assert "private address" in report.skipped[0].reason


def test_a_table_without_addresses_says_what_to_do(empty, scans):
    with pytest.raises(LadecaError, match="name their folder"):
        empty.add(scans / "catalogue.csv", network=False)
