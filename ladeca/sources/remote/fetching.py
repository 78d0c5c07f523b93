"""Polite fetching: one request at a time, with pauses, and backing off when a server asks for it."""

import hashlib
import json
import os
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from ladeca.files import replacing
from ladeca.sources.formats import suffix_of
from ladeca.sources.remote.guard import FetchError, Guard, GuardedTransport, web_address

LARGEST_DOCUMENT = 64_000_000
LARGEST_PICTURE = 256_000_000
ATTEMPTS = 4
MOST_REDIRECTS = 10
FAILURES_IN_A_ROW = 5
"""A server that has failed so many requests, each with all its attempts, is left in peace until the next run."""
LONGEST_WAIT = 300
LONGEST_TRANSFER = 600
TIMEOUT = httpx.Timeout(30, connect=10)

_REASONS = {
    401: "the server asks for a password",
    403: "the server refuses it, perhaps because it admits only browsers, and LadeCA does not get round that",
    404: "the server has nothing at that address",
    410: "the server no longer offers it",
    429: "the server says that it has been asked too often",
}


class RefusedError(FetchError):
    """The server has answered that it will not give this."""


class NotJsonError(FetchError):
    """Something came, but no JSON object."""


class ServerDownError(FetchError):
    """The server has failed too often to be asked again."""


class _ServerError(Exception):
    """A failure of the server, not of the thing asked for. `wait` is the pause that it asks for."""

    def __init__(self, reason: str, wait: float = 0, *, retry: bool = True) -> None:
        super().__init__(reason)
        self.wait, self.retry = wait, retry


@dataclass(frozen=True)
class Manners:
    interval: float = 0.25
    """Seconds from one request to the next at the same server."""
    pause_when_refused: float | None = None
    """Set for a service whose 403 is about the visitor, not the thing asked for. With 0 it is not asked twice."""
    headers: Mapping[str, str] = field(default_factory=dict)


class Document(NamedTuple):
    url: str
    """Where it was found, after any redirects."""
    content: dict[str, Any]


def user_agent() -> str:
    contact = os.environ.get("LADECA_CONTACT") or "image research on the visitor's own computer"
    return f"LadeCA/{version('ladeca')} ({contact})".encode("ascii", "replace").decode()


