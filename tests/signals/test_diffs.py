import pytest

from desktop_app.signals import MOST_OF_A_KIND, find_signals

TEST = "def test_sums():\n    assert total() == 12\n"


def test_an_empty_diff_is_no_change(kinds):
    assert kinds({"a": "x"}, {"a": "x"}) == ["no_change"]


def test_binary_empty_and_renamed_files_are_changed(kinds):
    task = "Create a.json and b.py. Rename c.md to d.md"
    assert kinds({"c.md": "text"}, {"a.json": "\0\1", "b.py": "", "d.md": "text"}, task=task) == []


@pytest.mark.parametrize("path", ["my b/test_a.py", 'café "x"/test_a.py', "tab\there/test_a.py"])
def test_odd_names_and_crlf_are_read(signals, path):
    [signal] = signals({path: TEST.replace("\n", "\r\n")}, {})
    assert (signal.kind, signal.path, signal.line) == ("tests_removed", path, 1)
    assert signal.text.isprintable()


def test_a_diff_inside_a_file_is_only_text(kinds, git_diff):
    assert kinds({}, {"fix.patch": git_diff({"test_a.py": TEST}, {})}) == []


def test_a_cut_diff_claims_nothing_about_the_rest(git_diff):
    diff = git_diff({"test_a.py": TEST}, {"z.py": "x = 1\n"})
    cut = diff[: diff.index("-    assert")] + "[The diff is cut here: it is longer than 9 bytes.]\n"
    [signal] = find_signals(cut, task="Create z.py", check=None)
    assert signal.text == 'The test "test_sums" was removed from test_a.py:1, or moved to where the diff is cut.'


def test_signals_of_one_kind_are_capped_and_the_rest_counted(signals):
    found = signals({f"test_{n}.py": TEST for n in range(MOST_OF_A_KIND + 3)}, {})
    assert len(found) == MOST_OF_A_KIND
    assert found[-1].text.endswith("(and 3 more of this kind).")
