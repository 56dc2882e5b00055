"""Finds files that a task says to create or change, and that a diff does not touch."""

import re
from collections.abc import Iterator

from desktop_app.domain.verification import Signal, SignalKind
from desktop_app.signals.diff import FileDiff, shown
from desktop_app.signals.languages import is_test_code


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SUFFIXES = _words(
    "py pyi js jsx mjs cjs ts tsx mts cts go rs java kt cs csproj rb rake gemspec c h cc cpp hpp swift php sh sql "
    "proto html css scss vue svelte md mdx rst txt json yaml yml toml ini cfg xml gradle csv tf prisma graphql"
)
_FILE_NAMES = _words("Makefile Dockerfile Rakefile Gemfile go.mod .gitignore .env.example")
_CHANGE = _words(
    "add append build change configure correct create define delete document drop edit extend fix implement "
    "modify put refactor register remove rename replace rewrite update write"
)
# Words that make what follows them a thing to read, to run or to leave alone.
_OTHER = _words(
    "read see check review inspect study consult follow following refer look run running use uses using call calls "
    "import imports load loads verify ensure confirm compare copy mirror match matching keep leave like unlike per "
    "based according as than described defined documented specified listed shown found given mentioned "
    "that which when where because since so if unless e.g eg i.e example without except but favor favour instead"
)
_NEGATION = _words("not don't never no without avoid if optionally may might could would cannot can't")
_LEAD_IN = _words("and then also please first next finally must should to")  # what may stand before a command
_ARTICLES = _words("a an the new file files module script existing empty called named")
_PLACES = _words("in into to at inside within under")
_AFTER_A_FILE = _words("and or with to so that which for by in from containing file using as at if per")
_LIBRARY = re.compile(
    r"(?i:(?:node|next|nuxt|vue|react|express|three|d3|chart|angular|ember|nest|alpine|moment|day|pdf|highlight)\.js"
    r"|(?:res|resp|response|req|request|self|this|r)\.\w+)"
)
_HOST = re.compile(r"[\w.-]+\.(?:com|org|net|io|dev|in)/")
_PATH = re.compile(r"[\w./@\[\]-]+")
_TOKEN = re.compile(r"""[^\s`"“”*,;()<>|]++|[;(]""")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)")


def untouched_files(files: list[FileDiff], task: str) -> Iterator[Signal]:
    touched = {path.lower() for file in files for path in (file.path, file.old_path)}
    endings = {ending for path in touched for ending in _endings(path)}
    endings |= {ending.removeprefix(".") for ending in endings}  # people write travis.yml for .travis.yml
    for path in dict.fromkeys(_files_to_change(task)):
        # A task may name a file from a folder below the repository's top, or from one above it.
        if path.lower() not in endings and touched.isdisjoint(
            _endings(path.lower())[0 if path.startswith("/") else 1 :]
        ):
            text = f"The task names {shown(path)}, which was not changed."
            yield Signal(SignalKind.NAMED_FILE_UNTOUCHED, text, path)


def _endings(path: str) -> list[str]:
    parts = path.split("/")[-12:]
    return ["/".join(parts[-count:]) for count in range(1, len(parts) + 1)]


def _files_to_change(task: str) -> Iterator[str]:
    prose = "\n".join(task.split("```")[::2])
    for line in _LINK.sub(r"\1", prose).splitlines():
        for sentence in re.split(r"(?<!e\.g)(?<!i\.e)[.!?;](?:\s|$)", line):
            yield from _objects(_TOKEN.findall(sentence.replace("’", "'")))


def _objects(tokens: list[str]) -> Iterator[str]:
    """Yield each file that a command of one sentence acts on."""
    verb = ""
    tests_for = False
    previous = ""  # the last word that is no article
    words = [token.lower().strip(":.'") for token in tokens]
    for index, (token, word) in enumerate(zip(tokens, words, strict=True)):
        following = words[index + 1] if index + 1 < len(words) else ""
        tests_for |= word in ("test", "tests", "spec", "specs") and following in ("for", "of", "covering")
        if path := _as_path(token):
            # To add a file to a list, or remove it from one, changes the list.
            listed = following in _PLACES if verb == "add" else verb == "remove" and following == "from"
            direct = previous == verb and not listed
            placed = previous in _PLACES or (previous == "from" and verb in ("remove", "delete", "drop"))
            # In "add package.json support" the name only describes the next word.
            stands_alone = not following.isalpha() or following in _AFTER_A_FILE or "/" in path
            # Tests "for the parser in x.py" go in another file, and a failing test is fixed in the code that it tests.
            elsewhere = verb == "fix" if is_test_code(path) else tests_for and not direct
            if verb and (direct or placed) and stands_alone and following != "or" and not elsewhere:
                yield path
                continue  # the next of a list stands where this one does
            previous = word
        elif word in _NEGATION and not verb:
            return
        elif word in _CHANGE and (not verb or previous in _LEAD_IN or words[index - 1] in _LEAD_IN):
            if _starts_command(tokens, words, index):
                verb = previous = word
                tests_for = False
        elif word in _OTHER or word in _NEGATION:
            verb = ""
            previous = word
        elif word not in _ARTICLES and word != "and":
            previous = word


def _starts_command(tokens: list[str], words: list[str], index: int) -> bool:
    before = words[index - 1] if index else ""
    return not before.isalpha() or before in _LEAD_IN or tokens[index - 1].endswith(":") or tokens[index][0].isupper()


def _as_path(token: str) -> str | None:
    path = re.sub(r"(?::\d[\d:-]*+|::\w++|#L\d++)$", "", token[:300].strip("':").rstrip(".")).replace("\\", "/")
    path = path.removeprefix("@").removeprefix("./")
    name = path.rpartition("/")[2]
    stem, _, suffix = name.rpartition(".")
    if not _PATH.fullmatch(path) or _HOST.match(path) or _LIBRARY.fullmatch(path) or ".." in path:
        return None
    return path if name in _FILE_NAMES or (stem and suffix in _SUFFIXES) else None
