import pytest

from desktop_app.config.prices import written
from desktop_app.config.settings import Settings, SettingsError, load_settings, save_settings


@pytest.fixture
def config(home):
    home.mkdir()
    return home / "config.toml"


def test_a_flag_beats_a_variable_which_beats_the_file(config, monkeypatch):
    config.write_text("limit = 2\nmax_depth = 2\nmax_agents = 2\n")
    monkeypatch.setenv("RETINUE_LIMIT", "3")
    monkeypatch.setenv("RETINUE_MAX_DEPTH", "3")
    settings = load_settings({"limit": "5", "max_depth": None})
    assert (settings.limit, settings.max_depth, settings.max_agents, settings.max_cost) == (5, 3, 2, 20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_saved_on_windows_reads_the_same(config, encoding):
    config.write_bytes('# Größe\r\nlimit = "2"\r\nmodel = " compatible:qwen3:8b "\r\n'.encode(encoding))
    assert (load_settings().limit, load_settings().model) == (2, "compatible:qwen3:8b")


def test_a_file_in_another_encoding_is_named(config):
    config.write_text("limit = 2\n", encoding="utf-16")
    with pytest.raises(SettingsError, match="not UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("limit = 0", "limit in .*config.toml"),
        ("limit = true", "limit .* number"),
        ("limit = 1.5", "limit"),
        ("max_cost = nan", "max_cost"),
        ("max-cost = 5", "did you mean max_cost"),
        ('model = "gpt-5"', "compatible:gpt-5"),
        ('base_url = "localhost:11434"', "http://"),
        ('base_url = "http://host:port"', "base_url"),
        ('base_url = "http://me:secret@host"', "password"),
        ('drive = "mysql://me:secret@host"', "postgresql://"),
        ('api_key = "secret"', "RETINUE_API_KEY"),
        ("model = compatible:x", "line 1"),
        ('unreadable = "*.pem"', "is a pattern"),
        ('unreadable = "$NOT_SET_ANYWHERE/keys"', "NOT_SET_ANYWHERE, which is not set"),
        ('readable = "~.cache"', "write ~/.cache"),
        ('readable = [""]', "should be a path"),
        ('hosts = "localhost"', "needs a port"),
        ('hosts = "::1"', r"such as \[::1\]:5432"),
        ('hosts = "5433"', "localhost:5433"),
        ('hosts = "example.com:70000"', "from 1 to 65535"),
        ('hosts = "example.com:"', "from 1 to 65535"),
        ('hosts = "https://me:secret/x@example.com"', "no password"),
        ('hosts = "*"', "--network"),
        ('hosts = "a.*.example"', "not a host"),
        ('hosts = "127.1:80"', "not a host"),
        ('hosts = "10.0.0.0/8"', "no range"),
        ('command_memory = "lots"', "command_memory"),
        ('prices = "2/10"', "MODEL=INPUT/OUTPUT"),
        ('prices = "a=2"', "prices.a .*INPUT/OUTPUT"),
        ("prices.a = { input = -1, output = 1 }", "prices.a.input"),
        ("prices.a = { input = 1 }", "both input and output"),
        ("prices.a-1.5 = { input = 1, output = 1 }", "in quotes"),
    ],
)
def test_a_bad_line_is_named_and_no_secret_is_repeated(config, line, named):
    config.write_text(f"{line}\n")
    with pytest.raises(SettingsError, match=named) as error:
        load_settings()
    assert "secret" not in str(error.value).replace(str(config), "")


def test_a_pasted_endpoint_is_cut_to_its_base():
    assert load_settings({"base_url": "http://host/v1/chat/completions/"}).base_url == "http://host/v1"


def test_a_relative_drive_is_found_from_where_it_was_written(config, workspace, monkeypatch):
    config.write_text('drive = "sqlite:///team.db"\n')
    monkeypatch.chdir(workspace)
    assert load_settings().drive == f"sqlite:///{config.parent}/team.db"
    assert load_settings({"drive": "sqlite:///team.db"}).drive == f"sqlite:///{workspace}/team.db"


