"""Fetches addresses from one site: on its host only, within bounds, and as its robots.txt allows."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit

import requests
from protego import Protego
from urllib3.exceptions import HTTPError

from gate.documents.limits import MAX_FILE_BYTES, check_size
from gate.errors import DocumentError

USER_AGENT = "askgate"

_MOST_REDIRECTS = 5
_SILENCE_SECONDS = 15
_PAGE_SECONDS = 120
_LONGEST_PAUSE = 30  # seconds; caps Crawl-delay and Retry-After
_RETRIES = 2
_ROBOTS_BYTES = 512 * 1024  # RFC 9309 asks crawlers to read at least 500 KiB


@dataclass(frozen=True)
class Fetched:
    url: str  # after redirects
    data: bytes
    content_type: str
    charset: str | None


class StatusError(DocumentError):
    def __init__(self, status: int) -> None:
        super().__init__(f"the server answered with status {status}")
        self.status = status


class DisallowedError(DocumentError):
    """robots.txt puts the address out of bounds."""


class Site:
    def __init__(self, start: str) -> None:
        self._start = start
        self._session = requests.Session()
        self._session.headers["User-Agent"] = USER_AGENT
        self._robots: dict[tuple[str, str], Protego] = {}

    def close(self) -> None:
        self._session.close()

    def holds(self, url: str) -> bool:
        """Whether it is on the start's host and port. "www." and a move to HTTPS make no other site."""
        try:
            ours, theirs = urlsplit(self._start), urlsplit(url)
            same_host = (ours.hostname or "").removeprefix("www.") == (theirs.hostname or "").removeprefix("www.")
            same_port = {ours.port, theirs.port} <= {None, 80, 443} or ours.port == theirs.port
        except ValueError:
            return False
        # Parsers disagree on where the host ends when there is a backslash.
        return theirs.scheme in ("http", "https") and same_host and same_port and "\\" not in theirs.netloc

    def fetch(self, url: str, obey_robots: bool = True) -> Fetched:
        try:
            for _ in range(_MOST_REDIRECTS + 1):
                if not self.holds(url):
                    raise DocumentError(f"it leads to another site, {url!r}")
                if obey_robots:
                    self._wait_for_leave(url)
                with self._request(url) as response:
                    if response.is_redirect:
                        url = urldefrag(urljoin(url, self._session.get_redirect_target(response))).url
                        continue
                    if response.status_code != 200:
                        raise StatusError(response.status_code)
                    header = Message()
                    header["Content-Type"] = response.headers.get("Content-Type", "application/octet-stream")
                    return Fetched(url, _body(response), header.get_content_type(), header.get_content_charset())
        except requests.exceptions.SSLError as error:
            raise DocumentError("its certificate cannot be verified") from error
        except requests.Timeout as error:
            raise DocumentError(f"the server did not answer within {_SILENCE_SECONDS} seconds") from error
        except (requests.RequestException, HTTPError, ValueError) as error:
            raise DocumentError("the server cannot be reached, or broke off") from error
        raise DocumentError(f"it redirects more than {_MOST_REDIRECTS} times")

    def _request(self, url: str) -> requests.Response:
        # Straight through the adapter: a session reads a redirect's whole body, however large, even when not following.
        request = self._session.prepare_request(requests.Request("GET", url))
        settings: Mapping[str, Any] = self._session.merge_environment_settings(url, {}, True, None, None)
        retries = 0
        while True:
            response = self._session.get_adapter(url).send(request, timeout=_SILENCE_SECONDS, **settings)
            if response.status_code not in (429, 503) or retries == _RETRIES:
                return response
            response.close()
            retries += 1
            wait = response.headers.get("Retry-After", "")
            time.sleep(min(int(wait) if wait.isdecimal() else retries, _LONGEST_PAUSE))

    def _wait_for_leave(self, url: str) -> None:
        origin = urlsplit(url)[:2]
        if origin not in self._robots:
            self._robots[origin] = Protego.parse(self._robots_text(urljoin(url, "/robots.txt")))
        if not self._robots[origin].can_fetch(url, USER_AGENT):
            raise DisallowedError("robots.txt does not allow it to be fetched")
        time.sleep(min(self._robots[origin].crawl_delay(USER_AGENT) or 0, _LONGEST_PAUSE))

    def _robots_text(self, url: str) -> str:
        """As in RFC 9309: a site without the file allows everything, and one that fails to serve it, nothing."""
        try:
            return self.fetch(url, obey_robots=False).data[:_ROBOTS_BYTES].decode("utf-8-sig", "replace")
        except DocumentError as error:
            if isinstance(error, StatusError) and error.status < 500 and error.status != 429:
                return ""
            raise DocumentError(f"robots.txt cannot be read: {error}") from error


def _body(response: requests.Response) -> bytes:
    stated = response.headers.get("Content-Length", "")
    check_size(int(stated) if stated.isdecimal() else 0, MAX_FILE_BYTES)
    body, deadline = bytearray(), time.monotonic() + _PAGE_SECONDS
    while chunk := response.raw.read1(64 * 1024, decode_content=True):
        body += chunk
        check_size(len(body), MAX_FILE_BYTES)
        if time.monotonic() > deadline:
            raise DocumentError(f"it did not arrive within {_PAGE_SECONDS} seconds")
    return bytes(body)
