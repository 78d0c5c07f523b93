import pytest

from ladeca.errors import CatalogueError
from ladeca.sources.artists import attribution
from ladeca.sources.catalogue import Catalogue
from ladeca.sources.records import Record, guess_roles, read_kinship
from ladeca.sources.sizes import parse_size


def roles(*rows):
    return guess_roles(Catalogue(list(rows[0]), list(rows)))


def record(*rows):
    return Record(rows, roles(*rows), "file")


@pytest.mark.parametrize("artist", ["Artist", "creator", "_artists", "Künstler", "Kuenstler", "dc:creator"])
@pytest.mark.parametrize("date", ["year", "Object Date", "Datierung"])
def test_roles_are_recognised(artist, date):
    row = {"Artist Begin Date": "1600", "Metadata Date": "2020", artist: "A", date: "1650", "room": "4"}
    assert roles(row) == {"artist": artist, "date": date}


def test_the_more_exact_of_two_dates_is_taken():
    assert roles({"year": "1820", "_year": "1821"}, {"year": "1820", "_year": "1836"}) == {"date": "_year"}


def test_an_empty_first_date_spoils_nothing():
    found = record({"date": "", "artist": "A"}, {"date": "c. 1650", "artist": "B"})
    assert (found.date, found.years, found.artists, found.artist) == ("c. 1650", (1645, 1655), ["A", "B"], "A; B")


@pytest.mark.parametrize(
    ("date", "begin", "end", "years"),
    [
        ("ca. 1883", "1880", "1883", (1880, 1883)),
        ("", "-50", "20", (-50, 20)),
        ("n.d.", "0", "0", None),
        ("400-375 BC", "400", "375", (-400, -375)),
        ("400 BC", "400", "400", (-400, -400)),
    ],
)
def test_a_museums_own_years_come_first(date, begin, end, years):
    assert record({"date": date, "Begin Date": begin, "End Date": end}).years == years


@pytest.mark.parametrize(
    ("column", "cell", "values"),
    [
        *(("tags", f"sea{mark}storm", ["sea", "storm"]) for mark in ("|", "; ", ",", ", ")),
        ("tags", "ships, sailing; sea", ["ships, sailing", "sea"]),
        ("tags", "61B2(WEYDEN, Rogier), 25H13", ["61B2(WEYDEN, Rogier)", "25H13"]),
        ("genre", "Landscape, Genre Scene", ["Landscape", "Genre Scene"]),
        ("colours", "red, blue", ["red", "blue"]),
        ("artist", "Rubens; Brueghel, Jan", ["Rubens", "Brueghel, Jan"]),
        ("artist", "Gogh, Vincent van", None),
        ("title", "Rain, steam; speed | study", None),
        ("file", "a,b.jpg", None),
        ("owner", "Smith, John", None),
        ("price", "1,200", None),
        ("note", "Cleaned, then relined.", None),
        ("note", "bought at an auction in Paris, later sold", None),
    ],
)
def test_values(column, cell, values):
    assert record({column: cell}).values(column) == (values or [cell])


def test_a_record_may_be_empty():
    empty = Record((), {"artist": "artist"})
    assert (empty.title, empty.artist, empty.date, empty.years, empty.values("artist")) == ("", "", "", None, [])


def test_a_qualifier_in_its_own_column_stays_with_its_artist():
    assert record({"artist": "Bolswert|Rubens", "Artist Prefix": " |After"}).artists == ["Bolswert", "After Rubens"]


@pytest.mark.parametrize(
    ("name", "relation"),
    [
        ("Dürer, Albrecht", ""),
        ("ALBRECHT DURER (German, 1471–1528)", ""),
        ("Dürer, Albrecht, 1471-1528", ""),
        ("Engraved by Albrecht Dürer", ""),
        ("Workshop of Albrecht Dürer", "workshop"),
        ("Dürer, Albrecht (Werkstatt)", "workshop"),
        ("Anonymous, after Albrecht Dürer", "after"),
        ("Formerly attributed to Albrecht Dürer", "formerly"),
    ],
)
def test_one_master_in_many_spellings(name, relation):
    assert attribution(name)[:2] == ("albrecht durer", relation)


@pytest.mark.parametrize("name", ["", "?", "Anonymous", "Unknown artist", "unbekannt", "Dutch School, 17th century"])
def test_some_names_name_nobody(name):
    assert attribution(name) is None


@pytest.mark.parametrize(
    "names", [("Jan Brueghel (I)", "Jan Brueghel (II)"), ("Master of 1499", "Master of 1518"), ("北斎", "広重")]
)
def test_namesakes_stay_apart(names):
    assert attribution(names[0]).master != attribution(names[1]).master


@pytest.mark.parametrize("header", ["", "artist;kin;degree\n"])
def test_kinship_holds_both_ways(tmp_path, header):
    (tmp_path / "kin.csv").write_text(header + "Monet, Claude;Sisley;0,8\nSisley;Pissarro;50%\n")
    assert read_kinship(tmp_path / "kin.csv") == {
        "claude monet": {"sisley": 0.8},
        "sisley": {"claude monet": 0.8, "pissarro": 0.5},
        "pissarro": {"sisley": 0.5},
    }


def test_a_degree_out_of_range_is_refused(tmp_path):
    (tmp_path / "kin.csv").write_text("a,b,degree\nMonet,Sisley,8\n")
    with pytest.raises(CatalogueError, match=r"'Monet', 'Sisley', '8'.*from 0"):
        read_kinship(tmp_path / "kin.csv")


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("support: 394 x 419 mm", (41.9, 39.4)),
        ("20,5×30 cm", (30, 20.5)),
        ("20x30x4cm", (30, 20)),
        ("10 1/2 x 20 in. (26.7 x 50.8 cm)", (50.8, 26.67)),
        ('10½" x 20"', (50.8, 26.67)),
        ("height 45.5 cm × width 41 cm", (45.5, 41)),
        ("H. 20 cm, B. 30 cm", (30, 20)),
        ("20 x 30", None),
        ("0 x 0 cm", None),
        ("large", None),
    ],
)
def test_sizes(text, size):
    assert parse_size(text) == (size and pytest.approx(size))


def test_a_heading_may_give_the_unit():
    assert parse_size("200 x 300", "Size (mm)") == pytest.approx((30, 20))
