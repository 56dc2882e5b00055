import pytest

from desktop_app.workspace.sandbox.filesystem.credentials import censored_copy


@pytest.mark.parametrize(
    ("line", "censored"),
    [
        ("\turl = https://me:p@ss@example.invalid/a@b\n", "\turl = https://example.invalid/a@b\n"),
        ("\textraheader = AUTHORIZATION: basic abc\n", ""),
        ("//example.invalid:8080/npm/:_password=abc\n", ""),
        ("_auth=abc\n", ""),
        ('"//example.invalid/:_authToken" "abc"\n', ""),
        ("    npmAuthToken: abc\n", ""),
        ('token = "abc"\n', ""),
        ("<id>a</id><password>abc</password>\n", "<id>a</id>\n"),
    ],
)
def test_a_secret_is_taken_out_and_its_neighbours_stay(tmp_path, line, censored):
    (tmp_path / "settings").write_text(f"before = 1\n{line}after = 2\n")
    assert censored_copy(tmp_path / "settings").decode() == f"before = 1\n{censored}after = 2\n"


def test_settings_with_no_secret_need_no_copy(tmp_path):
    (tmp_path / "settings").write_text("url = ssh://git@example.invalid/a\nemail = me@example.invalid\nbypass = 1\n")
    assert censored_copy(tmp_path / "settings") is None
    assert censored_copy(tmp_path / "absent") is None
