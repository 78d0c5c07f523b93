"""Where a request may go. A document from elsewhere must not reach this computer's files or its private network."""

import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from ssl import SSLContext

import httpx

from ladeca.errors import LadecaError

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Resolver = Callable[[str], list[str]]

_PORTS = {"http": 80, "https": 443}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class FetchError(LadecaError):
    """Something could not be fetched. The text is the reason alone, without the address."""


def is_public(address: Address) -> bool:
    """An IPv6 address that only wraps an IPv4 address is judged by that."""
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        if (wrapped := address.ipv4_mapped or address.sixtofour or translated) is not None:
            return is_public(wrapped)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def web_address(text: str) -> httpx.URL:
    """The URL, if it is one of the web's."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text.strip())
        if url.scheme in _PORTS and url.host and 0 < _port(url) < 2**16:
            return url.copy_with(fragment=None)
    raise FetchError("it is no web address: only those that begin with http:// or https:// are followed")


def _port(url: httpx.URL) -> int:
    return _PORTS[url.scheme] if url.port is None else url.port


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class Guard:
    """Allows public addresses, and the private ones that the user named, at the port that she named."""

    def __init__(self, resolver: Resolver | None = None) -> None:
        # A name is looked up once, so it cannot be public when it is named and private when it is used.
        self._resolve = cache(resolver or look_up)
        self._named: set[tuple[str, int]] = set()
        self._allowed: set[tuple[Address, int]] = set()

    def allow(self, named: str) -> None:
        with suppress(FetchError):  # fetching it will name the cause
            url = web_address(named)
            # A server at the usual port commonly sends its visitors on from http to https.
            self._named |= {(url.host, port) for port in ([url.port] if url.port else _PORTS.values())}

    def checked(self, url: httpx.URL) -> list[str]:
        """The addresses to connect to."""
        try:
            addresses = list(dict.fromkeys(map(ipaddress.ip_address, self._resolve(url.raw_host.decode("ascii")))))
        except (OSError, ValueError) as error:
            raise FetchError(f"{url.host} cannot be found; check the address, and that you are online") from error
        port = _port(url)
        if (url.host, port) in self._named:
            # Link-local addresses hold no pictures, but on a rented server they hold its secrets.
            self._allowed |= {(address, port) for address in addresses if not address.is_link_local}
        if not all(is_public(address) or (address, port) in self._allowed for address in addresses):
            raise FetchError(
                f"it leads to {url.netloc.decode('ascii')}, a private address that LadeCA does not follow a document to"
            )
        return list(map(str, addresses))


class GuardedTransport(httpx.BaseTransport):
    """Connects to the very address that was checked. The name still goes into the request and the TLS handshake."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        # One pool for each name: a connection whose certificate was checked for one must not serve another.
        self._pools: dict[str, httpx.BaseTransport] = {}

    @cached_property
    def _tls(self) -> SSLContext:
        return httpx.create_ssl_context()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = web_address(str(request.url))
        addresses, name = self._guard.checked(url), url.raw_host.decode("ascii")
        if name not in self._pools:
            self._pools[name] = httpx.HTTPTransport(verify=self._tls)

        def send(address: str) -> httpx.Response:
            extensions = {**request.extensions, "sni_hostname": name}
            pinned = httpx.Request("GET", url.copy_with(host=address), headers=request.headers, extensions=extensions)
            return self._pools[name].handle_request(pinned)

        for address in addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return send(address)
        return send(addresses[-1])

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()
