import pytest


@pytest.mark.parametrize(
    ("task", "untouched"),
    [
        ("T012 [P] [US1] Create User model in src/models/user.py", ["src/models/user.py"]),
        ("Update `README.md`, docs/use.md and src/done.py.", ["README.md", "docs/use.md"]),
        ("**Files:**\n- Create: `a/b.ts`\n- Modify: `c.go:12-30`", ["a/b.ts", "c.go"]),
        ("Read docs/spec.md, then edit [the list](x) in src\\list.rs", ["src/list.rs"]),
        ("Add a lint target to the Makefile", ["Makefile"]),
        ("Add tests for the parser in tests/test_parser.py", ["tests/test_parser.py"]),
        ("Remove the flag from cli.py", ["cli.py"]),
        ("Change done.py, ./src/done.py and /home/me/shop/src/done.py", []),
        ("Implement the cart as described in docs/spec.md", []),
        ("Add a cart, following the pattern in src/till.py", []),
        ("Do not change setup.py. Never edit a.py", []),
        ("Add tests for funcs in cart.go", []),
        ("Fix the failing test in tests/test_cart.py", []),
        ("Remove done.py in favor of the setting from Cargo.toml", []),
        ("Add notes.txt to the ignore list", []),
        ("Remove history.md from the package", []),
        ("Add package.json support", []),
        ("Update https://example.com/a.html, example.com/b.html, Node.js, os.path and v1.2.3", []),
        ("Run this:\n```\nupdate a.py\n```", []),
    ],
)
def test_only_a_file_to_create_or_change_counts(signals, task, untouched):
    found = signals({}, {"src/done.py": "x = 1\n"}, task=task)
    assert [(s.kind, s.path) for s in found] == [("named_file_untouched", path) for path in untouched]


def test_a_hidden_file_may_be_named_without_its_dot(kinds):
    assert kinds({}, {".travis.yml": "a: 1\n"}, task="Remove sudo from travis.yml") == []
