"""What a manifest means. Nothing is fetched here."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladeca.sources.records import Record
from ladeca.sources.remote.iiif.image_api import SIDE, Service
from ladeca.sources.remote.iiif.manifests import works_of
from ladeca.sources.remote.iiif.values import as_value, texts, without_html
from ladeca.sources.remote.works import Work, plain
from ladeca.sources.rights import credits_in, in_brief, licence_uri, rights_in
from services import canvas, manifest, statement

HOME = "https://museum.test/m.json"
BY = "http://creativecommons.org/licenses/by/4.0/"


def read(document):
    return works_of(document, HOME, [])


def version_2(*resources, **more):
    canvases = [{"@type": "sc:Canvas", "images": [{"motivation": "sc:painting", "resource": r}]} for r in resources]
    return {"@type": "sc:Manifest", "sequences": [{"canvases": canvases}], **more}


def image_2(name):
    return {"@id": f"https://museum.test/{name}", "@type": "dctypes:Image"}


def test_only_painted_images_count_and_a_choice_counts_once():
    comment = canvas("https://museum.test/note")
    comment["items"][0]["items"][0]["motivation"] = "commenting"
    choice = {"type": "Choice", "items": [{"id": name, "type": "Image"} for name in ("daylight", "x-ray")]}
    film, blank = {"id": "film", "type": "Video"}, {"type": "Canvas", "thumbnail": [{"id": "small", "type": "Image"}]}
    nil = {"@type": "oa:Choice", "default": "rdf:nil", "item": ["rdf:nil", image_2("infrared"), image_2("other")]}

    works = read(manifest(comment, choice, film, blank)) + read(version_2(nil))

    assert [work.address for work in works] == ["https://museum.test/daylight", "https://museum.test/infrared"]


def test_a_region_is_cut_by_the_service():
    source = {"type": "Image", "service": {"@id": "https://museum.test/s", "@type": "ImageService2"}}
    body = {"type": "SpecificResource", "source": source, "selector": {"region": "10,20,30,40"}}

    assert read(manifest(body))[0].address == "https://museum.test/s/10,20,30,40/full/0/default.jpg"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"en": ["Sea"], "de-AT": ["Meer", "See"]}, ["Meer", "See"]),
        ({"fr": ["Mer"], "none": ["Mare"]}, ["Mare"]),
        ({"fr": ["Mer"]}, ["Mer"]),
        ([{"@value": "Sea", "@language": "en"}, {"@value": "Meer", "@language": "de"}], ["Meer"]),
        (["<p>A <b>calm</b> sea &amp; sky<br/>1650<script>x()</script></p>", 7], ["A calm sea & sky\n1650", "7"]),
        ("<unknown> a < b", ["<unknown> a < b"]),
    ],
)
def test_text_is_plain_and_in_the_users_language(monkeypatch, value, expected):
    monkeypatch.setenv("LADECA_LANGUAGE", "de")

    assert texts(value) == expected


def test_a_canvas_overrides_the_rights_and_adds_to_the_credit():
    lent = canvas("b", rights="http://rightsstatements.org/vocab/InC/1.0/", requiredStatement=statement("A lender"))
    works = read(manifest("a", lent, rights=BY, requiredStatement=statement("<span>The museum</span>")))
    works += read(version_2(image_2("c"), license=f'<a href="{BY}">Free</a>', attribution="The library"))

    assert [([*map(in_brief, rights_in(work.rows))], credits_in(work.rows)) for work in works] == [
        (["CC BY 4.0"], ["The museum"]),
        (["In copyright"], ["A lender", "The museum"]),
        (["CC BY 4.0"], ["The library"]),
    ]


@pytest.mark.parametrize(
    ("written", "official"),
    [
        ("https://creativecommons.org/licenses/by/4.0", BY),
        ("https://creativecommons.org/licenses/by/4.0/deed.de", BY),
        ("https://creativecommons.org/licenses/by-sa/3.0/de/", "http://creativecommons.org/licenses/by-sa/3.0/de/"),
        ("https://rightsstatements.org/page/InC/1.0/?language=en", "http://rightsstatements.org/vocab/InC/1.0/"),
        ("https://museum.test/terms", None),
    ],
)
def test_licences_have_one_official_address(written, official):
    assert licence_uri(written) == official


def test_an_attribution_is_a_credit_only_beside_rights():
    assert credits_in([{"Attribution": "Circle of Rembrandt"}]) == []
    assert credits_in([{"Attribution": "The museum", "Licence": "CC0"}]) == ["The museum"]


def test_titles_tell_pages_from_separate_works():
    page, maker = canvas("a", label="fol. 3r"), [{"label": "Artist / Maker", "value": "A draughtsman"}]
    titled = canvas("b", metadata=[{"label": "Titel", "value": "Sturm"}])
    documents = (
        manifest(page, titled, "c", metadata=maker),
        manifest(page),
        manifest(page, page, behavior=["individuals"], navDate="1864-01-01T00:00:00Z"),
    )

    records = [Record(tuple(work.rows), work.roles) for document in documents for work in read(document)]

    titles = ["Sketchbook, fol. 3r", "Sturm", "Sketchbook, picture 3", "Sketchbook", "fol. 3r", "fol. 3r"]
    assert [record.title for record in records] == titles
    assert [record.artist for record in records[:3]] == ["A draughtsman"] * 3
    assert records[-1].years == (1864, 1864)


LEVEL_0 = "http://iiif.io/api/image/2/level0.json"
LARGE = {"width": 4000, "height": 2000}
SIZES = {"sizes": [{"width": width, "height": width // 2} for width in (400, 2000, 4000)]}


@pytest.mark.parametrize(
    ("node", "first"),
    [
        ({"type": "ImageService3", "profile": "level1", **LARGE}, "1600,/0/default"),
        ({"type": "ImageService3", "profile": "level2", "width": 2000, "height": 4000}, "800,/0/default"),
        ({"type": "ImageService3", "profile": "level1", "width": 900, "height": 600}, "max/0/default"),
        ({"@type": "ImageService2", "width": 900, "height": 600}, "full/0/default"),
        ({"type": "ImageService3", "profile": "level1", "maxArea": 500_000, **LARGE}, "1000,/0/default"),
        ({"profile": [LEVEL_0.replace("l0", "l2"), {"maxWidth": 700}], **LARGE}, "700,/0/default"),
        ({"type": "ImageService3", "profile": "level0", **SIZES}, "2000,1000/0/default"),
        ({"profile": [LEVEL_0], **SIZES}, "2000,/0/default"),
        (
            {"profile": "http://library.stanford.edu/iiif/image-api/1.1/compliance.html#level1", **LARGE},
            "1600,/0/native",
        ),
    ],
)
def test_a_service_is_asked_for_what_it_can_give(node, first):
    assert next(Service.read(node, "s").reduced("full")) == f"s/full/{first}.jpg"


sides = st.integers(100, 20_000)


@given(sides, sides, st.integers(400, 5000))
def test_no_picture_is_asked_for_larger_than_it_is_or_may_be(width, height, most):
    node = {"type": "ImageService3", "profile": "level1", "width": width, "height": height, "maxWidth": most}

    size = next(Service.read(node, "s").reduced("full")).split("/")[2]

    asked = width if size == "max" else int(size.removesuffix(","))
    assert 1 <= asked <= width
    assert max(asked, round(asked * height / width)) <= min(SIDE, most)
    assert asked + 1 > min(width, min(SIDE, most) * width / max(width, height))


@given(
    st.lists(st.sampled_from(["<b>", "</b>", "<", ">", "&amp;", "<br>", "\n", " ", "a", '"'])).map("".join).map(plain)
)
def test_any_text_survives_a_manifest(text):
    assert without_html(as_value(text)) == text


def without_lists_of_one(value):
    if isinstance(value, list):
        return without_lists_of_one(value[0]) if len(value) == 1 else [*map(without_lists_of_one, value)]
    return {name: without_lists_of_one(entry) for name, entry in value.items()} if isinstance(value, dict) else value


@given(st.lists(st.from_regex(r"[a-z]{1,6}", fullmatch=True), max_size=4))
def test_versions_and_spellings_make_no_difference(names):
    three, two = manifest(*names), version_2(*map(image_2, names))
    prefixed = json.loads(re.sub('"(id|type)"', r'"@\1"', json.dumps(three)))

    for document in (three, two, prefixed, without_lists_of_one(three), without_lists_of_one(two)):
        assert [work.address for work in read(document)] == [f"https://museum.test/{name}" for name in names]


NAMES = "id type items body source selector region service profile sizes width height label value metadata rights"
leaves = st.sampled_from(["Image", "Choice", "SpecificResource", "level0", "http://[", "\ud800", "<p><![x", "0,0,0,0"])
rubbish = st.recursive(
    leaves | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=4),
    max_leaves=8,
)


def places(value):
    for name, entry in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, name
        if isinstance(entry, dict | list):
            yield from places(entry)


@given(st.data(), rubbish)
def test_rubbish_anywhere_in_a_canvas_costs_no_other_picture(data, value):
    service = {"id": "s", "type": "ImageService3", "profile": "level1", **LARGE, "sizes": [dict(LARGE)]}
    source = {"id": "a", "type": "Image", "service": [service], **LARGE}
    body = {"type": "SpecificResource", "source": source, "selector": {"region": "1,2,3,4"}}
    victim = canvas(body, label={"en": ["A"]}, metadata=[statement("B")], rights=BY, requiredStatement=statement("C"))
    document = manifest(victim, "sound")
    parent, name = data.draw(st.sampled_from(list(places(victim))))
    parent[name] = value

    works = [work for work in read(document) if isinstance(work, Work)]

    assert works[-1].address == "https://museum.test/sound"
    assert all(cell.encode() and name.encode() for work in works for row in work.rows for name, cell in row.items())
