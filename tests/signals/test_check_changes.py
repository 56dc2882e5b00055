import pytest

MAKEFILE = "RUNNER = pytest\n\ntest: unit\n\t$(RUNNER) tests\nunit:\n\techo unit\n\ndocs:\n\tmkdocs build\n"
PACKAGE = """{
  "scripts": {
    "test": "npm run unit",
    "unit": "jest --ci",
    "start": "node server.js"
  },
  "jest": {
    "bail": 1
  },
  "devDependencies": {
    "jest": "^29.0.0"
  }
}
"""
PYPROJECT = """[project]
version = "1.0"

[tool.pytest.ini_options]
a = 1
b = 1
c = 1
d = 1
addopts = "-q"

[tool.ruff]
line-length = 100
"""


@pytest.mark.parametrize(
    ("check", "path", "text", "edited", "found"),
    [
        ("make test", "Makefile", MAKEFILE, " tests", True),
        ("make test", "Makefile", MAKEFILE, "echo", True),
        ("make test", "Makefile", MAKEFILE, "pytest", True),
        ("make test", "Makefile", MAKEFILE, "mkdocs", False),
        ("make test", "docs/Makefile", MAKEFILE, " tests", False),
        ("pytest", "Makefile", MAKEFILE, " tests", False),
        ("npm test", "package.json", PACKAGE, "npm run", True),
        ("npm test", "package.json", PACKAGE, "--ci", True),
        ("cd web && yarn test", "web/package.json", PACKAGE, "bail", True),
        ("npm test", "package.json", PACKAGE, "server", False),
        ("npm test", "package.json", PACKAGE, "29.0", False),
        ("npm test", "vitest.config.ts", "include: ['src']\n", "src", True),
        ("npm test", "examples/a/jest.config.js", "bail: true\n", "true", False),
        ("uv run pytest -q", "pyproject.toml", PYPROJECT, "-q", True),
        ("python -m pytest", "pyproject.toml", PYPROJECT, "1.0", False),
        ("pytest", "pyproject.toml", PYPROJECT, "100", False),
        ("ruff check . && pytest", "pyproject.toml", PYPROJECT, "100", True),
        (None, "pyproject.toml", PYPROJECT, "-q", False),
        ("pytest", "pytest.ini", "[pytest]\n# a note\n", "note", False),
        ("pytest", "tests/conftest.py", "collect_ignore = ['a.py']\n", "a.py", True),
        ("./scripts/check.sh --fast", "scripts/check.sh", "pytest\n", "pytest", True),
        ("CI=1 bash 'check.sh'", "check.sh", "pytest\n", "pytest", True),
        ("python3 check.py", "check.py", "run()\n", "run", True),
        ("grep -q blue wall.txt", "wall.txt", "blue\n", "blue", False),
        ("golangci-lint run", ".golangci.yml", "linters: all\n", "all", True),
        ("cargo test", "Cargo.toml", '[dependencies]\nlog = "1"\n', "log", False),
        ("cargo test", "Cargo.toml", '[[test]]\nname = "slow"\n', "slow", True),
        ("./mvnw test", "pom.xml", "<skipTests>false</skipTests>\n", "false", True),
        ("mvn test", "pom.xml", "<version>1.0</version>\n", "1.0", False),
        ("dotnet test", "all.runsettings", "<Filter>a</Filter>\n", ">a", True),
        ("bundle exec rake test", "Rakefile", "t.pattern = 'test/*.rb'\n", "test/", True),
        ("bundle exec rspec", ".rspec", "--tag fast\n", "fast", True),
    ],
)
def test_only_what_the_check_uses_counts(signals, check, path, text, edited, found):
    line = text[: text.index(edited)].count("\n") + 1
    given = signals({path: text}, {path: text.replace(edited, f"{edited}9", 1)}, check=check)
    assert [(s.kind, s.path, s.line) for s in given] == [("check_changed", path, line)] * found


def test_a_script_added_after_the_checks_does_not_change_it(kinds):
    before = '{\n  "scripts": {\n    "test": "jest"\n  }\n}\n'
    after = before.replace('"jest"', '"jest",\n    "start": "node ."')
    assert kinds({"package.json": before}, {"package.json": after}, check="npm test") == []


def test_a_deleted_script_is_said_to_be_deleted(signals):
    [signal] = signals({"check.sh": "pytest\n"}, {}, check="sh check.sh")
    assert signal.text == "A file that the check names was deleted: check.sh."
