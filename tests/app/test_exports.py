import csv
import io
import json
import shutil
import zipfile
from dataclasses import replace

import pytest
from python_calamine import CalamineWorkbook

import ladeca
from drawn_collections import drawn
from ladeca import LadecaError
from ladeca.semantics.topology import topology
from ladeca.tables import write_table
from ladeca_app.cli import main
from ladeca_app.exports import Selection, export, plate
from services import clock, service  # noqa: F401

BY = "https://creativecommons.org/licenses/by/4.0/"
AWKWARD = '=Küste <script>alert("x")</script> & <unknown>'


@pytest.fixture
def words(art):
    words = ladeca.Vocabulary(art)
    words["red"] = ladeca.form(
        art, "red", positives=["red-discs-0.png", "red-stripes-0.png"], negatives=["blue-discs-0.png"]
    )
    words["discs"] = ladeca.form(art, "discs", positives=["red-discs-0.png", "blue-discs-0.png"])
    return words


@pytest.fixture
def lent(new_collection, tmp_path):
    """Three pictures with awkward records: one has two rows, and their rights differ."""
    (folder := tmp_path / "lent").mkdir()
    for seed, name in enumerate(["a.jpg", "b.png", "c.jpg"]):
        drawn("green", "discs", seed).save(folder / name)
    rows = [
        ["a.jpg", AWKWARD, "A painter", "c. 1650", "7", BY, "A museum\nPhoto: its studio"],
        ["b.png", "Recto", "Her pupil", "1700", "8", "All rights reserved", "A lender"],
        ["b.png", "Verso", "A copyist", "1700", "9", "", ""],
        ["c.jpg", "", "", "", "10", "", ""],
    ]
    columns = ["file", "title", "hand", "date", "id", "licence", "credit line"]
    write_table(folder / "catalogue.xlsx", columns, rows)
    art = new_collection("lent")
    art.add(folder, catalogue=folder / "catalogue.xlsx", roles={"artist": "hand"}, network=False)
    return Selection(art, art.images, "Loans <b>")


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_table_gives_scores_standings_and_records(words, art, tmp_path):
    export(Selection.of_expression(words, "red"), tmp_path / "red.csv")

    rows, scores = rows_of(tmp_path / "red.csv"), words["red"].scores(art)
    assert [row["id"] for row in rows] == words.evaluate("red").ids
    assert [float(row["score"]) for row in rows] == pytest.approx(sorted(scores[scores > 0], reverse=True), rel=1e-3)
    assert {row["file"] for row in rows if row["standing"] == "confirmed"} == {"red-discs-0.png", "red-stripes-0.png"}
    assert {row["standing"] for row in rows} == {"confirmed", "predicted"}
    assert all(art.image(row["id"]).metadata.items() <= row.items() for row in rows)


def test_a_cell_is_exported_by_its_expression(words, tmp_path):
    cell = topology(words).cells[0]

    export(Selection.of_expression(words, cell.expression), tmp_path / "cell.csv")

    assert {row["id"] for row in rows_of(tmp_path / "cell.csv")} == set(cell.images.ids)


def test_a_workbook_keeps_the_catalogues_text_and_its_own_id(lent, tmp_path):
    export(lent, tmp_path / "loans.XLSX")

    book = CalamineWorkbook.from_path(tmp_path / "loans.XLSX")
    columns, *rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    first, second, _ = (dict(zip(columns, row, strict=True)) for row in rows)
    assert (first["title"], first["id"], first["id (catalogue)"]) == (AWKWARD, lent.images[0].id, "7")
    assert (first["licence"], second["title"], second["credit line"]) == (BY, "Recto | Verso", "A lender")


