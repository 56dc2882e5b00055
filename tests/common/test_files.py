import os
import stat

import pytest

from desktop_app.common.files import DRAFT_NAME, PRIVATE, write_atomically

posix = pytest.mark.skipif(os.name == "nt", reason="needs modes and links")


def test_text_is_written_as_utf8_with_its_own_line_ends(tmp_path):
    write_atomically(tmp_path / "a", "é\r\nb\n")
    assert (tmp_path / "a").read_bytes() == b"\xc3\xa9\r\nb\n"


@posix
@pytest.mark.parametrize(("mode", "expected"), [(None, 0o755), (PRIVATE, 0o600)])
def test_a_file_keeps_its_mode_unless_one_is_given(tmp_path, mode, expected):
    path = tmp_path / "a"
    path.touch()
    path.chmod(0o755)
    write_atomically(path, b"new", mode=mode)
    assert stat.S_IMODE(path.stat().st_mode) == expected


@posix
def test_a_link_is_replaced_and_its_target_left_alone(tmp_path):
    (tmp_path / "target").write_text("old")
    (tmp_path / "link").symlink_to("target")
    write_atomically(tmp_path / "link", b"new", sync=False)
    assert (tmp_path / "target").read_text() == "old"
    assert (tmp_path / "link").read_text() == "new"
    assert not os.access(tmp_path / "link", os.X_OK)


def test_a_failed_write_leaves_no_draft(tmp_path):
    (tmp_path / "top" / "folder").mkdir(parents=True)
    with pytest.raises((IsADirectoryError, PermissionError)) as failure:
        write_atomically(tmp_path / "top" / "folder", b"new")
    assert DRAFT_NAME.search(failure.value.filename.replace(os.sep, "/"))
    assert [path.name for path in (tmp_path / "top").iterdir()] == ["folder"]
