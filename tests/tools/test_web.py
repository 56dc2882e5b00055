import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler

import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.tools import registry
from desktop_app.workspace.web.fetching import LARGEST_PAGE, Page
from desktop_app.workspace.web.page_text import text_of
from tests.support.model import calls
from tests.support.web import Site

GUIDE = """<html><head><meta charset="latin-1"><title>Guide</title><script>track()</script></head><body><nav>Menu</nav>
<main><h1>Café</h1><p>See <a href="api.html">the_api</a>.</p><pre>x = 1\n  y</pre></main></body></html>"""


def test_html_becomes_markdown_without_its_menus():
    text = text_of(Page("https://docs.test/a/guide", GUIDE.encode("latin-1"), "text/html"))
    assert text == "Guide\n\n# Café\n\nSee [the_api](https://docs.test/a/api.html).\n\n```\nx = 1\n  y\n```"
    assert text_of(Page("u", b"<b>" * 2000 + b"deep", "text/html")) == "deep"
    assert text_of(Page("u", '{"é": "<b>"}'.encode(), "application/json")) == '{"é": "<b>"}'
    with pytest.raises(RetinueError, match="not text"):
        text_of(Page("u", b"%PDF-1.7", "application/pdf"))


def serving(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(self.path)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    site = Site()
    site.RequestHandlerClass = Handler
    return site


def test_pages_are_read_side_by_side_and_each_redirect_needs_an_allowed_host(rig, model):
    both = threading.Barrier(2, timeout=20)

    def answer(path):
        if path in ("/one", "/two"):
            both.wait()
            return 200, {}, path.encode()
        return {
            "/moved": (302, {"Location": "long"}, b""),
            "/long": (200, {}, b"x" * 25_000 + b"end"),
            "/away": (302, {"Location": f"http://{other.address}/"}, b""),
            "/loop": (302, {"Location": "/loop"}, b""),
            "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(LARGEST_PAGE + 1))),
        }.get(path, (404, {}, b""))

    with Site() as other, serving(answer) as site:
        paths = ["one", "absent", "two", "moved", "away", "loop", "packed"]
        asked = [{"url": f"http://{site.address}/{path}"} for path in paths]
        asked += [{"url": f"http://{site.address}/long", "offset": 25_000}, {"url": "guide.html"}]
        model.script["root"] = [calls(*(("fetch_url", arguments) for arguments in asked))]
        rig.run(hosts=site.address)
    one, absent, two, moved, away, loop, packed, rest, relative = model.requests[-1].results
    assert (one, two, rest) == ("/one", "/two", "end") and "404" in absent
    assert moved.startswith(f"[Redirected to http://{site.address}/long]") and "offset=" in moved
    assert "Refused" in away and other.address in away and not other.requests
    assert "redirects more" in loop and "larger than" in packed and "https://" in relative


@pytest.mark.parametrize(
    ("name", "arguments", "complaint"),
    [
        ("read_file", {"path": "a", "from_row": 2}, "from_row: There is no such argument, only path, offset, limit"),
        ("edit_file", {"path": "a", "edits": [{"old": "a", "new": "", "n": 1}]}, "edits.0.n: .* only old, new, all"),
    ],
)
def test_an_unknown_argument_is_named_with_the_known_ones(name, arguments, complaint):
    with pytest.raises(RetinueError, match=complaint):
        registry.parse_arguments(registry.TOOLS[name], json.dumps(arguments))
