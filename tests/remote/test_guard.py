import ipaddress

import httpx
import pytest

from ladeca.sources.remote import guard
from ladeca.sources.remote.guard import FetchError, Guard, GuardedTransport, is_public, web_address
from services import Service, jpeg, manifest, redirect

# These are only ever judged, never connected to.
PRIVATE = "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 :: ::1 fe80::1 fc00::1"
WRAPPED = "fec0::1 ff0e::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:0a00:0001::"
PUBLIC = "93.184.216.34"


@pytest.mark.parametrize("address", f"{PRIVATE} {WRAPPED}".split())
def test_private_addresses_are_known_in_every_wrapping(address):
    assert not is_public(ipaddress.ip_address(address))


@pytest.mark.parametrize("address", [PUBLIC, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}", "2606:2800:220:1::1"])
def test_public_addresses_pass(address):
    assert is_public(ipaddress.ip_address(address))


@pytest.mark.parametrize(
    "text", ["file:///a.jpg", "/a.jpg", r"C:\a.jpg", "ftp://a.test/a", "data:,a", "http://", "http://a.test:99999/", ""]
)
def test_only_web_addresses_are_followed(text):
    with pytest.raises(FetchError, match="no web address"):
        web_address(text)


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("http://museum.test/", True),
        ("http://archive.test/other", True),
        ("https://archive.test/", True),
        ("http://archive.test:8080/", False),
        ("http://printer.test/", False),
        ("http://both.test/", False),
        ("http://link.test/", False),
    ],
)
def test_of_private_addresses_only_the_named_one_is_allowed(url, allowed):
    names = {"museum.test": [PUBLIC], "archive.test": ["10.0.0.1"], "printer.test": ["10.0.0.2"]}
    names |= {"both.test": [PUBLIC, "10.0.0.2"], "link.test": ["169.254.1.1"]}
    checker = Guard(names.__getitem__)
    checker.allow("http://archive.test/manifest")
    checker.allow("http://link.test/manifest")

    if allowed:
        assert checker.checked(httpx.URL(url)) == names[httpx.URL(url).host]
    else:
        with pytest.raises(FetchError, match="private address"):
            checker.checked(httpx.URL(url))


def test_a_named_server_cannot_turn_private_later():
    answers = iter([[PUBLIC], ["10.0.0.1"]])
    checker = Guard(lambda _: next(answers))
    checker.allow("http://museum.test/")

    assert [checker.checked(httpx.URL("http://museum.test/")) for _ in range(2)] == [[PUBLIC], [PUBLIC]]


def test_the_connection_goes_to_the_checked_address_under_its_name(service):
    service.picture(1)
    url, checker = f"http://archive.test:{service.port}/1.jpg", Guard(lambda _: ["127.0.0.1"])
    checker.allow(url)

    with httpx.Client(transport=GuardedTransport(checker)) as client:
        assert client.get(url).content == jpeg(1)
    assert service.headers[0]["Host"] == f"archive.test:{service.port}"


def test_a_document_leads_neither_to_another_private_server_nor_to_a_file(service, empty, tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "look_up", lambda _: ["127.0.0.1"])
    (secret := tmp_path / "secret.jpg").write_bytes(jpeg(9))
    with Service() as other:
        hidden = other.picture(2)
        bodies = [
            hidden,
            f"http://harmless.test:{other.port}/2.jpg",
            service.serve("/moved", redirect(hidden)),
            {"type": "Image", "service": {"id": other.url, "type": "ImageService3", "profile": "level1"}},
            secret.as_uri(),
            service.serve("/to-file", redirect(secret.as_uri())),
            str(secret),
        ]
        members = [
            {"id": other.serve("/m", manifest(hidden)), "type": "Manifest"},
            {"id": secret.as_uri(), "type": "Manifest"},
            {"id": service.serve("/m", manifest(*bodies, service.picture(1))), "type": "Manifest"},
        ]

        report = empty.add(service.serve("/all", {"type": "Collection", "items": members}), network=False)

        assert other.requests == []
    assert [image.path.read_bytes() for image in empty.images] == [jpeg(1)]
    assert sum("private address" in reason for _, reason in report.skipped) == 5
    assert len(report.skipped) == 9
