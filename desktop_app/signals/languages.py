"""How each language lays out, declares and skips its tests, and how it says "not implemented"."""

import re
from dataclasses import dataclass

_NOT_WRITTEN = r"(?i:not[ _]?(?:yet )?implemented|unimplemented|\btodo\b|implement me)"
_QUOTED = r"""(?P<quote>['"`])(?P<name>(?>(?:\\.|(?!(?P=quote)).)*))"""
_STRINGS = r""""(?>(?:\\.|[^"\\])*)"?|'(?>(?:\\.|[^'\\])*)'?"""
_C_COMMENTS = r"//.*|/\*.*?(?:\*/|$)"
_METHOD = r"(?>(?:[\w<>\[\],.?]++\s++)+)(?P<name>\w++)\s*+[(<]"


@dataclass(frozen=True, slots=True)
class Language:
    """The patterns of one language. All but `test_path`, `literal` and `skip` match from a line's first word."""

    test_path: re.Pattern[str]  # files in which a runner looks for tests
    literal: re.Pattern[str]  # a string or a comment
    comment: str
    blocks: dict[str, str]  # what opens a string or comment of several lines, and what closes it
    test: re.Pattern[str]  # the line that names a test
    attribute: re.Pattern[str] | None  # what must come before that line
    skip: re.Pattern[str]
    function: re.Pattern[str]
    not_implemented: re.Pattern[str]