def test_on_resume_only_what_is_given_now_replaces_a_runs_settings(config):
    config.write_text("max_cost = 5\nmax_tokens = 100\n")
    stored = load_settings({"max_cost": "50", "model": "compatible:flagged"}).for_run()
    config.write_text("max_cost = 5\nmax_tokens = 900\n")
    resumed = Settings.of_run(load_settings({"max_depth": "1"}).for_run(stored))
    assert (resumed.max_cost, resumed.model, resumed.max_tokens, resumed.max_depth) == (
        50,
        "compatible:flagged",
        900,
        1,
    )


def test_saving_keeps_comments_and_refuses_a_bad_value(config):
    config.write_text("# mine\nlimit = 2\nmax_depth = 1\n")
    save_settings({"limit": "3", "max_depth": None})
    with pytest.raises(SettingsError):
        save_settings({"limit": -1})
    assert config.read_text() == "# mine\nlimit = 3\n" and config.stat().st_mode & 0o077 == 0


LOCAL, GATEWAY = "http://local.invalid/v1", "http://gateway.invalid/v1"


def test_an_address_stays_with_the_provider_that_it_was_set_beside(config):
    config.write_text(f'model = "Compatible:coder"\nbase_url = "{LOCAL}"\n')
    assert load_settings({"model": "compatible:other"}).base_url == LOCAL
    settings = load_settings({"model": "openai:gpt"})
    for each in (settings, Settings.of_run(settings.for_run())):
        assert (each.base_url, each.route().address) == (None, "https://api.openai.com/v1")
        assert each.route("compatible:coder").address == LOCAL


def test_an_address_beside_no_model_is_for_the_one_that_comes(config, monkeypatch):
    config.write_text('base_url = "wrong, but hidden"\n')
    monkeypatch.setenv("RETINUE_BASE_URL", GATEWAY)
    settings = load_settings({"model": "openai:gpt"})
    assert settings.route().address == GATEWAY and settings.route("groq:x").address != GATEWAY


@pytest.mark.parametrize(
    ("resumes", "base_url"),
    [
        ([{}], LOCAL),
        ([{"base_url": GATEWAY}], GATEWAY),
        ([{"model": "compatible:other"}], LOCAL),
        ([{"model": "openai:gpt"}], None),
        ([{"model": "openai:gpt", "base_url": GATEWAY}, {}], GATEWAY),
        ([{"model": "openai:gpt", "base_url": GATEWAY}, {"model": "compatible:coder"}], LOCAL),
    ],
)
def test_a_resumed_run_has_the_address_of_the_provider_that_it_is_on(resumes, base_url):
    stored = load_settings({"model": "compatible:coder", "base_url": LOCAL}).for_run()
    for flags in resumes:
        stored = load_settings(flags).for_run(stored)
    assert Settings.of_run(stored).base_url == base_url


def test_a_new_default_in_the_file_does_not_move_a_run_that_was_given_its_model(config):
    config.write_text(f'model = "compatible:coder"\nbase_url = "{LOCAL}"\n')
    stored = load_settings({"model": "openai:gpt"}).for_run()
    config.write_text(f'model = "compatible:coder"\nbase_url = "{GATEWAY}"\n')
    resumed = Settings.of_run(load_settings().for_run(stored))
    assert (resumed.model, resumed.base_url) == ("openai:gpt", None)
    assert resumed.route("compatible:coder").address == GATEWAY


