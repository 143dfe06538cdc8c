import gzip
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gate.documents import fetching, web
from gate.documents.web import crawl, is_url
from gate.errors import DocumentError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.pages.get(self.path, (404, {}, b""))
        status, headers, body = answer.pop(0) if isinstance(answer, list) else answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving() as server:
        yield server


def page(body=b"<p>Hello.</p>", content_type="text/html"):
    return 200, {"Content-Type": content_type}, body


def redirect(target):
    return 302, {"Location": target}, b""


def sitemap(urls, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc> {url} </loc></{entry}>" for url in urls)
    return f'<?xml version="1.0"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'.encode()


def test_addresses_are_told_from_paths():
    assert [is_url(text) for text in ["HTTPS://a.example", "http://a", "docs/http", "ftp://a"]] == [
        True,
        True,
        False,
        False,
    ]


def test_a_page_address_gives_that_page_alone(site, shown):
    site.pages["/help/returns"] = page(b'<p>See <a href="/other">this</a>.</p>')
    (found,) = crawl(f"{site.url}/help/returns#top")
    assert (found.url, found.name, found.error) == (f"{site.url}/help/returns", "returns.html", None)
    assert shown(found.name, found.data) == ["See this."]
    assert site.asked == ["/robots.txt", "/help/returns"]


@pytest.mark.parametrize(("charset", "text"), [("koi8-r", "Привет."), ("utf-16-le", "Café."), ("utf-8", "नमस्ते।")])
def test_the_declared_charset_outranks_the_page(site, shown, charset, text):
    site.pages["/"] = page(f'<meta charset="cp1252"><p>{text}'.encode(charset), f"text/html; charset={charset}")
    (found,) = crawl(f"{site.url}/")
    assert shown(found.name, found.data) == [text]


@pytest.mark.parametrize(
    ("path", "content_type", "name"),
    [("/a.php", "application/pdf", "a.php.pdf"), ("/a.md", "text/plain", "a.md"), ("/a", "text/plain", "a.txt")],
)
def test_the_name_tells_the_format(site, path, content_type, name):
    site.pages[path] = page(content_type=content_type)
    assert [found.name for found in crawl(site.url + path)] == [name]


def test_a_sitemap_index_gives_each_page_once_and_names_those_that_fail(site):
    listed = [site.url + path for path in ["/a", "/a#part", "/old", "/gone", "/logo"]]
    site.pages = {
        "/index.xml": page(sitemap([f"{site.url}/map.gz", f"{site.url}/index.xml"], "sitemapindex", "sitemap")),
        "/map.gz": page(gzip.compress(sitemap(listed)), "application/gzip"),
        "/a": page(),
        "/old": redirect("/a"),
        "/logo": page(content_type="image/png"),
    }
    assert [(found.url.removeprefix(site.url), found.error) for found in crawl(f"{site.url}/index.xml")] == [
        ("/a", None),
        ("/gone", "the server answered with status 404"),
        ("/logo", "its format (image/png) is not supported"),
    ]


def test_no_request_leaves_the_site(site):
    with serving() as other:
        site.pages = {"/map": page(sitemap([f"{other.url}/a", f"{site.url}/away"])), "/away": redirect(other.url)}
        (found,) = crawl(f"{site.url}/map")
        assert "another site" in found.error
        assert other.asked == []


def test_robots_txt_is_obeyed_also_after_a_redirect(site):
    site.pages = {
        "/robots.txt": page(b"User-agent: *\nDisallow: /*/private\nAllow: /a/private/ok", "text/plain"),
        "/map": page(sitemap(site.url + path for path in ["/a/private", "/sly", "/a/private/ok"])),
        "/sly": redirect("/a/private"),
        "/a/private/ok": page(),
    }
    assert [found.name for found in crawl(f"{site.url}/map")] == ["ok.html"]
    with pytest.raises(DocumentError, match=r"robots\.txt does not allow"):
        list(crawl(f"{site.url}/a/private"))
    assert "/a/private" not in site.asked


def test_a_busy_server_is_asked_again(site):
    site.pages["/"] = [(429, {"Retry-After": "0"}, b""), page()]
    assert [found.data for found in crawl(f"{site.url}/")] == [b"<p>Hello.</p>"]


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({}, "status 404"),
        ({"/robots.txt": (500, {}, b""), "/": page()}, r"robots\.txt cannot be read"),
        ({"/": redirect("/")}, "redirects more than"),
        ({"/": page(sitemap([]))}, "lists no pages"),
        ({"/": page(b"<urlset><url>")}, "not a valid sitemap"),
        ({"/": (200, {"Content-Length": "999999999"}, b"")}, "larger than the limit"),
        ({"/": (200, {"Content-Length": "99"}, b"<p>Half")}, "broke off"),
    ],
)
def test_a_start_that_cannot_be_read_is_an_error(site, pages, cause):
    site.pages = pages
    with pytest.raises(DocumentError, match=cause):
        list(crawl(f"{site.url}/"))


def test_a_missing_child_sitemap_is_an_error_rather_than_a_smaller_site(site):
    site.pages["/index"] = page(sitemap([f"{site.url}/gone.xml"], "sitemapindex", "sitemap"))
    with pytest.raises(DocumentError, match=r"gone\.xml cannot be read"):
        next(crawl(f"{site.url}/index"))


def test_a_server_that_is_down_or_a_malformed_address_is_an_error(site):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(DocumentError, match="cannot be reached"):
            list(crawl(f"http://127.0.0.1:{unused.getsockname()[1]}/"))
    for url in ["http://", "http://[", "http://127.0.0.1:port/"]:
        with pytest.raises(DocumentError, match="not a valid web address"):
            list(crawl(url))


def test_too_many_pages_are_refused_before_any_is_fetched(site):
    site.pages["/map"] = page(sitemap(f"{site.url}/{number}" for number in range(web.MAX_SITE_PAGES + 1)))
    with pytest.raises(DocumentError, match="more than the limit"):
        next(crawl(f"{site.url}/map"))
    assert site.asked == ["/robots.txt", "/map"]


def test_a_compressed_body_is_bounded_by_its_unpacked_size(site, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_FILE_BYTES", 2**20)
    site.pages["/"] = 200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2**21))
    with pytest.raises(DocumentError, match="limit of 1 MB"):
        list(crawl(f"{site.url}/"))
