import gzip
from contextlib import closing

import pytest

from ladeca.sources.remote import fetching
from ladeca.sources.remote.fetching import ATTEMPTS, FAILURES_IN_A_ROW, Fetcher, Manners, ServerDownError
from ladeca.sources.remote.guard import FetchError
from services import DROPPED, Answer, in_turn, redirect


@pytest.fixture
def fetcher(service, tmp_path):
    with closing(Fetcher(tmp_path, Manners(interval=1))) as fetcher:
        fetcher.guard.allow(service.url)
        yield fetcher


def test_requests_keep_their_distance_and_say_who_asks(fetcher, service, clock):
    for _ in range(4):
        fetcher.picture(service.picture(1))

    assert clock.now == 3
    assert service.headers[0]["User-Agent"].startswith("LadeCA/")


@pytest.mark.parametrize(
    ("trouble", "waited"),
    [
        ([Answer(429, headers=[("Retry-After", "40")])], 40),
        ([Answer(503, headers=[("Retry-After", "Thu, 01 Jan 1970 00:01:30 GMT")])], 90),
        ([Answer(429, headers=[("Retry-After", "soon")])], 1),
        ([Answer(500), Answer(502), DROPPED], 1 + 2 + 4),
    ],
)
def test_it_backs_off_and_tries_again(fetcher, service, clock, trouble, waited):
    assert fetcher.document(service.serve("/a", in_turn(*trouble, {"a": 1}))).content == {"a": 1}
    assert clock.now == waited


@pytest.mark.parametrize(
    ("answer", "reason", "requests"),
    [
        (b"<!DOCTYPE html><html>", "a web page", 1),
        (b'{"cut": ', "unreadable", 1),
        (b"[" * 100_000, "unreadable", 1),
        (Answer(404), "nothing at that address", 1),
        (Answer(429, headers=[("Retry-After", "86400")]), "too often", 1),
        (DROPPED, "broke off", ATTEMPTS),
        (redirect("/a"), "in circles", fetching.MOST_REDIRECTS),
        (Answer(200, gzip.compress(b" " * 3_000_000), [("Content-Encoding", "gzip")]), "larger than 2 MB", 1),
        (Answer(200, gzip.compress(gzip.compress(b"{}")), [("Content-Encoding", "gzip, gzip")]), "several times", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_gives_its_reason(fetcher, service, monkeypatch, answer, reason, requests):
    monkeypatch.setattr(fetching, "LARGEST_DOCUMENT", 2_000_000)

    with pytest.raises(FetchError, match=reason):
        fetcher.document(service.serve("/a", answer))
    assert len(service.requests) == requests


def test_a_server_that_keeps_failing_is_left_in_peace(fetcher, service):
    url = service.serve("/a", Answer(500))
    for _ in range(FAILURES_IN_A_ROW):
        with pytest.raises(FetchError, match="HTTP 500"):
            fetcher.picture(url)

    with pytest.raises(ServerDownError):
        fetcher.picture(url)
    assert len(service.requests) == FAILURES_IN_A_ROW * ATTEMPTS