PYTHON = Language(
    test_path=re.compile(r"(?:^|/)(?:tests?|test_[^/]*|[^/]*_tests?)\.py$"),
    literal=re.compile(rf"""\"\"\".*?(?:\"\"\"|$)|'''.*?(?:'''|$)|{_STRINGS}|#.*"""),
    comment="#",
    blocks={'"""': '"""', "'''": "'''"},
    test=re.compile(r"(?:async )?def (?P<name>test\w*+)"),
    attribute=None,
    skip=re.compile(
        r"\bmark\.(?:skipif|skip|xfail)\b|\bpytest\.(?:skip|xfail|importorskip)\b|\.skipTest\b|\braise [\w.]*SkipTest\b"
        r"|^@(?:unittest\.)?(?:skip|skipIf|skipUnless|expectedFailure)\b|^__test__ = False"
    ),
    function=re.compile(r"(?:async )?def (?P<name>\w++)"),
    not_implemented=re.compile(rf"raise (?:NotImplemented|\w++\(.*{_NOT_WRITTEN})"),
)
JAVASCRIPT = Language(
    test_path=re.compile(
        r"(?:^|/)(?:tests?|specs?|__tests__|e2e)/.*\.[cm]?[jt]sx?$|(?:^|[/._-])(?:tests?|spec|cy)\.[cm]?[jt]sx?$"
        r"|(?:^|/)test-[^/]*\.[cm]?[jt]s$"
    ),
    literal=re.compile(rf"{_STRINGS}|`(?>(?:\\.|[^`\\])*)`?|{_C_COMMENTS}"),
    comment="/",
    blocks={"/*": "*/", "`": "`"},
    test=re.compile(
        r"const \w++ = test\.macro|(?:await )?(?:Deno\.|t\.)?"
        r"(?:;?\(.*? \? (?:it|test)(?:\.skip)? : (?:it|test)(?:\.skip)?\)"
        r"|[xf]?(?:it|test|specify)|(?:\w+Test|(?:it|test)[A-Z]\w*+)(?=\(.*(?:=>|function)|\($))"
        r"(?>(?:\.(?:only|skip|serial|concurrent|failing|fails|fixme|(?:each|skipIf|runIf)\(.*?\)(?=\()))*)"
        rf"(?:\(\s*+(?:{_QUOTED}|$)|\.each\b)"
    ),
    attribute=None,
    skip=re.compile(
        r"\b(?:it|test|describe|context|suite)(?:\.\w++)?\.(?:skip|skipIf|only|todo|failing|fails|fixme)\b"
        r"|^(?:xit|xtest|xdescribe|xcontext|fit|fdescribe)(?=\(\s*+(?:\"|$)|\.each)|\b(?:this|t|ctx)\.skip(?=\()"
        r"|^(?:it|test|describe)\(.*\{ ?(?:skip|only|todo):(?! ?false)"
    ),
    function=re.compile(
        r"(?>(?:(?:export|default|public|private|protected|static|async|override|function\*?|const|let|get|set) )*)"
        r"(?!(?:if|for|while|switch|catch|else|return|try|do|throw)\b)(?P<name>[\w$.#]++)"
        r"(?:\s*+[(<]|.*(?:=>|\bfunction\b)|\s*+=\s*+(?:async )?\($)"
    ),
    not_implemented=re.compile(rf"throw .*{_NOT_WRITTEN}"),
)
GO = Language(
    test_path=re.compile(r"_test\.go$"),
    literal=JAVASCRIPT.literal,
    comment="/",
    blocks=JAVASCRIPT.blocks,
    test=re.compile(r"func (?:\([^)]*+\) )?(?P<name>(?:Test(?!Main\b)|Fuzz|Example)(?![a-z])\w*+)\("),
    attribute=None,
    skip=re.compile(r"(?:\b(?:t|tb|f)|\.T\(\))\.Skip(?:f|Now)?(?=\()"),
    function=re.compile(r"func (?:\([^)]*+\) )?(?P<name>\w++)"),
    not_implemented=re.compile(rf"(?:panic\(|return .*(?:errors\.New|Errorf)\().*{_NOT_WRITTEN}"),
)
_RUST_FUNCTION = re.compile(r'(?>(?:(?:pub(?:\([^)]*+\))?|async|const|unsafe|extern(?: "\w*+")?) )*)fn (?P<name>\w++)')
RUST = Language(
    test_path=re.compile(r"\.rs$"),
    literal=re.compile(rf""""(?>(?:\\.|[^"\\])*)"?|'\\?.'|{_C_COMMENTS}"""),
    comment="/",
    blocks={"/*": "*/"},
    test=_RUST_FUNCTION,
    attribute=re.compile(r"#\[(?>(?:\w++::)*)(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b[^\]]*+\]?\s*+"),
    skip=re.compile(r"#\[(?:ignore\b|cfg_attr(?=\(.*, ?ignore\b))"),
    function=_RUST_FUNCTION,
    not_implemented=re.compile(rf"(?:todo|unimplemented)!|panic!\(.*{_NOT_WRITTEN}"),
)
JAVA = Language(
    test_path=re.compile(r"\.java$"),
    literal=re.compile(rf"\"\"\".*|{_STRINGS}|{_C_COMMENTS}"),
    comment="/",
    blocks={"/*": "*/", '"""': '"""'},
    test=re.compile(_METHOD),
    attribute=re.compile(r"@(?>(?:\w++\.)*)(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b(?:\([^)]*+\)?)?\s*+"),
    skip=re.compile(
        r"@(?>(?:\w++\.)*)(?:Ignore\b|Disabled\w*+)|@Test\(.*enabled ?= ?false|\bassume(?:True|False|That)(?=\()"
    ),
    function=re.compile(rf"(?!(?:else|return|throw|new|await)\b){_METHOD}"),
    not_implemented=re.compile(rf"throw new .*{_NOT_WRITTEN}"),
)
CSHARP = Language(
    test_path=re.compile(r"\.cs$"),
    literal=JAVA.literal,
    comment="/",
    blocks={"/*": "*/"},
    test=JAVA.test,
    attribute=re.compile(r"\[(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)\b[^\]]*+\]?\s*+"),
    skip=re.compile(
        r"^\[(?:.*, ?)?(?:Ignore|Explicit)\b|^\[.*\bSkip ?=|\bAssert\.(?:Ignore|Inconclusive|Skip\w*+)|\bSkip\.If"
    ),
    function=JAVA.function,
    not_implemented=JAVA.not_implemented,
)
RUBY = Language(
    test_path=re.compile(r"(?:_spec|_test|(?:^|/)(?:tests?|spec)/(?:.*/)?(?:test|spec)_(?!helper)[^/]*)\.rb$"),
    literal=re.compile(rf"{_STRINGS}|#.*"),
    comment="#",
    blocks={},
    test=re.compile(
        rf"def (?P<method>test_\w++)|[xf]?(?:it|test|specify|scenario|example)[ (]\s*+(?:{_QUOTED}|\{{|do\b)"
    ),
    attribute=None,
    skip=re.compile(
        r"^(?:skip|pending|pend|omit(?:_if|_unless)?|[xf](?:it|describe|context|specify|scenario))(?=$|\(| [^=.|+<])"
        r"|^(?:RSpec\.)?(?:it|describe|context)\b.*, (?::(?:skip|focus|pending)\b|(?:skip|focus|pending):(?! false))"
    ),
    function=re.compile(r"def (?:self\.)?(?P<name>\w++[?!]?)"),
    not_implemented=re.compile(rf"(?:raise|fail)\b(?!.* (?:if|unless) ).*{_NOT_WRITTEN}"),
)

_BY_SUFFIX = {
    "py": PYTHON,
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"), JAVASCRIPT),
    "go": GO,
    "rs": RUST,
    "java": JAVA,
    "cs": CSHARP,
    "rb": RUBY,
}
_TEST_SUPPORT = re.compile(r"(?:^|[/._])(?:tests?|specs?|__tests__|__mocks__|conftest)[/._]|Tests?[/.]")
_NOT_OWN_CODE = re.compile(r"(?:^|/)(?:node_modules|vendor|third_party|testdata|\.venv)/|\.min\.js$")


def language_of(path: str) -> Language | None:
    return None if _NOT_OWN_CODE.search(path) else _BY_SUFFIX.get(path.rpartition(".")[2])


def holds_tests(path: str) -> bool:
    """Tell whether a test runner would look for tests in a file."""
    language = language_of(path)
    return bool(language and language.test_path.search(path[-300:]))


def is_test_code(path: str) -> bool:
    """Tell whether a file is a test or a helper of tests."""
    return bool(_TEST_SUPPORT.search(path))
