import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.writing import replace


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        (b"a\r\nb\r\n", "a\nb", "x\ny\nz", b"x\r\ny\r\nz\r\n"),
        (b"a\r\nb\r\n", "a\r\nb", "x\ny", b"x\r\ny\r\n"),
        (b"a\r\nb\r\n", "\nb", "", b"a\r\n"),
        (b"a\r\nb", "b", "b\nc", b"a\r\nb\r\nc"),
        (b"a\r\nb\nc\r\n", "b", "b\nB", b"a\r\nb\nB\nc\r\n"),
        (b"a\r\nb\nc\r\nd", "a\nb\nc\nd", "new\na\nb\nc\nD", b"new\r\na\r\nb\nc\r\nD"),
        (b"a\r\nb\nc\r\n", "a\nb\nc\n", "a\nB\nc\n", b"a\r\nB\nc\r\n"),
        (b"a\r\nb", "a\r\n", "a\n", b"a\nb"),
        (b"\xff (a.*) \xfe", "(a.*)", r"\1 \g<0> é", b"\xff \\1 \\g<0> \xc3\xa9 \xfe"),
    ],
)
def test_line_endings_follow_the_file(before, old, new, after):
    assert replace(before, old, new, everywhere=False) == (after, 1)


def test_every_match_can_be_replaced():
    assert replace(b"a\r\na\n", "a", "b\nc", everywhere=True) == (b"b\r\nc\r\nb\nc\n", 2)


@pytest.mark.parametrize(
    ("content", "old", "complaint"),
    [
        (b"a\nb\na", "a", "lines 1 and 3"),
        (b"aaa", "aa", "more than once"),
        (b"a\nb a\r\nb", "a\nb", "more than once"),
        (b"a", "b", "not found"),
        (b"caf\xe9", "caf\ufffd", "not UTF-8"),
        (b"a", "", "empty"),
        (b"new", "new", "the same"),
    ],
)
def test_an_unclear_edit_is_refused(content, old, complaint):
    with pytest.raises(RetinueError, match=complaint):
        replace(content, old, "new", everywhere=False)


lines = st.lists(st.tuples(st.sampled_from(["", "a", "b c", "é"]), st.sampled_from(["\n", "\r\n"])), max_size=6)


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary(), lines, st.binary())
def test_only_the_changed_word_changes(before, quoted, after):
    stored = "".join(text + ending for text, ending in quoted).encode()
    typed = "".join(text + "\n" for text, _ in quoted)
    edited, _ = replace(before + b"<<" + stored + b"old" + after, f"<<{typed}old", f"<<{typed}new", everywhere=False)
    assert edited == before + b"<<" + stored + b"new" + after
