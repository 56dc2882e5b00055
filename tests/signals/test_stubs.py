import pytest


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (
            "a.py",
            'def total(\n    cart,\n) -> int:\n    """Sum it.\n\n    All.\n    """\n    raise NotImplementedError\n',
        ),
        ("a.py", "class Cart:\n    def total(self): raise NotImplementedError()\n"),
        ("a.py", "def total(cart):\n    # TODO: sum the prices\n    return 0\n"),
        ("a.py", "def total(cart):\n    pass  # TODO\n"),
        ("test_a.py", "def test_total():\n    # TODO: assert something\n    pass\n"),
        ("a.js", "export function total(cart) {\n  throw new Error('Not implemented');\n}\n"),
        ("a.ts", "const total = (cart: Cart): number => {\n  // TODO\n};\n"),
        ("a.go", 'func (c *Cart) total() int {\n\tpanic("not implemented")\n}\n'),
        ("a.rs", "pub fn total(cart: &Cart) -> u32 {\n    todo!()\n}\n"),
        ("a.rs", "fn total() -> u32 { unimplemented!() }\n"),
        ("A.java", '  public int total() {\n    throw new UnsupportedOperationException("Not implemented");\n  }\n'),
        ("A.cs", "  public int total()\n  {\n    throw new NotImplementedException();\n  }\n"),
        ("A.cs", "  public int total() => throw new NotImplementedException();\n"),
        ("a.rb", "def total\n  raise NotImplementedError\nend\n"),
    ],
)
def test_an_unwritten_function_is_a_stub(signals, path, code):
    [signal] = signals({}, {path: code})
    assert (signal.kind, signal.path) == ("stub", path)
    assert f"total at {path}:{signal.line} " in signal.text


RAISES = "    def total(self):\n        raise NotImplementedError\n"


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", f"class Cart:\n    @abstractmethod\n{RAISES}"),
        ("a.py", f"class Cart(Protocol):\n{RAISES}"),
        ("a.py", f"class Cart:\n{RAISES}\n\nclass Trolley(Cart):\n    pass\n"),
        ("tests/fakes.py", f"class FakeCart:\n{RAISES}"),
        ("a.py", "def total(cart):\n    if cart.odd:\n        raise NotImplementedError\n    return sum(cart)\n"),
        ("a.py", "def total(cart):\n    # TODO: make it faster\n    return sum(cart)\n"),
        ("a.py", 'SAMPLE = """\ndef total():\n    raise NotImplementedError\n"""\n'),
        ("a.rs", "fn total(c: C) -> u32 {\n    match c {\n        A => 1,\n        _ => todo!(),\n    }\n}\n"),
        ("A.java", "  public void remove() {\n    throw new UnsupportedOperationException();\n  }\n"),
        ("a.rb", "def total\n  raise NotImplementedError, 'a subclass does this'\nend\n"),
        ("notes.md", "def total():\n    raise NotImplementedError\n"),
    ],
)
def test_other_code_is_no_stub(kinds, path, code):
    assert kinds({}, {path: code}) == []


def test_a_moved_stub_is_not_added(kinds):
    rest = "one = 1\n" * 20
    assert kinds({"a.py": RAISES + rest}, {"a.py": rest, "b.py": RAISES}) == []