def test_a_folder_holds_the_originals_and_can_be_added_with_its_rights(lent, new_collection, tmp_path):
    export(lent, tmp_path / "out")
    export(lent, tmp_path / "out.zip")

    again = new_collection("again")
    again.add(tmp_path / "out", catalogue=tmp_path / "out" / "catalogue.csv", network=False)
    assert [(image.id, image.credit) for image in again.images] == [(image.id, image.credit) for image in lent.images]
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.namelist() == ["1-a.jpg", "2-b.png", "3-c.jpg", "catalogue.csv"]
        assert tmp_path.name.encode() not in archive.read("catalogue.csv")


def facts(images):
    return [(i.id, i.title, i.artist, i.date, i.years, i.rights, i.attribution, len(i.rows)) for i in images]


@pytest.mark.parametrize("way", ["published", "served without an address", "as a file"])
def test_a_manifest_is_added_again_with_nothing_lost(lent, new_collection, tmp_path, service, way):  # noqa: F811
    (out := tmp_path / "out").mkdir()
    export(lent, out / "Leihgaben für 2.json", base_url=service.url if way == "published" else None)
    service.serve_folder(out)
    url = service.serve("/m.json", (out / "Leihgaben für 2.json").read_bytes())

    again = new_collection("again")
    report = again.add(out / "Leihgaben für 2.json" if way == "as a file" else url, network=False)
    shutil.rmtree(out)

    assert (facts(again.images), report.skipped) == (facts(lent.images), [])
    for before, after in zip(lent.images, again.images, strict=True):
        assert list(again.originals(after))
        for old, new in zip(before.rows, after.rows, strict=True):
            assert {name: cell for name, cell in old.items() if cell}.items() <= new.items()


def test_a_manifest_states_for_all_only_what_holds_for_all(lent, tmp_path):
    export(lent, tmp_path / "all.json", base_url="https://example.org/iiif")
    export(lent.first(1), tmp_path / "one.json", base_url="https://example.org/iiif")

    text = (tmp_path / "all.json").read_text("utf-8")
    whole, one = json.loads(text), json.loads((tmp_path / "one.json").read_bytes())
    assert whole["id"] == "https://example.org/iiif/all.json"
    assert [canvas.get("rights") for canvas in (whole, *whole["items"])] == [None, BY.replace("ps:", "p:"), None, None]
    assert "requiredStatement" not in whole
    assert one["requiredStatement"]["value"] == {"none": ["A museum", "Photo: its studio"]}
    assert tmp_path.name not in text


def test_exporting_a_manifest_again_leaves_no_picture_that_was_dropped(lent, tmp_path):
    export(lent, tmp_path / "m.json")
    export(lent.first(1), tmp_path / "m.json")

    assert [file.stem for file in (tmp_path / "m-pictures").iterdir()] == lent.images[:1].ids


@pytest.mark.parametrize("names", [("海", "山"), ("a b", "a-b")])
def test_manifests_side_by_side_keep_their_own_pictures(lent, new_collection, tmp_path, clock, names):  # noqa: F811
    export(lent, tmp_path / f"{names[0]}.json")
    export(lent.first(1), tmp_path / f"{names[1]}.json")

    again = new_collection()
    again.add(tmp_path / f"{names[0]}.json", network=False)
    assert again.images.ids == lent.images.ids


def test_a_saved_manifest_reads_no_file_outside_its_own_pictures(lent, new_collection, tmp_path, clock):  # noqa: F811
    export(lent.first(1), tmp_path / "m.json")
    name = f"m-pictures/{lent.images[0].id}.jpg"
    (tmp_path / "m.json").write_text(
        (tmp_path / "m.json").read_text("utf-8").replace(name, "m-pictures/../lent/c.jpg"), "utf-8"
    )

    report = new_collection("again").add(tmp_path / "m.json", network=False)

    assert (report.added, len(report.skipped)) == (0, 1)


