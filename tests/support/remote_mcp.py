"""An MCP server with sessions, over HTTP on loopback, that is its own OAuth authorization server.

It speaks both protocols by hand, so that it can break them as real servers and gateways do.
"""

import base64
import hashlib
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

CHANGED = {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}


def text(words):
    return {"content": [{"type": "text", "text": words}]}


class RemoteServer(ThreadingHTTPServer):
    """Each of `tools` returns a result, an HTTP status, or an object with a JSON-RPC `error`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/mcp"
        self.tools = {"add": lambda: text("Added.")}
        self.ran = []
        self.sessions = set()
        self.unknown_session_status = 404
        self.has_changed = False
        self.tokens = None  # that it accepts, or None for a server that is open to all
        self.refresh_tokens = set()
        self.issued = []
        self.registers_clients = True
        self.denies = False
        self.authorizations = {}
        self.headers = {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, method, params):
        match method:
            case "initialize":
                abilities = {"tools": {"listChanged": True}, "resources": {}}
                about = {"name": "remote", "version": "1"}
                return {"protocolVersion": "2025-11-25", "capabilities": abilities, "serverInfo": about}
            case "tools/list":
                return {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in self.tools]}
            case "resources/read":
                return {"contents": [{"uri": params["uri"], "text": "Linked words."}]}
        self.ran.append(params["name"])
        return self.tools[params["name"]]()

    def issue(self, form):
        if form["grant_type"] == "refresh_token":
            is_valid = form["refresh_token"] in self.refresh_tokens
            self.refresh_tokens.discard(form["refresh_token"])
        else:
            proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
            is_valid = self.authorizations[form["code"]]["code_challenge"] == proof.decode()
        if not is_valid:
            return 400, {"error": "invalid_grant"}
        access, refresh = secrets.token_hex(16), secrets.token_hex(16)
        self.tokens.add(access)
        self.refresh_tokens.add(refresh)
        self.issued += [access, refresh]
        return 200, {"access_token": access, "refresh_token": refresh, "token_type": "Bearer", "expires_in": 3600}

    def metadata(self):
        endpoints = {"authorization": "authorize", "token": "token", "revocation": "revoke"}
        endpoints |= {"registration": "register"} if self.registers_clients else {}
        addresses = {f"{name}_endpoint": f"{self.origin}/{path}" for name, path in endpoints.items()}
        methods = {"response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"]}
        return {"issuer": self.origin, **addresses, **methods}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body="", kind="application/json", headers=()):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def do_DELETE(self):
        self.reply(200)

    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        if url.path == "/mcp":
            self.reply(405)
        elif server.tokens is None:
            self.reply(404)
        elif url.path == "/.well-known/oauth-protected-resource/mcp":
            self.reply(200, {"resource": server.url, "authorization_servers": [server.origin]})
        elif url.path == "/.well-known/oauth-authorization-server":
            self.reply(200, server.metadata())
        elif url.path == "/authorize":
            query = server.authorizations[code := secrets.token_hex(8)] = dict(parse_qsl(url.query))
            outcome = {"error": "access_denied"} if server.denies else {"code": code}
            back = f"{query['redirect_uri']}?{urlencode(outcome | {'state': query['state']})}"
            self.reply(302, headers={"Location": back})
        else:
            self.reply(404)

    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.path == "/register":
            self.reply(201, json.loads(body) | {"client_id": "registered", "token_endpoint_auth_method": "none"})
        elif self.path == "/token":
            self.reply(*server.issue(dict(parse_qsl(body))))
        elif self.path == "/revoke":
            for valid in (server.tokens, server.refresh_tokens):
                valid.discard(dict(parse_qsl(body))["token"])
            self.reply(200)
        elif server.tokens is not None and token not in server.tokens:
            self.reply(401, headers={"WWW-Authenticate": "Bearer"})
        else:
            server.headers = self.headers
            self.serve(json.loads(body))

    def serve(self, request):
        server, session = self.server, self.headers.get("Mcp-Session-Id")
        if request.get("method") == "initialize":
            server.sessions.add(session := secrets.token_hex(8))
        if session not in server.sessions:
            return self.reply(server.unknown_session_status if session else 400)
        if "id" not in request:
            return self.reply(202)
        answer = server.answer(request["method"], request.get("params"))
        if isinstance(answer, int):
            return self.reply(answer, "<h1>Sorry</h1>", "text/html")
        messages = [CHANGED] * server.has_changed
        messages.append(
            {"jsonrpc": "2.0", "id": request["id"], **(answer if "error" in answer else {"result": answer})}
        )
        server.has_changed = False
        stream = "".join(f"event: message\ndata: {json.dumps(message)}\n\n" for message in messages)
        return self.reply(200, stream, "text/event-stream", {"Mcp-Session-Id": session})


def browse(url):
    """Plays the browser, and a person who agrees."""
    build_opener(ProxyHandler({})).open(url, timeout=30).close()
