import pytest

from desktop_app.client.setup.addresses import SplitAddress
from desktop_app.common.errors import RetinueError
from desktop_app.ui.settings.masking import DOTS, masked_line, masked_pairs, unmasked_line, unmasked_pairs


@pytest.mark.parametrize(
    ("url", "shown", "password"),
    [
        ("postgresql://me:p%40ss%2F@host:5432/db", "postgresql://me@host:5432/db", "p@ss/"),
        ("postgresql://me:p@ss@host/db", "postgresql://me@host/db", "p@ss"),
        ("postgres://me@host/db?password=pw&sslmode=require", "postgres://me@host/db?sslmode=require", "pw"),
        ("postgresql://host:5432/db?sslpassword=pw", "postgresql://host:5432/db", ""),
        ("sqlite:////a:b@c/drive.db", "sqlite:////a:b@c/drive.db", ""),
    ],
)
def test_a_drives_password_leaves_its_address_and_goes_back(url, shown, password):
    address = SplitAddress.of(url)
    assert (address.shown, address.password) == (shown, password)
    assert SplitAddress.of(address.url) == address


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("serve redis://:abc@host:1/0", "serve redis://:#@host:1/0"),
        ("serve --token abc --token=def --api-key ghi", "serve --token # --token=# --api-key #"),
        ("https://host/mcp?apiKey=abc&v=2", "https://host/mcp?apiKey=#&v=2"),
        ("serve --header 'Authorization: Bearer abc'", "serve --header 'Authorization: Bearer #'"),
        ("docker run -e GITHUB_TOKEN=abc image", "docker run -e GITHUB_TOKEN=# image"),
        ("serve --password 'a b@c' -v", "serve --password # -v"),
        ("serve --token ${TOKEN} --no-auth --path /a http://host:80/b", None),
    ],
)
def test_a_commands_secrets_are_hidden_and_survive_an_edit(line, shown):
    assert masked_line(line) == (shown or line).replace("#", DOTS)
    assert unmasked_line(f"env {masked_line(line)}", line) == f"env {line}"


def test_dots_are_never_saved_in_place_of_a_secret():
    given = {"API_KEY": "abc", "PATH": "/bin", "URL": "postgres://me:def@host", "Authorization": "Bearer ${KEY}"}
    shown = masked_pairs(given)
    assert shown == given | {"API_KEY": DOTS, "URL": f"postgres://me:{DOTS}@host"}
    assert unmasked_pairs(shown | {"PATH": "/usr"}, given) == given | {"PATH": "/usr"}
    with pytest.raises(RetinueError, match="The dots in RENAMED hide a secret"):
        unmasked_pairs({"RENAMED": DOTS}, given)
    with pytest.raises(RetinueError, match="The dots in the command hide a secret"):
        unmasked_line(f"serve --key {DOTS}", "serve --token abc")
