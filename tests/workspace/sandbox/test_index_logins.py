import pytest

FILES = {
    ".npmrc": "registry=https://npm.invalid/\n//npm.invalid/:_authToken=planted-secret\n",
    ".config/pip/pip.conf": "index-url = https://me:planted-secret@pip.invalid/\n",
    ".config/uv/uv.toml": 'index-url = "https://me:planted-secret@uv.invalid/"\n',
    ".cargo/config.toml": '[registries.work]\ntoken = "planted-secret"\n',
    ".cargo/credentials.toml": 'token = "planted-secret"\n',
    ".local/share/uv/credentials/credentials.toml": 'password = "planted-secret"\n',
    ".netrc": "machine pip.invalid login me password planted-secret\n",
}
VARIABLES = {
    "UV_INDEX_URL": "https://me:planted-secret@uv.invalid/",
    "UV_INDEX_WORK_PASSWORD": "planted-secret",
    "NPM_TOKEN": "planted-secret",
    "CARGO_REGISTRIES_WORK_TOKEN": "planted-secret",
    "WORK_LOGIN": "planted-secret",
}


@pytest.fixture(autouse=True)
def logins(sandbox, monkeypatch):
    for name, text in FILES.items():
        sandbox.plant(name, text)
    sandbox.plant(".yarnrc.yml", 'npmAuthToken: "${WORK_LOGIN}"\n')
    for name, value in VARIABLES.items():
        monkeypatch.setenv(name, value)


def test_an_index_keeps_its_address_and_loses_its_login(sandbox):
    expected = "registry=https://npm.invalid/\nindex-url = https://pip.invalid/\nhttps://uv.invalid/\n"
    assert sandbox.output("cat ~/.npmrc ~/.config/pip/pip.conf; echo $UV_INDEX_URL") == expected
    assert not sandbox.succeeding("grep -Rs planted-secret ~ $CARGO_HOME/ | grep .", "env | grep planted-secret")


def test_index_logins_shows_them_and_no_other_credential(sandbox, monkeypatch):
    sandbox.confine(index_logins=True)
    sandbox.plant(".ssh/key")
    sandbox.plant(".gitconfig", '[url "https://planted-secret@example.invalid/"]\ninsteadOf = work:\n')
    monkeypatch.setenv("OPENAI_API_KEY", "planted-secret")
    monkeypatch.setenv("GITHUB_TOKEN", "planted-secret")
    assert set(sandbox.output("cd; grep -rls planted-secret . | cut -c3-").split()) == set(FILES)
    assert set(sandbox.output("env | grep planted-secret | cut -d= -f1").split()) == set(VARIABLES)
    sandbox.output("grep planted-secret $CARGO_HOME/credentials.toml")


def test_settings_that_an_agent_can_write_uncover_no_variable(sandbox, monkeypatch):
    sandbox.confine(index_logins=True)
    settings = sandbox.plant(sandbox.worktree / "npmrc", "_authToken=${OPENAI_API_KEY}\n")
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(settings))
    monkeypatch.setenv("OPENAI_API_KEY", "planted-secret")
    assert sandbox.output("echo $OPENAI_API_KEY") == "\n"