class Fetcher:
    """kept: a folder for the documents that need not be fetched again.

    pulse: called often while it waits or receives. It may raise to stop.
    """

    def __init__(
        self,
        kept: Path,
        manners: Manners,
        pulse: Callable[[], None] = lambda: None,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self.guard = Guard()
        self._kept, self._manners, self._pulse = kept, manners, pulse
        self._next_turn: dict[bytes, float] = {}
        self._failures: Counter[bytes] = Counter()
        self._last_reason: dict[bytes, str] = {}
        self._client = httpx.Client(
            transport=transport or GuardedTransport(self.guard),
            headers={"User-Agent": user_agent(), **manners.headers},
            timeout=TIMEOUT,
            trust_env=False,  # a proxy would look the name up anew, behind the guard's back
        )

    def close(self) -> None:
        self._client.close()

    def document(self, url: str, *, keep_with: str | None = None) -> Document:
        """A JSON object. If it has the key `keep_with`, it is fetched only once, however often the import is run.

        The key tells it from a server's apology in JSON, which must not stand for it ever after.
        """
        copy = self._kept / f"{hashlib.sha256(ascii(url).encode()).hexdigest()[:32]}.json"
        if keep_with:
            with suppress(OSError, ValueError):
                return Document(*json.loads(copy.read_bytes()))
        found_at, data = self._get(url, "application/ld+json, application/json, */*;q=0.1", LARGEST_DOCUMENT)
        document = Document(found_at, json_object(data))
        if keep_with in document.content:
            self._kept.mkdir(parents=True, exist_ok=True)
            with replacing(copy) as file:
                file.write(json.dumps(document).encode())
        return document

    def picture(self, url: str) -> bytes:
        return self._get(url, "image/*, */*;q=0.1", LARGEST_PICTURE)[1]

    def _get(self, text: str, accept: str, largest: int) -> tuple[str, bytes]:
        url = web_address(text)
        server = url.netloc
        for attempt in range(ATTEMPTS):
            if self._failures[server] >= FAILURES_IN_A_ROW:
                raise ServerDownError(f"{url.host} was not asked again, since {self._last_reason[server]}")
            try:
                answer = self._follow(self._client.build_request("GET", url, headers={"Accept": accept}), largest)
            except _ServerError as error:
                self._last_reason[server] = str(error)
                if error.wait > LONGEST_WAIT:
                    self._failures[server] = FAILURES_IN_A_ROW
                elif not error.retry:
                    break
                elif error.wait or attempt + 1 < ATTEMPTS:
                    self._next_turn[server] = time.monotonic() + max(error.wait, 2**attempt)
            except RefusedError:
                self._failures[server] = 0
                raise
            else:
                self._failures[server] = 0
                return answer
        self._failures[server] += 1
        raise FetchError(self._last_reason[server])

    def _follow(self, request: httpx.Request, largest: int) -> tuple[str, bytes]:
        """httpx could follow redirects itself, but would read their bodies without a limit and without a pause."""
        try:
            for _ in range(MOST_REDIRECTS):
                self._wait_for(request.url.netloc)
                with closing(self._client.send(request, stream=True)) as response:
                    if response.next_request is None:
                        self._check(response)
                        return str(request.url.copy_with(userinfo=b"")), self._receive(response, largest)
                    request = response.next_request
        except httpx.TimeoutException as error:
            raise _ServerError("the server does not answer in time") from error
        except httpx.ConnectError as error:
            raise _ServerError(f"the server cannot be reached ({error})") from error
        except httpx.RequestError as error:
            raise _ServerError("the connection broke off") from error
        except (httpx.InvalidURL, UnicodeError) as error:
            raise FetchError("the server sends LadeCA on to something that is no web address") from error
        raise FetchError("the server sends LadeCA round in circles")

    def _wait_for(self, server: bytes) -> None:
        while (left := self._next_turn.get(server, 0) - time.monotonic()) > 0:
            self._pulse()
            time.sleep(min(left, 0.25))
        self._pulse()
        self._next_turn[server] = time.monotonic() + self._manners.interval

    def _check(self, response: httpx.Response) -> None:
        status, pause = response.status_code, self._manners.pause_when_refused
        if response.is_success:
            return
        reason = f"{_REASONS.get(status, 'the server reports a fault')} (HTTP {status})"
        if status == 403 and pause is not None:
            raise _ServerError(reason, pause, retry=pause > 0)
        if status in (408, 429) or (status >= 500 and status != 501):
            raise _ServerError(reason, _seconds(response.headers.get("Retry-After", "")))
        raise RefusedError(reason)

    def _receive(self, response: httpx.Response, largest: int) -> bytes:
        if "," in response.headers.get("Content-Encoding", ""):  # one small chunk could unpack to many gigabytes
            raise FetchError("it is compressed several times over")
        announced, data = response.headers.get("Content-Length", ""), bytearray()
        deadline = time.monotonic() + LONGEST_TRANSFER
        for chunk in response.iter_bytes():
            data += chunk
            if max(len(data), int(announced) if announced.isdecimal() else 0) > largest:
                raise FetchError(f"it is larger than {largest // 10**6} MB")
            if time.monotonic() > deadline:
                raise FetchError(f"it had not arrived after {LONGEST_TRANSFER // 60} minutes")
            self._pulse()
        return bytes(data)


def _seconds(retry_after: str) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        wait = int(retry_after) if retry_after.isdecimal() else None
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0) if wait is None else wait
    return 0


def json_object(data: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(content := json.loads(data), dict):
            return content
    raise NotJsonError(f"it is {what_came(data)}, not the data that was asked for")


def what_came(data: bytes) -> str:
    if suffix_of(data):
        return "a picture"
    return "a web page" if data.lstrip().startswith(b"<") else "something unreadable" if data else "empty"
