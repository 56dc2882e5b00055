"""Where test runners and linters keep their settings."""

import re
from typing import NamedTuple


class Tool(NamedTuple):
    """A program that a check may run. Each pattern is a regular expression."""

    commands: str  # the words of a command that run it
    files: str  # names of files that hold its settings alone
    sections: str = "(?!)"  # its sections in a shared file, such as pyproject.toml or package.json
    keys: str = "(?!)"  # settings that only it has, for a hunk that does not show its section
    lints: bool = False


TOOLS = (
    Tool(
        "pytest|py.test",
        r"\.?pytest\.(?:ini|toml)",
        r"(?:tool[.:])?pytest\b.*",
        "addopts|testpaths|norecursedirs|python_(?:files|classes|functions)|filterwarnings|xfail_strict",
    ),
    Tool("coverage|--cov.*", r"\.coveragerc", r"(?:tool\.)?coverage\b.*", "fail_under"),
    Tool("tox", r"tox\.(?:ini|toml)", r"tool\.tox\b.*", lints=True),
    Tool("nox", r"noxfile\.py", lints=True),
    Tool("ruff", r"\.?ruff\.toml", r"tool\.ruff\b.*", "(?:extend-)?(?:select|ignore)|line-length", lints=True),
    Tool(
        "mypy",
        r"\.?mypy\.ini",
        r"(?:tool\.)?mypy\b.*",
        r"ignore_errors|ignore_missing_imports|disallow_\w+",
        lints=True,
    ),
    Tool("pyright", r"pyrightconfig\.json", r"tool\.pyright\b.*", "typeCheckingMode", lints=True),
    Tool("flake8", r"\.flake8", "flake8", lints=True),
    Tool("pylint", r"\.?pylintrc", r"(?:tool\.)?pylint\b.*", lints=True),
    Tool("pre-commit", r"\.pre-commit-config\.yaml", lints=True),
    Tool("jest", r"jest\.config\.\w+", "jest", "testPathIgnorePatterns|testMatch|testRegex|coverageThreshold"),
    Tool("vitest", r"vitest\.(?:config|workspace)\.\w+"),
    Tool("mocha", r"\.mocharc\.\w+|mocha\.opts", "mocha"),
    Tool("ava", r"ava\.config\.\w+", "ava"),
    Tool("playwright|karma|cypress", r"(?:playwright|karma|cypress)\.conf(?:ig)?\.\w+"),
    Tool("eslint", r"\.eslintrc(?:\.\w+)?|eslint\.config\.\w+|\.eslintignore", "eslintConfig", lints=True),
    Tool("xo", r"xo\.config\.\w+", "xo", lints=True),
    Tool("biome", r"biome\.jsonc?", lints=True),
    Tool("tsc", r"tsconfig(?:\.\w+)?\.json", lints=True),
    Tool("golangci-lint", r"\.golangci\.\w+", lints=True),
    Tool("cargo", r"nextest\.toml", "test", "autotests|doctest|harness"),
    Tool("clippy", r"\.?clippy\.toml", r"(?:workspace\.)?lints\b.*", lints=True),
    Tool("mvnw?|gradlew?", r"junit-platform\.properties|testng\.xml"),
    Tool("dotnet", r".*\.runsettings|xunit\.runner\.json"),
    Tool("rspec", r"\.rspec"),
    Tool("rubocop", r"\.rubocop(?:_todo)?\.yml", lints=True),
)

# Files that are mostly about something else: the command, the file's name, and a line that decides which tests count.
SWITCHES = tuple(
    (re.compile(commands), re.compile(files), re.compile(line))
    for commands, files, line in (
        ("pytest", r"conftest\.py", r"collect_ignore|pytest_(?:ignore_collect|collection_modifyitems)|\.exitstatus ="),
        (
            "mvnw?",
            r"pom\.xml",
            r"<(?:skipTests|skipITs|maven\.test\.\w+|testFailureIgnore|excludedGroups)|clude>.*Test",
        ),
        ("gradlew?", r"build\.gradle(?:\.kts)?", r"ignoreFailures|exclude(?:Tags|Tests)|test\.enabled|exclude.*Test"),
        ("dotnet", r".*\.(?:csproj|props)", r"<IsTestProject>false|<VSTestTestCaseFilter|<Compile Remove=.*Test"),
        ("cargo", r"Cargo\.toml", r"^test ?= ?false"),
        ("rake", r"Rakefile|.*\.rake", r"TestTask|RakeTask|\.(?:test_files|pattern|exclude_pattern|rspec_opts)\b"),
        ("rspec", r"(?:spec|rails)_helper\.rb", r"filter_run|exclude_pattern"),
    )
)