def test_an_address_that_is_taken_out_of_the_file_is_no_longer_used(config):
    config.write_text(f'model = "openai:gpt"\nbase_url = "{GATEWAY}"\n')
    stored = load_settings().for_run()
    config.write_text('model = "openai:gpt"\n')
    assert Settings.of_run(load_settings().for_run(stored)).base_url is None


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("readable", "~/data sets/ , '$HOME/.m2',,", ("/home/me/data sets", "/home/me/.m2")),
        ("readable", '["/a,b", "file:///my%20files"]', ("/a,b", "/my files")),
        ("unreadable", "./.env, secrets/, .env, [id]/key", (".env", "secrets", "[id]/key")),
        ("hosts", "Example.COM., b.example:8443 c.example", ("example.com", "b.example:8443", "c.example")),
        ("hosts", "https://me:secret@example.com/@scope/x?y#z", ("example.com",)),
        ("hosts", "example.com/simple/, http://localhost/", ("example.com", "localhost:80")),
        ("hosts", "postgresql+psycopg://me:secret@db.example/shop", ("db.example:5432",)),
        ("hosts", "[0:0::1]:5432, 2606:4700::1111", ("[::1]:5432", "[2606:4700::1111]")),
        ("hosts", "*.Example.com, .example.org:81", ("*.example.com", "*.example.org:81")),
        ("hosts", ["bücher.example", "10.0.0.7:05432"], ("xn--bcher-kva.example", "10.0.0.7:5432")),
        ("command_memory", "512M", 512),
        ("command_memory", "1.5 GiB", 1536),
        ("command_memory", "200", 200),
        ("prices", "OpenAI:a-5.1 = $2.50 / $10", {"openai:a-5.1": {"input": 2.5, "output": 10}}),
        (
            "prices",
            "a/b:free=0/0,c=1,5/2,5/.1,",
            {"a/b:free": {"input": 0, "output": 0}, "c": {"input": 1.5, "output": 2.5, "cache_read": 0.1}},
        ),
        ("prices", '{"a": {"input": 1, "output": 2}}', {"a": {"input": 1, "output": 2}}),
    ],
)
def test_a_value_is_read_as_people_type_it_and_reads_the_same_once_saved(monkeypatch, key, typed, meant):
    monkeypatch.setenv("HOME", "/home/me")
    assert getattr(load_settings({key: typed}), key) == meant
    save_settings({key: typed})
    assert getattr(load_settings(), key) == meant


def test_a_price_is_replaced_for_its_own_model_alone(config):
    config.write_text('[prices]\n"a-1.5" = "1/1"\nb = { input = 2, output = 2 }\n')
    stored = load_settings({"prices": "b=3/3"}).for_run()
    stored = load_settings().for_run(stored)
    assert written(Settings.of_run(stored).prices) == "a-1.5=1/1, b=3/3"
    stored = load_settings({"prices": "c=4/4"}).for_run(stored)
    assert written(Settings.of_run(stored).prices) == "a-1.5=1/1, b=3/3, c=4/4"
    config.write_text('[prices]\n"a-1.5" = "5/5"\nb = { input = 2, output = 2 }\n')
    stored = load_settings().for_run(stored)
    assert written(Settings.of_run(stored).prices) == "a-1.5=5/5, b=3/3, c=4/4"


def test_only_an_upper_case_variable_with_a_value_counts(config, monkeypatch):
    config.write_text("limit = 2\n")
    monkeypatch.setenv("RETINUE_LIMIT", "")
    monkeypatch.setenv("retinue_max_depth", "9")
    monkeypatch.setenv("RETINUE_COPY", "a, b")
    settings = load_settings()
    assert (settings.limit, settings.max_depth, settings.copy_) == (2, 3, ("a", "b"))


def test_a_table_from_a_variable_replaces_the_files_whole(config, monkeypatch):
    config.write_text('mcp_servers.a = { command = "a" }\n')
    monkeypatch.setenv("RETINUE_MCP_SERVERS", '{"b": {"command": "b"}}')
    assert list(load_settings().mcp_servers) == ["b"]


def test_a_folder_in_the_files_place_is_reported(config):
    config.mkdir()
    with pytest.raises(SettingsError, match="Cannot read"):
        load_settings()