def test_a_page_of_a_tiff_goes_alone_and_a_lost_original_is_mentioned(new_collection, tmp_path):
    pages = [drawn("red", "discs", seed) for seed in range(3)]
    pages[0].save(tmp_path / "book.tif", save_all=True, append_images=pages[1:2])
    pages[2].save(tmp_path / "lost.png")
    art = new_collection()
    art.add(tmp_path / "book.tif", tmp_path / "lost.png", network=False)
    (tmp_path / "lost.png").unlink()

    converted, lost = export(Selection(art, art.images[1:], "two"), tmp_path / "out")

    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == ["1-book.jpg", "2-lost.jpg", "catalogue.csv"]
    assert "several pages" in converted
    assert "out of reach" in lost
    assert lost in export(Selection(art, art.images, "all"), tmp_path / "plate.html")


@pytest.mark.parametrize("folder", ["St. Ives", "1966.73"])
def test_downloads_are_copied_under_their_titles_with_a_true_extension(service, new_collection, tmp_path, folder):  # noqa: F811
    rows = []
    for kind in ("BMP", "AVIF", "JPEG2000"):
        drawn("red", "discs", len(rows)).save(file := io.BytesIO(), kind)
        rows.append([service.serve(f"/{kind}.jpg", file.getvalue()), "../Ku\u0308ste: 北斎?"])
    write_table(tmp_path / "list.csv", ["image", "title"], rows)
    art = new_collection()
    art.add(tmp_path / "list.csv", network=False)

    export(Selection(art, art.images, "all"), tmp_path / folder)

    names = ["1-Küste-北斎.bmp", "2-Küste-北斎.avif", "3-Küste-北斎.jp2", "catalogue.csv"]
    assert sorted(file.name for file in (tmp_path / folder).iterdir()) == names


def test_a_catalogue_of_addresses_is_never_overwritten(service, new_collection, tmp_path):  # noqa: F811
    write_table(tmp_path / "list.csv", ["image"], [[service.picture(1)]])
    art = new_collection()
    art.add(tmp_path / "list.csv", network=False)

    with pytest.raises(LadecaError, match="is a catalogue of this collection"):
        export(Selection(art, art.images, "all"), tmp_path / "list.csv")
    assert list(rows_of(tmp_path / "list.csv")[0]) == ["image"]


def test_a_plate_stands_alone_and_its_captions_stay_text(lent, tmp_path):
    export(lent, tmp_path / "plate.html")

    page = (tmp_path / "plate.html").read_text("utf-8")
    assert page.count("src=") == page.count('src="data:image/jpeg') == 3
    assert "A painter, <i>=Küste &lt;script&gt;" in page
    assert "A museum; Photo: its studio · CC BY 4.0" in page
    assert "<h1>Loans &lt;b&gt;</h1>" in page


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("lent/catalogue.xlsx", {}, "never changes it"),
        ("lent", {}, "exists already"),
        ("lent.ladeca/out.csv", {}, "collection's own folder"),
        ("nowhere/out.csv", {}, "no folder"),
        ("out.pdf", {}, "saves as PDF"),
        ("out.html", {}, "at most 2 pictures"),
        ("out.json", {"base_url": "example.org"}, "no web address"),
    ],
)
def test_a_refused_export_changes_nothing(lent, tmp_path, monkeypatch, name, options, cause):
    monkeypatch.setattr(plate, "MOST_PICTURES", 2)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*") if "sqlite" not in path.name}

    with pytest.raises(LadecaError, match=cause):
        export(lent, tmp_path / name, **options)

    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*") if "sqlite" not in path.name} == before


def test_nothing_is_not_exported(lent, tmp_path):
    with pytest.raises(LadecaError, match="nothing to export"):
        export(replace(lent, images=lent.images[:0]), tmp_path / "out.json")


def test_the_command_exports_a_selection_with_a_words_verdicts(words, art, tmp_path, capsys):
    chosen = ["--picture", "blue-discs-0.png", "--picture", "red-discs-0.png"]

    with pytest.raises(SystemExit):
        main(["export", "red", str(tmp_path / "two.csv"), *chosen, "--json", "--collection", str(art.path)])

    assert json.loads(capsys.readouterr().out)["exported"] == 2
    assert [row["standing"] for row in rows_of(tmp_path / "two.csv")] == ["not a member", "confirmed"]
