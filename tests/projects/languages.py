"""One small project, a greeter, in each language and under each package manager."""

import json
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Language:
    tool: str
    files: dict  # `greeter` has one line with "Hello" and ".", and one test passes
    install: str  # what its owner runs to lock and install the dependencies
    greeter: str
    breakage: tuple  # an edit of `greeter` that fails that test
    repair: tuple
    add_dependency: str
    manifests: tuple  # the files that it changes
    uses_dependency: dict
    server: dict  # answers with the greeting for "ada", and writes its port to /tmp/port
    serve: str
    fetch: str
    follow_up: dict


def _python_test(module, expression, expected):
    return f"""import unittest

import {module}


class Test(unittest.TestCase):
    def test_{module}(self):
        self.assertIn({expected!r}, {module}.{expression})
"""


_PYTHON_FILES = {
    ".gitignore": "__pycache__/\n",
    "greeter.py": """import inflection


def proper(name):
    return inflection.titleize(name)


def greet(name):
    return "Hello, " + proper(name) + "."
""",
    "tests/test_greeter.py": _python_test("greeter", 'greet("ada")', "Ada"),
}
_PYPROJECT = """[project]
name = "greeter"
version = "1.0"
requires-python = ">=3.9"
dependencies = ["inflection==0.5.1"]

[dependency-groups]
dev = ["pytest==8.3.5"]
"""
_PYTHON_SERVER = """from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from greeter import greet


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(greet("ada").encode())


server = HTTPServer(("127.0.0.1", 0), Handler)
Path("/tmp/port").write_text(str(server.server_port))
server.serve_forever()
"""

UV = Language(
    tool="uv",
    files=_PYTHON_FILES | {"pyproject.toml": _PYPROJECT},
    install="uv sync",
    greeter="greeter.py",
    breakage=("inflection.titleize(name)", "name.strip()"),
    repair=("name.strip()", "inflection.titleize(name.strip())"),
    add_dependency="uv add roman==4.2",
    manifests=("pyproject.toml", "uv.lock"),
    uses_dependency={
        "monarch.py": 'import roman\n\n\ndef style(name, number):\n    return f"{name} {roman.toRoman(number)}"\n',
        "tests/test_monarch.py": _python_test("monarch", 'style("Ada", 4)', "Ada IV"),
    },
    server={"server.py": _PYTHON_SERVER},
    serve=".venv/bin/python server.py",
    fetch="""python3 -c "import urllib.request as web; print(web.urlopen('$URL').read())" """,
    follow_up={"tests/test_mark.py": _python_test("greeter", 'greet(" ada ")', "Welcome, Ada!")},
)

PIP = replace(
    UV,
    tool="python3",
    files=_PYTHON_FILES | {"requirements.txt": "inflection==0.5.1\n"},
    install="python3 -m pip download --dest ../downloads -r requirements.txt",
    add_dependency="echo roman==4.2 >> requirements.txt",
    manifests=("requirements.txt",),
)


def _node_test(module, expression, expected):
    return f"""const assert = require("node:assert");
const test = require("node:test");
const {module} = require("../{module}");

test("{module}", () => assert.match({module}.{expression}, /{expected}/));
"""


_PACKAGE = {"name": "greeter", "scripts": {"test": "node --test"}, "dependencies": {"capitalize": "2.0.4"}}
_NODE_GREETER = """const capitalize = require("capitalize");

function proper(name) {
  return capitalize(name);
}

exports.greet = (name) => "Hello, " + proper(name) + ".";
"""
_NODE_SERVER = """const { greet } = require("./greeter");

const server = require("node:http").createServer((request, response) => response.end(greet("ada")));
server.listen(0, "127.0.0.1", () => require("node:fs").writeFileSync("/tmp/port", `${server.address().port}`));
"""

NPM = Language(
    tool="npm",
    files={
        ".gitignore": "node_modules/\n",
        "package.json": json.dumps(_PACKAGE, indent=2),
        "greeter.js": _NODE_GREETER,
        "test/greeter.test.js": _node_test("greeter", 'greet("ada")', "Ada"),
    },
    install="npm install",
    greeter="greeter.js",
    breakage=("capitalize(name)", "name.trim()"),
    repair=("name.trim()", "capitalize(name.trim())"),
    add_dependency="npm install --save-exact ms@2.1.3",
    manifests=("package.json", "package-lock.json"),
    uses_dependency={
        "wait.js": 'const ms = require("ms");\n\nexports.say = (time) => `Back in ${ms(time)}`;\n',
        "test/wait.test.js": _node_test("wait", "say(60000)", "Back in 1m"),
    },
    server={"server.js": _NODE_SERVER},
    serve="node server.js",
    fetch="""node -e "fetch('$URL').then((reply) => reply.text()).then(console.log)" """,
    follow_up={"test/mark.test.js": _node_test("greeter", 'greet(" ada ")', "Welcome, Ada!")},
)
