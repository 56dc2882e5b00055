"""Servers on loopback that stand in for the web, and for a user's own proxy."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.command, self.path, self.headers))
        self._answer(self.server.pages.get(urlsplit(self.path).path))

    def do_HEAD(self):
        self.do_GET()

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])))

    def do_CONNECT(self):
        """Every tunnel leads back to this server, whatever it names."""
        self.server.requests.append((self.command, self.path, self.headers))
        self.send_response(200)
        self.end_headers()
        self.close_connection = False

    def _answer(self, body):
        refused = self.server.login not in (None, self.headers["Authorization"])
        self.send_response(401 if refused else 404 if body is None else 200)
        body = b"" if refused else body or b""
        self.send_header("Content-Type", "text/html" if body.startswith(b"<") else "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """Serves `pages` by path. Used as a proxy, it answers for every host itself."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.pages = {"/": b"the page\n"}
        self.requests = []
        self.login = None
        self.address = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def server_bind(self):
        self.socket.bind(self.server_address)  # the base class would look its name up
        self.server_port = self.socket.getsockname()[1]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class SocksSite(Site):
    """Answers a SOCKS 5 greeting with a login before each request."""

    def finish_request(self, request, client_address):
        def read(count):
            return request.recv(count, socket.MSG_WAITALL)

        def counted():
            return read(read(1)[0]).decode()

        with suppress(IndexError):
            read(1), counted()
            request.sendall(b"\5\2")
            _, user, password = read(1), counted(), counted()
            request.sendall(b"\1\0")
            _, host, _ = read(4), counted(), read(2)
            request.sendall(b"\5\0\0\1" + bytes(6))
            self.requests.append(("SOCKS", host, f"{user}:{password}"))
            super().finish_request(request, client_address)
